import { formatTime } from '@/common/format'
import { translate } from '@/language/server'

export interface Line {
  at: string
  level: string
  message: string
  step?: string | null
}

export type Threshold = 'all' | 'warn' | 'error'

const LEVELS_SHOWN = { warn: ['warn', 'error'], error: ['error'] }

/** Most lines of a long log repeat one another, so each different text is worked on once. */
function once<T>(work: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>()
  return (text) => {
    if (!known.has(text)) known.set(text, work(text))
    return known.get(text)!
  }
}

/** A search finds a message both as it is shown and as the server wrote it. */
export function lineFilter(threshold: Threshold, search: string, nameOf = (step: string) => step) {
  const wanted = search.trim().toLowerCase()
  const has = (text: string) => text.toLowerCase().includes(wanted)
  const says = once((message) => has(message) || has(translate(message)))
  return ({ level, message, step }: Line): boolean =>
    (threshold === 'all' || LEVELS_SHOWN[threshold].includes(level)) &&
    (!wanted || says(message) || (!!step && has(nameOf(step))))
}

/** Filters a list that mostly grows at its end, looking only at what is new. */
export function growingFilter(passes: (line: Line) => boolean): (lines: readonly Line[]) => Line[] {
  let seen: readonly Line[] = []
  let passed: Line[] = []
  return (lines) => {
    if (lines[0] !== seen[0] || lines[seen.length - 1] !== seen.at(-1)) [seen, passed] = [[], []]
    passed = passed.concat(lines.slice(seen.length).filter(passes))
    seen = lines
    return passed
  }
}

export function logText(lines: readonly Line[], nameOf = (step: string) => step): string {
  const [timeOf, said] = [once(formatTime), once(translate)]
  const write = ({ at, level, step, message }: Line) =>
    `${timeOf(at.replace(/\.\d+/, ''))} ${level.toUpperCase().padEnd(5)} ${step ? `${nameOf(step)}: ` : ''}${said(message)}\n`
  return lines.map(write).join('')
}
