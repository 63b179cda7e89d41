import { isRecord } from '@/api/json'
import { isSame } from '@/graph/values'

function byId(list: unknown): Map<unknown, unknown> | undefined {
  if (!Array.isArray(list) || !list.every((item) => isRecord(item) && typeof item.id === 'string')) return
  const items = new Map(list.map((item: { id: string }) => [item.id, item]))
  return items.size === list.length ? items : undefined
}

/** My changes to `base` on top of theirs. Where both changed one thing mine stands, and `clashes` is set. */
export function merge<T>(base: T, mine: T, theirs: T): { merged: T; clashes: boolean } {
  let clashes = false

  function value(base: unknown, mine: unknown, theirs: unknown): unknown {
    if (isSame(base, mine)) return theirs
    if (isSame(base, theirs) || isSame(mine, theirs)) return mine
    if (isRecord(base) && isRecord(mine) && isRecord(theirs)) {
      const keys = Object.keys({ ...mine, ...theirs })
      const entries = keys.map((key) => [key, value(base[key], mine[key], theirs[key])])
      return Object.fromEntries(entries.filter(([, merged]) => merged !== undefined))
    }
    const merged = steps(byId(base), byId(mine), byId(theirs))
    clashes ||= !merged
    return merged ?? mine
  }

  /** Order carries meaning, so it can be taken from only one side, which must have every step that the other edited. */
  function steps(...[base, mine, theirs]: ReturnType<typeof byId>[]): unknown[] | undefined {
    if (!base || !mine || !theirs) return
    const [order, other] = isSame([...base.keys()], [...mine.keys()]) ? [theirs, mine] : [mine, theirs]
    if (!isSame([...base.keys()], [...other.keys()])) return
    if ([...other].some(([id, step]) => !order.has(id) && !isSame(step, base.get(id)))) return
    return [...order.keys()].map((id) => value(base.get(id), mine.get(id), theirs.get(id)))
  }

  return { merged: value(base, mine, theirs) as T, clashes }
}
