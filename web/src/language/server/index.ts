/** A sentence from the server (a problem, a remedy, a run's error, a log line) in the user's language. */
export function translate(sentence: string): string {
  return sentence
}
