import type { Arm } from '@/graph/branch'
import { armKey, type Graph } from '@/graph/model'

/** Where both arms of a branch meet, that branch is over, and so is any inside it. */
function meet(paths: Arm[][]): Arm[] {
  const reached = new Set(paths.flat().map(armKey))
  const open = paths.flatMap((arms) => {
    const over = arms.findIndex((arm) => reached.has(armKey({ ...arm, side: !arm.side })))
    return over < 0 ? arms : arms.slice(0, over)
  })
  return [...new Map(open.map((arm) => [armKey(arm), arm])).values()]
}

/** The arms that each node is in, going only by where it hangs. */
export function armsByPlace(graph: Graph): Map<string, Arm[]> {
  const found = new Map<string, Arm[]>()
  function armsAt(key: string): Arm[] {
    const node = graph.get(key)
    if (node && !found.has(key)) {
      // Hand-written steps can wait for each other in a ring.
      found.set(key, [])
      found.set(key, [...meet(node.needs.map(armsAt)), ...(node.kind === 'arm' ? node.arms.slice(-1) : [])])
    }
    return found.get(key) ?? []
  }
  for (const key of graph.keys()) armsAt(key)
  return found
}
