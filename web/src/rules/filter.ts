import { matches } from '@/configuration/search'
import { categoryName, type Rule } from './rules'

export const STATES = {
  on: ({ state }: Rule) => state !== 'off',
  off: ({ state }: Rule) => state === 'off',
  to_verify: ({ state }: Rule) => state === 'to_verify',
  enforced: ({ enforced }: Rule) => enforced,
  advice: ({ enforced }: Rule) => !enforced,
}

export interface Filter {
  search: string
  category: string | null
  state: keyof typeof STATES | null
}

/** Words are also looked for in what `describe` says of a rule, since that is what the list shows. */
export function filtered(rules: Rule[], { search, category, state }: Filter, describe: (rule: Rule) => string): Rule[] {
  return rules.filter(
    (rule) =>
      (!category || rule.category === category) &&
      (!state || STATES[state](rule)) &&
      (!search || matches(search, rule.text, categoryName(rule.category), describe(rule))),
  )
}
