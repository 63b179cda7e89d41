// Where nodes and edges go. It is given nothing but the shape, so editing a step's contents never lays out again.

import { Graph as DagreGraph, layout } from '@dagrejs/dagre'
import { edgeKey, LANES, type Graph, type GraphNode, type Lane } from './model'

export interface Point {
  x: number
  y: number
}
export interface Box extends Point {
  width: number
  height: number
}
export interface Shape {
  key: string
  lane: Lane
  needs: string[]
  width: number
  height: number
}
export interface Route {
  key: string
  source: string
  target: string
  path: string
  middle: Point
}
export interface Layout {
  boxes: Map<string, Box>
  routes: Route[]
}

const LANE_GAP = 56

function sizeOf({ kind, step }: GraphNode, isCompact: boolean) {
  if (kind === 'arm') return { width: 120, height: isCompact ? 22 : 28 }
  if (isCompact) return { width: 240, height: kind === 'head' ? 28 : 46 }
  const badges = [step?.when, step?.for_each].filter((badge) => badge != null).length
  return { width: 240, height: 56 + 24 * badges }
}

/** A compact graph leaves out a head from which fewer than two steps hang, unless it must name the second lane. */
export function shapeOf(graph: Graph, isCompact: boolean): Shape[] {
  const nodes = [...graph.values()]
  const isIdle = ({ key, lane }: GraphNode) =>
    nodes.filter(({ needs }) => needs.includes(key)).length < (lane === 'steps' ? 2 : 1)
  const shown = nodes.filter((node) => !(isCompact && node.kind === 'head' && isIdle(node)))
  return shown.map((node) => ({ key: node.key, lane: node.lane, needs: node.needs, ...sizeOf(node, isCompact) }))
}

/** Downwards through each point, bending only between rows. */
function pathThrough(points: Point[]): string {
  const curves = points.map(({ x, y }, index) => {
    const from = points[index - 1]
    if (!from) return `M${x},${y}`
    const middle = (from.y + y) / 2
    return from.x === x ? `L${x},${y}` : `C${from.x},${middle} ${x},${middle} ${x},${y}`
  })
  return curves.join('')
}

function layOutLane(shapes: Shape[], gap: number) {
  const lane = new DagreGraph().setGraph({ ranksep: gap, nodesep: 28, edgesep: 28 })
  for (const { key, width, height } of shapes) lane.setNode(`#${key}`, { width, height })
  for (const { key, needs } of shapes) {
    // An arm's label stays right under its branch.
    const weight = key.includes(':') ? 8 : 1
    for (const need of needs)
      if (need !== key && lane.hasNode(`#${need}`)) lane.setEdge(`#${need}`, `#${key}`, { weight })
  }
  // Keeping the document's order keeps "Yes" on the left, and stops nodes changing sides after an edit.
  layout(lane, { disableOptimalOrderHeuristic: true })
  return lane
}

/** The lanes stand side by side, and the first node is centred on the origin. */
export function layOut(shapes: Shape[], gap: number): Layout {
  const placed: Layout = { boxes: new Map(), routes: [] }
  let right: number | undefined
  for (const name of LANES) {
    const members = shapes.filter(({ lane }) => lane === name)
    if (!members[0]) continue
    const lane = layOutLane(members, gap)
    const shift = right === undefined ? -lane.node(`#${members[0].key}`).x : right + LANE_GAP
    right = shift + (lane.graph().width ?? 0)

    const rowHeights = new Map<number, number>()
    for (const { key, width, height } of members) {
      const { x, y } = lane.node(`#${key}`)
      placed.boxes.set(key, { x: x + shift - width / 2, y: y - height / 2, width, height })
      rowHeights.set(y, Math.max(height, rowHeights.get(y) ?? 0))
    }
    const acrossRow = ({ x, y }: Point) =>
      [-0.5, 0.5].map((part) => ({ x: x + shift, y: y + part * (rowHeights.get(y) ?? 0) }))

    for (const edge of lane.edges()) {
      const [source, target] = [edge.v.slice(1), edge.w.slice(1)]
      const [from, to] = [lane.node(edge.v), lane.node(edge.w)]
      const passed = (lane.edge(edge).points as Point[]).slice(1, -1).filter(({ y }) => rowHeights.has(y))
      const rows = [from, ...passed, to].flatMap(acrossRow).slice(1, -1)
      const start = { x: from.x + shift, y: from.y + from.height / 2 }
      const end = { x: to.x + shift, y: to.y - to.height / 2 }
      const [above = start, below = end] = rows.slice(rows.length / 2 - 1)
      const middle = { x: (above.x + below.x) / 2, y: (above.y + below.y) / 2 }
      const path = pathThrough([start, ...rows, end])
      placed.routes.push({ key: edgeKey(source, target), source, target, path, middle })
    }
  }
  return placed
}
