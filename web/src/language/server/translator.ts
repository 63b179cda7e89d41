import { matchPattern, parsePattern, type Pattern } from './pattern'

/**
 * The server's format strings, each with its translation. There `{name}` or `{0}` is a value, which is copied,
 * and `{name:kind}` is put through the converter of that kind.
 */
export type Catalogue = Record<string, string>

export interface Context {
  /** Translates a sentence inside this one, if it is known. */
  read(sentence: string, hasUsersKeys?: boolean): string | undefined
  /** The keys that this sentence names were chosen by a user, and are not the document's. */
  hasUsersKeys: boolean
}

/** Gives nothing if the text is not of its kind, and then the entry does not apply. */
export type Converter = (text: string, context: Context) => string | undefined

interface Entry extends Pattern {
  translation: string
  converters: Converter[]
}

export const SLOT = /\{(\w+)(?::(\w+))?\}/g

/** Sentences nest and follow one another without limit, so the work on one line has one. */
const MOST_READS = 500
/** The most full stops that one entry has inside it, and one more. */
const MOST_STOPS = 3

/** A value must not swallow the sentences around it: it stays within its quotes, or else within one clause. */
function valueBetween(before: string, after: string): Converter {
  const quote = ['`', '"'].find((mark) => before.endsWith(mark) && after.startsWith(mark))
  if (quote) return (text) => (text.includes(quote) ? undefined : text)
  return (text) => (text && (/^["[{]/.test(text) || !/[.:] |`/.test(text)) ? text : undefined)
}

function compile(format: string, translation: string, kinds: Record<string, Converter>): Entry {
  const { pieces, names } = parsePattern(format)
  const kindOf = new Map([...translation.matchAll(SLOT)].map(([, name, kind]) => [name, kind]))
  const converters = names.map(
    (name, index) => kinds[kindOf.get(name) ?? ''] ?? valueBetween(pieces[index]!, pieces[index + 1]!),
  )
  return { pieces, names, translation, converters }
}

function apply(entry: Entry, sentence: string, context: Context): string | undefined {
  const values = matchPattern(entry, sentence)
  if (!values) return undefined
  for (const [index, value] of values.entries()) {
    const converted = entry.converters[index]!(value, context)
    if (converted === undefined) return undefined
    values[index] = converted
  }
  return entry.translation.replace(SLOT, (_, name: string) => values[entry.names.indexOf(name)]!)
}

/** The entries that a sentence's first and last characters allow, those with more fixed text first. */
function shortlister(entries: Entry[]): (sentence: string) => Entry[] {
  entries.sort((a, b) => b.pieces.join('').length - a.pieces.join('').length)
  const lists = new Map<string, Entry[]>()
  return (sentence) => {
    const [first, last] = [sentence.charAt(0), sentence.slice(-1)]
    // Entries begin and end in ASCII, so other characters share a list and there are few.
    const ends = (first + last).replace(/[^ -~]/g, '\0')
    const fits = ({ pieces }: Entry) =>
      first.startsWith(pieces[0]!.charAt(0)) && last.endsWith(pieces.at(-1)!.slice(-1))
    return lists.get(ends) ?? lists.set(ends, entries.filter(fits)).get(ends)!
  }
}

export function createTranslator(catalogue: Catalogue, kinds: Record<string, Converter>) {
  const entries = Object.entries(catalogue).map(([format, translation]) => compile(format, translation, kinds))
  const fixed = new Map(entries.filter(({ names }) => !names.length).map((one) => [one.pieces[0], one.translation]))
  const shortlist = shortlister(entries.filter(({ names }) => names.length))
  let readsLeft = 0

  function readOne(sentence: string, hasUsersKeys: boolean): string | undefined {
    if (readsLeft-- <= 0) return undefined
    if (fixed.has(sentence)) return fixed.get(sentence)
    const context = { read, hasUsersKeys }
    for (const entry of shortlist(sentence)) {
      const said = apply(entry, sentence, context)
      if (said !== undefined) return said
    }
  }

  /** A known sentence with more after it, such as a message and its remedy. */
  function readSeveral(text: string, hasUsersKeys: boolean): string | undefined {
    const stop = /[.?] /g
    for (let stops = 0; stops < MOST_STOPS && stop.test(text); stops++) {
      const [head, rest] = [text.slice(0, stop.lastIndex - 1), text.slice(stop.lastIndex)]
      const said = readOne(head.slice(0, -1), hasUsersKeys) ?? readOne(head, hasUsersKeys)
      if (said !== undefined) return said.replace(/[^。？]$/, '$&。') + (read(rest, hasUsersKeys) ?? rest)
    }
  }

  function read(text: string, hasUsersKeys = false): string | undefined {
    return readOne(text, hasUsersKeys) ?? readSeveral(text, hasUsersKeys)
  }

  return (sentence: string): string => {
    readsLeft = MOST_READS
    return read(sentence) ?? sentence
  }
}
