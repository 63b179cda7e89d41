import { writeJson } from '@/api/json'
import type { Rule } from './rules'

/** Only advice of one compressible category and one condition merges, and only if it is all on or all off. */
export function canJoin(rule: Rule, [first = rule]: Rule[]): boolean {
  const kindOf = ({ category, when, enabled }: Rule) => writeJson([category, when ?? null, enabled])
  return rule.may.compress && !rule.enforced && kindOf(rule) === kindOf(first)
}
