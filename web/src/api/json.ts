// JSON in which an integer too large for a number, such as an 18-digit id, is a bigint and keeps its digits.

import { isInteger, parse, stringify } from 'lossless-json'

function exactNumber(digits: string): number | bigint {
  return isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits)
}

export function parseJson(text: string): unknown {
  return parse(text, null, exactNumber)
}

export function writeJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? 'null'
}

/** A deep copy that, unlike `structuredClone`, takes reactive objects. */
export function copyJson<T>(value: T): T {
  return parseJson(writeJson(value)) as T
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}
