// The fields of a form, as a JSON Schema and its `x-` annotations describe them.

import type { Schemas } from '@/api/types'
import { say } from '@/language'

export type Values = Record<string, unknown>
type Bilingual = Schemas['Bilingual']

const WIDGETS = [
  'agent',
  'collection',
  'connection',
  'file',
  'path',
  'task',
  'text',
  'pack',
  'pack_file',
  'pack_script',
  'sql',
  'code',
  'sql_table',
  'duration',
  'pairs',
  'json',
] as const
type TableControl = 'rows' | 'column' | 'columns'
type ListControl = 'words' | 'choices' | 'records' | 'record'
export type Control =
  (typeof WIDGETS)[number] | TableControl | ListControl | 'line' | 'number' | 'switch' | 'choice' | 'any'

export interface Property {
  $ref?: string
  type?: string | string[]
  format?: string
  title?: string
  description?: string
  default?: unknown
  enum?: unknown[]
  items?: Property
  properties?: Record<string, Property>
  additionalProperties?: unknown
  'x-label'?: Bilingual
  'x-help'?: Bilingual
  'x-example'?: string
  'x-advanced'?: boolean
  'x-choices'?: Record<string, Bilingual>
  'x-widget'?: string
  'x-kind'?: string | string[]
  /** The property that holds a column's table, if it is not `rows`. */
  'x-of'?: string
  /** The property that names the connection in which a file lies. */
  'x-in'?: string
  /** The property that names the file whose placeholders these values fill. */
  'x-fills'?: string
  'x-template'?: string
  /** It matters only while these other properties have these values, or one of a list of them. */
  'x-when'?: Values
}

export interface Field {
  key: string
  label: string
  help?: string
  isRequired: boolean
  control: Control
  property: Property
}

function controlOf(property: Property): Control {
  const type = [property.type].flat().find((name) => name !== 'null')
  const widget = WIDGETS.find((name) => name === property['x-widget'])
  if (property['x-widget'] === 'rows') return 'rows'
  if (property['x-widget'] === 'column') return type === 'array' ? 'columns' : 'column'
  if (property.enum || property.items?.enum || property['x-choices']) return type === 'array' ? 'choices' : 'choice'
  if (!type && (!widget || widget === 'json')) return 'any'
  if (widget === 'file' && type === 'array') return 'words'
  if (widget) return widget
  if (property.format === 'period') return 'duration'
  if (type === 'number' || type === 'integer') return 'number'
  if (property.items?.properties) return 'records'
  if (property.properties && !property.additionalProperties) return 'record'
  const isPlain =
    property['x-widget'] === 'lines' || ['string', 'integer'].includes(String([property.items?.type].flat()[0]))
  if (type === 'array') return isPlain ? 'words' : 'json'
  return type === 'boolean' ? 'switch' : type === 'string' ? 'line' : 'pairs'
}

export function fieldsOf(schema: Values): Field[] {
  const { properties, required, $defs } = schema as Partial<
    Record<'properties' | '$defs', Record<string, Property>> & { required: string[] }
  >
  return Object.entries(properties ?? {}).map(([key, own]) => {
    const property = { ...$defs?.[own.$ref?.replace('#/$defs/', '') ?? ''], ...own }
    const [label, help] = [property['x-label'], property['x-help']]
    return {
      key,
      label: label ? say(label) : (property.title ?? key),
      // A labelled property's description is for programmers.
      help: help ? say(help) : label ? undefined : property.description,
      isRequired: required?.includes(key) ?? false,
      control: controlOf(property),
      property,
    }
  })
}

/** A copy with one key changed in its place. Blank means absent. */
export function withKey<T extends object>(values: T, key: keyof T & string, value: unknown): T {
  const changed: Values = { ...values, [key]: value }
  if (value == null || value === '') delete changed[key]
  return changed as T
}
