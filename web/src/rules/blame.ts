/** Whether an error is a rule's doing. A run's error begins with the step, and the item, at which it arose. */
export function isByRule(error?: string | null): boolean {
  return /(?:^|: )the rule “/.test(error ?? '')
}
