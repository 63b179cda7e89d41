import { structuredPatch } from 'diff'

export interface DiffLine {
  mark: '+' | '-' | ' '
  text: string
  /** In the newer text, or in the older for a line that was removed. */
  number: number
}

/** Beyond this many changed lines, finding the shortest difference takes too long to be worth it. */
const MOST_EDITS = 2000

/** Each run of changed lines, with a few unchanged ones around it. */
export function diffHunks(before: string, after: string): DiffLine[][] {
  const marked = (mark: string, text: string) => text.match(/.*\n/g)?.map((line) => mark + line.slice(0, -1)) ?? []
  const hunks = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS })?.hunks ?? [
    { oldStart: 1, newStart: 1, lines: [...marked('-', before), ...marked('+', after)] },
  ]
  return hunks.map(({ oldStart, newStart, lines }) =>
    lines.map((line) => {
      const mark = line[0] as DiffLine['mark']
      const number = mark === '-' ? oldStart : newStart
      if (mark !== '+') oldStart++
      if (mark !== '-') newStart++
      return { mark, text: line.slice(1), number }
    }),
  )
}
