const LONGEST_STRETCH = 40
const LEAD = 12

/** `text` from a little before the longest stretch of `query` in it, since only one line is shown. */
export function excerpt(text: string, query: string): string {
  const [within, wanted] = [text.toLowerCase(), query.toLowerCase()]
  for (let length = Math.min(wanted.length, LONGEST_STRETCH); length > 0; length--) {
    for (let from = 0; from + length <= wanted.length; from++) {
      const at = within.indexOf(wanted.slice(from, from + length))
      if (at < 0) continue
      const before = [...text.slice(0, at)]
      return before.length > LEAD ? `…${before.slice(-LEAD).join('')}${text.slice(at)}` : text
    }
  }
  return text
}
