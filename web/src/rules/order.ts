import { SAFETY, type Rule } from './rules'

type Placed = Pick<Rule, 'id' | 'category'>

/** With no `before`, the rule goes last. */
export interface Move {
  id: string
  before: string | null
}

/** Safety rules stay above the rest. */
export function isMovable({ category }: Placed): boolean {
  return category !== SAFETY
}

/** The move that puts a rule where `target` is, among all the rules, of which a search may hide some. */
export function moveOnto(rules: Placed[], id: string, target: string): Move | undefined {
  const movable = rules.filter(isMovable).map((rule) => rule.id)
  const [from, to] = [movable.indexOf(id), Math.max(movable.indexOf(target), 0)]
  if (from < 0 || from === to || !rules.some((rule) => rule.id === target)) return undefined
  return { id, before: movable[to < from ? to : to + 1] ?? null }
}

export function moved<T extends Placed>(rules: T[], { id, before }: Move): T[] {
  const rest = rules.filter((rule) => rule.id !== id)
  const at = before === null ? rest.length : rest.findIndex((rule) => rule.id === before)
  return at < 0 ? rules : [...rest.slice(0, at), ...rules.filter((rule) => rule.id === id), ...rest.slice(at)]
}
