// What a run's events add up to. It is plain data, outside Vue's reactivity, since a loop brings 200,000 of them.

import type { Status, Step } from '@/api/types'
import type { Line } from './log'

export interface Loop {
  /** By index; there are gaps while they arrive. */
  items: Step[]
  counts: Partial<Record<Status, number>>
  total?: number
}

export const MOST_LINES = 500_000

/** `send[3]` is the item of `send` with index 3. */
export function splitPath(path: string): [step: string, index?: number] {
  const at = path.indexOf('[')
  return at < 0 ? [path] : [path.slice(0, at), Number(path.slice(at + 1, -1))]
}

export class RunRecord {
  lines: Line[] = []
  droppedLines = 0
  steps: Step[] = []
  readonly loops = new Map<string, Loop>()
  /** The steps and items that a person has to do something about. */
  readonly uncertain = new Map<string, Step>()
  readonly waiting = new Map<string, Step>()

  addLine(line: Line): void {
    if (this.lines.push(line) > MOST_LINES) this.droppedLines += this.lines.splice(0, MOST_LINES / 10).length
    // Only the log tells how long a loop is.
    const total = /^working through (\d+) item/.exec(line.message)?.[1]
    if (total && line.step) this.loop(line.step).total = Number(total)
  }

  addStep(step: Step): void {
    const { id, status, uncertain } = step
    // An item's input and output are read only when it is opened.
    const item = { ...step, input: null, output: null, abridged: true }
    keepIf(uncertain, this.uncertain, item)
    keepIf(status === 'waiting', this.waiting, item)

    const [loop, index] = splitPath(id)
    if (index === undefined) {
      this.steps = [...this.steps.filter((other) => other.id !== id), step].sort((a, b) => a.position - b.position)
      return
    }
    const { items, counts } = this.loop(loop)
    const before = items[index]?.status
    if (before) counts[before]!--
    counts[status] = (counts[status] ?? 0) + 1
    items[index] = item
  }

  /** Resuming removes some steps, such as the failure handlers', and no event tells of that. */
  replaceSteps(steps: Step[]): void {
    const gone = this.steps.filter(({ id }) => !steps.some((step) => step.id === id))
    for (const { id } of gone) this.loops.delete(id)
    for (const index of [this.uncertain, this.waiting]) {
      for (const path of index.keys()) if (gone.some(({ id }) => id === splitPath(path)[0])) index.delete(path)
    }
    this.steps = []
    steps.forEach((step) => this.addStep(step))
  }

  private loop(id: string): Loop {
    if (!this.loops.has(id)) this.loops.set(id, { items: [], counts: {} })
    return this.loops.get(id)!
  }
}

function keepIf(holds: boolean, index: Map<string, Step>, item: Step): void {
  if (holds) index.set(item.id, item)
  else index.delete(item.id)
}
