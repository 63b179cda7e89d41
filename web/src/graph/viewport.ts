import type { VueFlowStore } from '@vue-flow/core'
import { clamp } from '@vueuse/core'
import type { Box, Layout } from './layout'

const MARGIN = 24
/** Smaller than this, the words on a node cannot be read. */
const LEGIBLE = 0.75
export const LEAST_ZOOM = 0.2

function boundsOf(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))]
  const right = Math.max(...boxes.map((box) => box.x + box.width))
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y }
}

/** How far a span must move to lie within the room. */
function nudge(start: number, length: number, room: number): number {
  return Math.max(MARGIN - start, Math.min(0, room - MARGIN - start - length))
}

export function useViewport(flow: VueFlowStore, layout: () => Layout) {
  /** Shows the whole graph or, if that would be too small, its beginning. */
  function fit({ mustBeLegible = true } = {}) {
    const { width, height } = flow.dimensions.value
    if (!layout().boxes.size) return
    const all = boundsOf([...layout().boxes.values()])
    const across = (width - 2 * MARGIN) / all.width
    const whole = Math.min(1, across, (height - 2 * MARGIN) / all.height)
    const zoom = mustBeLegible && whole < LEGIBLE ? clamp(across, LEGIBLE, 1) : Math.max(whole, LEAST_ZOOM)
    const centre = zoom <= across ? all.x + all.width / 2 : 0
    void flow.setViewport({ x: width / 2 - centre * zoom, y: MARGIN - all.y * zoom, zoom })
  }

  /** Pans no further than it must. */
  function reveal(key = '') {
    const box = layout().boxes.get(key)
    const [{ x, y, zoom }, { width, height }] = [flow.viewport.value, flow.dimensions.value]
    if (!box || !width) return
    const dx = nudge(box.x * zoom + x, box.width * zoom, width)
    const dy = nudge(box.y * zoom + y, box.height * zoom, height)
    if (dx || dy) void flow.setViewport({ x: x + dx, y: y + dy, zoom })
  }

  return { fit, reveal }
}
