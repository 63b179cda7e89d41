import { isRecord } from '@/api/json'

/** A draft is kept as it was written, so its list of steps or triggers may be no list, or hold anything. */
export function entriesOf<T extends object>(list: T[] | undefined): Partial<T>[] {
  return Array.isArray(list) ? list.map((entry) => (isRecord(entry) ? entry : {})) : []
}

export function replaceAt<T>(items: T[], index: number, ...replacements: T[]): T[] {
  return [...items.slice(0, index), ...replacements, ...items.slice(index + 1)]
}
