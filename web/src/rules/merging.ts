import { writeJson } from '@/api/json'
import type { Rule } from './rules'

/** Only advice of one compressible category and one condition merges, so that nothing enforced is lost. */
export function canJoin(rule: Rule, [first = rule]: Rule[]): boolean {
  const kindOf = ({ category, when }: Rule) => writeJson([category, when ?? null])
  return rule.may.compress && !rule.enforced && rule.enabled && kindOf(rule) === kindOf(first)
}
