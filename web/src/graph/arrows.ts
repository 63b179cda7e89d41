import type { Box } from './layout'

const DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
}

/** The node that an arrow key leads to: the nearest that way, preferring one straight ahead. */
export function nodeTowards(arrow: string, from: Box, boxes: [string, Box][]): string | undefined {
  const [dx, dy] = DIRECTIONS[arrow] ?? [0, 0]
  const distances = boxes.flatMap(([key, box]) => {
    const [x, y] = [box.x - from.x + (box.width - from.width) / 2, box.y - from.y + (box.height - from.height) / 2]
    const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)]
    return ahead > 1 ? { key, distance: ahead + aside * (dx ? 4 : 0.25) } : []
  })
  return distances.sort((one, other) => one.distance - other.distance)[0]?.key
}
