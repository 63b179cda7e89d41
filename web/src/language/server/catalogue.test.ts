// Holds the catalogue against the Rust sources, so that neither changes without the other.

import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parsePattern } from './pattern'
import { SLOT } from './translator'
import { others, own } from './zh'
import assembled from './zh/others/assembled.json'
import { kinds } from './zh/kinds'
import terms from './zh/terms.json'

const CRATES = new URL('../../../../crates/', import.meta.url)
/** All but the command line, what translates, and the schedules' grammar and readings. */
const SPEAKING =
  /^(?!lingshu\/|language\/|engine\/src\/alerts\/wording|schedule\/src\/(?!error|calendar))\w+\/src\/.*(?<!testing|tests)\.rs$/
/** Comments and characters are matched only to be passed over. */
const TOKEN = /\/\/.*|'(?:\\.|[^'\\])'|\br(#*)"([^]*?)"\1|"((?:\\[^]|[^"\\])*)"/g

interface Literal {
  file: string
  text: string
  before: string
  after: string
}

function literalsOf(file: string): Literal[] {
  const [source] = readFileSync(new URL(file, CRATES), 'utf8').split(/#\[cfg\(test\)\]\s*mod \w+ \{/)
  return [...source.matchAll(TOKEN)].flatMap(({ 0: whole, 2: raw, 3: escaped, index }) => {
    const text = raw ?? escaped?.replace(/\\\n\s*/g, '').replace(/\\(["'\\])/g, '$1')
    const [before, after] = [source.slice(Math.max(index - 80, 0), index), source.slice(index + whole.length)]
    return text ? { file, text, before: before.trimEnd(), after } : []
  })
}

const files = readdirSync(CRATES, { recursive: true, encoding: 'utf8' }).filter((file) => SPEAKING.test(file))
const literals = files.flatMap(literalsOf)
const texts = new Set(literals.map(({ text }) => text))
const entries = [...own, ...others].flatMap((catalogue) => Object.entries(catalogue))

/** Strings with words in them that no reader of the app is shown. */
const UNSPOKEN = [
  /^\s*(select|pragma|begin|SELECT|SET|BEGIN|DECLARE|FETCH|INSERT|CREATE|PRIMARY|varchar\(255\)|DELETE|ON|ROLLBACK|SAVEPOINT);? /,
  /^(Bearer|Basic) |^(GET|POST) \//,
  // An example of a request, and its command.
  /^(curl --|-H '|--data-raw |Authorization: Bearer $|What can you do for me)/,
  // Markup that documents are written in.
  /^<[^]*>\s*(\{\w+\})?$/,
  /[;,] (boundary|charset|filename|max-age|Secure|style-src)/i,
  // Media types, and lists of HTML's elements.
  /^(text\/html, |application\/json, |a b strong |p div section |script style )/,
  // JavaScript and shell.
  /^(new Date|\(async |InternalError: |exec "\$@")/,
  // What models are told.
  /^(Reply with nothing but JSON|You (summarise|choose|extract|check) )|Summarise the text above/,
  /^(\\n)*(\[(Cut here|You have made|This turn was)|<attachment |Today is |Error: )/,
  /^(A person chose to go on|Tool results and attachments|The work is not done|Write the file |Your answer must|Use the tool |Answer with nothing)/,
  /^(Do this work as|Follow the skill pack|Note that \{|, and (have no network|more)$|\[Run this pack|\[Its files|Skill packs\. )|give pack_use/,
  /^(You condense a list|The user's profile|From your memory)/,
  /^(<context>|Keep facts, names|Summarise \{what|these (turns|notes) o|(\\n)?(User|Assistant): |Tool \{\} |From an earlier turn|\[This was left out)/,
  /^(a summary of this|the progress note of|what was recalled for|a notice$|Earlier turns of this)/,
  // A mark in a stored request, and the server's own log.
  /^(\[picture: |compacting conversation |the assistant has switched off)/,
  /^(Notes from the people|When asked \{|The embedding model is down, and its)/,
  /^Knowledge collections hold /,
  /^Name: \{/,
  /^(You (turn a sentence|tidy a|look for conflicts|(rewrite|shorten) the description)|The description is data|\\n\\nInstruction: )/,
  /^(Safety rules, which|Rules, the most important)/,
  // The start of a page.
  /^<!doctype html$/,
  // A list of skills.
  /^file\.list /,
  // A template, and Feishu's markup.
  /^(\{\{ input\.|<at user_id)/,
  // The audit's details, and settings' names.
  /^(, password reset|reset from the command line|\{\} secrets forgotten|warned .*|counted since)$/,
]
const UNSPOKEN_FILES =
  /^store\/src\/migrations\/|^store\/src\/queries\/|^template\/src\/(right|tags)\.rs|^engine\/src\/metrics|^sandbox\/src\/linux\/system|^table\/src\/formats\/(labels|naming)|^app\/src\/assistant\/sentences\//
const FOR_DEVELOPERS = /(\b(expect|unreachable!|example)\(|\b(description|reason|title) =|\.(description|contains)\()$/

function isSentence({ file, text, before, after }: Literal): boolean {
  if (/not_found\($|\.log\([^;"]*,$/.test(before)) return true
  const hasWords = text.includes(' ') && /[a-z]{3}/.test(parsePattern(text).pieces.join(' '))
  const hasChinese =
    /\p{Script=Han}/u.test(text) || /^,\s*(zh: )?"[^"]*\p{Script=Han}/u.test(after) || /\ben:$/.test(before)
  const isUnspoken = FOR_DEVELOPERS.test(before) || UNSPOKEN_FILES.test(file) || UNSPOKEN.some((one) => one.test(text))
  return hasWords && !hasChinese && !isUnspoken
}

test('every sentence of the server is translated: add a new one to zh/own/, or to UNSPOKEN if no user sees it', () => {
  const known = new Set([...entries.map(([format]) => format), ...Object.values(terms).flatMap(Object.keys)])
  const isKnown = (text: string) => known.has(text) || Object.keys(assembled).some((whole) => whole.includes(text))
  const sentences = literals.filter(isSentence)
  expect(sentences.length).toBeGreaterThan(300)
  expect(sentences.filter(({ text }) => !isKnown(text)).map(({ file, text }) => `${file}: ${text}`)).toEqual([])
})

test('every key is still in the sources', () => {
  expect(own.flatMap(Object.keys).filter((format) => !texts.has(format))).toEqual([])
})

test('so are the words of every assembled sentence', () => {
  const all = [...texts].join('\n')
  const phrases = Object.keys(assembled).flatMap((format) => parsePattern(format).pieces)
  expect(phrases.filter((phrase) => !all.includes(phrase.replace(/\W+$/, '')))).toEqual([])
})

test('no sentence is listed twice', () => {
  const formats = entries.map(([format]) => format)
  expect(formats.filter((format, index) => formats.indexOf(format) !== index)).toEqual([])
})

test('a translation uses only the holes of its sentence, and kinds that exist', () => {
  const wrong = entries.filter(([format, translation]) =>
    [...translation.matchAll(SLOT)].some(
      ([, name, kind]) => !parsePattern(format).names.includes(name) || (kind && !kinds[kind]),
    ),
  )
  expect(wrong).toEqual([])
})

test('a translation has no hole that stays unfilled: the first `{}` of a sentence is `{0}` there', () => {
  expect(entries.filter(([, translation]) => /\{(:[^{}]*|\w+:[^{}]*)?\}/.test(translation.replace(SLOT, '')))).toEqual(
    [],
  )
})
