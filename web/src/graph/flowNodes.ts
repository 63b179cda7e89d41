import type { VueFlowStore } from '@vue-flow/core'
import { computed, watch, type Ref } from 'vue'
import type { Box, Layout } from './layout'
import { isSame, stable } from './values'

/** With more nodes than this, only those near the view are in the page. */
const MANY = 40
/** The view is rounded outwards to this, so that most frames of a pan change no node. */
const TILE = 200

/** Keeps Vue Flow's nodes at their places in the layout, and gives a function that puts a dragged one back. */
export function useFlowNodes(
  flow: VueFlowStore,
  layout: Ref<Layout>,
  selected: Ref<string | undefined>,
  isDraggable: (key: string) => boolean,
) {
  const near = computed<Record<'left' | 'top' | 'right' | 'bottom', number>>((old) => {
    const [{ x, y, zoom }, { width, height }] = [flow.viewport.value, flow.dimensions.value]
    const tile = (at: number, more: number) => (Math.floor(at / zoom / TILE) + more) * TILE
    return stable({ left: tile(-x, 0), top: tile(-y, -1), right: tile(width - x, 1), bottom: tile(height - y, 2) }, old)
  })

  function isNear({ x, y, width, height }: Box): boolean {
    const { left, top, right, bottom } = near.value
    return x < right && x + width > left && y < bottom && y + height > top
  }

  function place(dropped?: string) {
    const { boxes } = layout.value
    const held = [selected.value, flow.connectionStartHandle.value?.nodeId]
    const nodes = [...boxes].flatMap(([id, box]) => {
      const old = flow.findNode(id)
      if (old?.dragging && id !== dropped) return { id, position: old.position }
      if (boxes.size > MANY && !isNear(box) && !held.includes(id)) return []
      const { width, height, ...at } = box
      const position = old && isSame(old.position, at) ? old.position : at
      const dimensions = old?.height === height ? old.dimensions : { width, height }
      return { id, type: 'step', position, width, height, dimensions, draggable: isDraggable(id) }
    })
    flow.setNodes(nodes)
  }
  watch([layout, near, selected], () => place(), { immediate: true })
  return place
}
