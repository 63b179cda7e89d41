// Changes to the declaration of one input.

import { parseJson } from '@/api/json'
import type { Schemas } from '@/api/types'

export type Input = Schemas['Input']
export type InputType = Schemas['InputType']

/** Steps refer to it as `input.NAME`. */
export function isInputName(name: string): boolean {
  return /^[\p{L}_][\p{L}\d_]*$/u.test(name)
}

export function freshName(taken: string[]): string {
  let number = 1
  while (taken.includes(`input${number}`)) number++
  return `input${number}`
}

/** A default and choices of the old type would be wrong for the new. */
export function withType(input: Input, type: InputType): Input {
  if (type === (input.type ?? 'string')) return input
  const next: Input = { ...input, type }
  delete next.default
  delete next.choices
  if (type === 'string') delete next.type
  return next
}

/** One on each line. Undefined if a line is not of the type. */
export function readChoices(text: string, type: InputType): unknown[] | undefined {
  const lines = [...new Set(text.split('\n').map((line) => line.trim()))].filter(Boolean)
  if (type === 'string') return lines
  const number = type === 'integer' ? /^-?(0|[1-9]\d*)$/ : /^-?(0|[1-9]\d*)(\.\d+)?$/
  return lines.every((line) => number.test(line)) ? lines.map(parseJson) : undefined
}
