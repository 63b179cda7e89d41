// Which control can show a value as it is, and how a value passes from one control to another.

import { isRecord } from '@/api/json'
import { hasTemplate, readTemplate, writeTemplate } from '@/steps/values/template'
import { type Control } from './fields'
import { jsonToParts, partsToJson } from './json'
import { isUnfinished, readUnfinished } from './unfinished'

/** `picked` is a value from elsewhere, in the place of a control that is not a text box. */
export type Shape = Exclude<Control, 'any'> | 'picked'

export function isTextual(shape: Shape | Control): boolean {
  return shape === 'line' || shape === 'text' || shape === 'path' || shape === 'sql' || shape === 'code'
}

function fits(control: Control, value: unknown): boolean {
  if (control === 'pairs' || control === 'record') return isRecord(value)
  if (control === 'switch') return typeof value === 'boolean'
  if (control === 'records') return Array.isArray(value) && value.every(isRecord)
  if (control === 'words' || control === 'choices' || control === 'columns')
    return (
      Array.isArray(value) && value.every((item) => ['string', 'number'].includes(typeof item) && /^.+$/.test(item))
    )
  return typeof value === 'string' || (!isTextual(control) && ['number', 'bigint'].includes(typeof value))
}

/** A value that the field's own control would spoil is shown as JSON. */
export function shapeOf(control: Control, value: unknown, canPick: boolean): Shape {
  if (isUnfinished(value)) return readUnfinished('json', value) === undefined ? 'pairs' : 'json'
  if (control === 'any') {
    if (value == null || typeof value === 'string') return 'text'
    return isRecord(value) && Object.values(value).every((item) => typeof item !== 'object') ? 'pairs' : 'json'
  }
  if (canPick && control === 'rows' && typeof value === 'string') return 'rows'
  if (canPick && !isTextual(control) && typeof value === 'string' && hasTemplate(value)) return 'picked'
  return value == null || fits(control, value) ? control : 'json'
}

/** What is written stays the same, and is read as text or as JSON. */
export function convert(value: unknown, to: 'text' | 'json'): unknown {
  if (to === 'text') return writeTemplate(jsonToParts(value)) || undefined
  return typeof value === 'string' && !isUnfinished(value) ? partsToJson(readTemplate(value)) : value
}
