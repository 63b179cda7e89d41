import { isRecord } from '@/api/json'
import type { Status, Step } from '@/api/types'
import { isLive } from '@/common/status'
import type { Graph } from './model'

export interface Progress {
  status: Status
  /** For a loop: how many items have ended, and of how many if that is known. */
  ended?: number
  total?: number
  /** What a branch found. */
  answer?: boolean
}

/** Items are listed only once they begin, so the length comes from the list itself, where the run shows it. */
function lengthOf(list: unknown, steps: Map<string, Step>): number | undefined {
  if (typeof list === 'string') {
    const [, id = '', path] = /^steps\.([^.]+)\.(.+)$/.exec(list.trim()) ?? []
    list = path?.split('.').reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), steps.get(id))
  }
  return Array.isArray(list) ? list.length : undefined
}

/** How each step of a run stands. A loop's items are listed as `send[3]`. */
export function progressOf(graph: Graph, listed: Step[]): Map<string, Progress> {
  const steps = new Map<string, Step>()
  const endedItems = new Map<string, number>()
  for (const step of listed) {
    const loop = /^(.+)\[\d+\]$/.exec(step.id)?.[1]
    if (loop) endedItems.set(loop, (endedItems.get(loop) ?? 0) + Number(!isLive(step.status)))
    else steps.set(step.id, step)
  }
  const progress = ({ id, status, output }: Step): Progress => {
    const node = graph.get(id)
    if (node?.kind === 'branch' && typeof output === 'boolean') return { status, answer: output }
    if (node?.step?.for_each == null || status === 'skipped') return { status }
    const [ended, total] = [endedItems.get(id) ?? 0, lengthOf(node.step.for_each, steps)]
    if (status !== 'succeeded') return { status, ended, total }
    const all = lengthOf(output, steps) ?? total ?? ended
    return { status, ended: all, total: all }
  }
  return new Map([...steps].map(([id, step]) => [id, progress(step)]))
}
