/** Whether an error is a rule's doing. One that only forbade a retry, which follows a semicolon, was not its cause. */
export function isByRule(error?: string | null): boolean {
  return /(?<!; )the rule “/.test(error ?? '')
}
