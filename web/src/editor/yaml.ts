// A document as YAML, read as the server reads a task's file.

import { LineCounter, parseDocument, stringify, visit, type Scalar, type ScalarTag } from 'yaml'
import { isRecord } from '@/api/json'
import type { TaskDocument } from '@/api/types'

export interface YamlFault {
  line: number
  kind: 'syntax' | 'duplicate' | 'unquoted' | 'tab' | 'number' | 'notTask'
}

/** The server takes more of these for numbers than the standard does. */
const IN_OTHER_BASES: ScalarTag = {
  tag: 'tag:yaml.org,2002:int',
  default: true,
  test: /^[-+]?0(x[\da-f]+|o[0-7]+|b[01]+)$/i,
  resolve: (source) => BigInt(source.replace(/^[-+]/, '')) * (source.startsWith('-') ? -1n : 1n),
}
const DIALECT = { customTags: [IN_OTHER_BASES], intAsBigInt: true, merge: true, resolveKnownTags: false }

/** Text that an older YAML reader would take for something else, such as `no` or `08:30`, is quoted. */
export function writeYaml(document: object): string {
  return stringify(document, { ...DIALECT, compat: 'yaml-1.1', lineWidth: 0, aliasDuplicateObjects: false })
}

/** `007` is text, and an integer is a bigint only if a number would change it. */
function plainValue({ value, source = '' }: Scalar): unknown {
  if (typeof value !== 'bigint' && typeof value !== 'number') return value
  if (/^[-+]?0\d+$/.test(source)) return source
  return typeof value === 'bigint' && Number.isSafeInteger(Number(value)) ? Number(value) : value
}

function isExact(value: unknown): boolean {
  if (typeof value === 'bigint') return value >= -(2n ** 63n) && value < 2n ** 64n
  return typeof value !== 'number' || Number.isFinite(value)
}

export function readYaml(text: string): { document: TaskDocument } | { fault: YamlFault } {
  const lineCounter = new LineCounter()
  const parsed = parseDocument(text, { ...DIALECT, lineCounter })
  const faults: YamlFault[] = []
  const note = (kind: YamlFault['kind'], offset = 0) =>
    void faults.push({ kind, line: lineCounter.linePos(offset).line })

  for (const { code, pos } of parsed.errors) {
    if (code === 'DUPLICATE_KEY') note('duplicate', pos[0])
    else note(code === 'TAB_AS_INDENT' ? 'tab' : 'syntax', pos[0])
  }
  visit(parsed, {
    // `{{ name }}` without quotes is a map whose key is a map.
    Map: (place, { range }) => (place === 'key' ? note('unquoted', range?.[0]) : undefined),
    Alias(_, alias, holders) {
      const target = alias.resolve(parsed)
      if (!target || holders.includes(target)) note('unquoted', alias.range?.[0])
    },
    Scalar(_, scalar) {
      scalar.value = plainValue(scalar)
      if (!isExact(scalar.value)) note('number', scalar.range?.[0])
    },
  })
  if (faults[0]) return { fault: faults[0] }
  try {
    const document: unknown = parsed.toJS()
    return isRecord(document) ? { document } : { fault: { kind: 'notTask', line: 1 } }
  } catch {
    // Aliases that multiply without bound, or a merge of something that is no map.
    return { fault: { kind: 'syntax', line: 1 } }
  }
}

/** The line of a field such as `steps[2].with.url`, or of as much of it as exists. */
export function lineOf(text: string, field: string): number {
  const lineCounter = new LineCounter()
  const parsed = parseDocument(text, { lineCounter })
  for (const path = field.split(/[.[\]]+/).filter(Boolean); path.length; path.pop()) {
    const range = (parsed.getIn(path, true) as Scalar | undefined)?.range
    if (range) return lineCounter.linePos(range[0]).line
  }
  return 1
}
