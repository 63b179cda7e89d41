// A Rust format string, used backwards: it finds the values in a sentence. Plain searches keep the time linear.

export interface Pattern {
  /** The fixed text before, between and after the holes. */
  pieces: string[]
  /** As in Rust, a hole without a name has its number. */
  names: string[]
}

/** Holes that touch cannot be told apart, so they count as the first. */
const HOLE = /\{(\w*)(?::[^\s{}]*)?\}(?:\{\w*\})*/

export function parsePattern(format: string): Pattern {
  const parts = format.split(HOLE)
  let unnamed = 0
  return {
    pieces: parts.filter((_, index) => index % 2 === 0),
    names: parts.filter((_, index) => index % 2 === 1).map((name) => name || String(unnamed++)),
  }
}

/** What stands in each hole. Each but the last takes as little as it can. */
export function matchPattern({ pieces }: Pattern, sentence: string): string[] | undefined {
  const [first, last] = [pieces[0]!, pieces[pieces.length - 1]!]
  if (!sentence.startsWith(first) || !sentence.endsWith(last)) return undefined
  const values: string[] = []
  let from = first.length
  for (let index = 1; index < pieces.length - 1; index++) {
    const at = sentence.indexOf(pieces[index]!, from)
    if (at < 0) return undefined
    values.push(sentence.slice(from, at))
    from = at + pieces[index]!.length
  }
  const end = sentence.length - last.length
  return from <= end ? [...values, sentence.slice(from, end)] : undefined
}
