// As much of OpenAPI as the reference shows.

export interface Schema {
  $ref?: string
  type?: string | string[]
  format?: string
  description?: string
  default?: unknown
  examples?: unknown[]
  enum?: unknown[]
  required?: string[]
  properties?: Record<string, Schema>
  additionalProperties?: Schema | boolean
  items?: Schema
  oneOf?: Schema[]
  anyOf?: Schema[]
  allOf?: Schema[]
}

export type Schemas = Record<string, Schema>

export interface Payload {
  description?: string
  content?: Record<string, { schema?: Schema }>
}

export interface Parameter {
  name: string
  in: string
  required?: boolean
  description?: string
  schema?: Schema
}

export interface Operation {
  method: string
  path: string
  tags?: string[]
  summary?: string
  description?: string
  parameters?: Parameter[]
  requestBody?: Payload
  responses: Record<string, Payload>
  security?: object[]
}

export interface Document {
  info: { version: string }
  paths: Record<string, Record<string, Omit<Operation, 'method' | 'path'>>>
  components: { schemas: Schemas }
}

export interface Property {
  name: string
  schema: Schema
  required?: boolean
}

export function operationsOf({ paths }: Document): Operation[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  )
}

export function needsToken({ security }: Operation): boolean {
  return !security || security.some((scheme) => Object.keys(scheme).length > 0)
}

export function contentOf(payload?: Payload): { type: string; schema: Schema } | undefined {
  const [first] = Object.entries(payload?.content ?? {})
  return first && { type: first[0], schema: first[1].schema ?? {} }
}

/** A reference can lead back to itself, so whatever follows references stops at this depth. */
export const MOST_DEPTH = 8

const choicesOf = (schema: Schema) => schema.oneOf ?? schema.anyOf ?? []

export function typesOf(schema: Schema): string[] {
  return [schema.type ?? []].flat()
}

/** Follows references, merges `allOf`, and turns "this or null" into a type that may be null. */
export function resolve(schema: Schema, all: Schemas, depth = 0): Schema {
  if (depth > MOST_DEPTH) return {}
  const follow = (inner: Schema) => resolve(inner, all, depth + 1)
  const { $ref, allOf, ...own } = schema
  if ($ref) return { ...follow(all[$ref.split('/').at(-1)!] ?? {}), ...own }
  if (allOf) return [...allOf.map(follow), own].reduce(merge)

  const [only, ...others] = choicesOf(own).filter(({ type }) => type !== 'null')
  if (!only || others.length) return own
  const inner = follow(only)
  const type = choicesOf(own).length > 1 && inner.type ? [...typesOf(inner), 'null'] : inner.type
  return {
    ...own,
    oneOf: undefined,
    anyOf: undefined,
    ...inner,
    type,
    description: own.description ?? inner.description,
  }
}

function merge(one: Schema, other: Schema): Schema {
  const required = [...(one.required ?? []), ...(other.required ?? [])]
  return { ...one, ...other, required, properties: { ...one.properties, ...other.properties } }
}

/** Such as `string | null` or `object[]`. */
export function typeName(schema: Schema, all: Schemas, depth = 0): string {
  if (depth > MOST_DEPTH) return '…'
  const resolved = resolve(schema, all)
  const inner = (part: Schema) => typeName(part, all, depth + 1)
  const named = (type: string) => {
    if (type === 'array') return `${inner(resolved.items ?? {}).replace(/.* \| .*/, '($&)')}[]`
    return type === 'string' && resolved.format ? `string (${resolved.format})` : type
  }
  return [...new Set([...typesOf(resolved).map(named), ...choicesOf(resolved).map(inner)])].join(' | ') || 'any'
}

/** What lies one level inside: an object's properties, those of a list's items, or a map's values. */
export function propertiesOf(schema: Schema, all: Schemas, depth = 0): Property[] {
  if (depth > MOST_DEPTH) return []
  const resolved = resolve(schema, all)
  const { items, properties = {}, required, additionalProperties: values } = resolved
  if (items) return propertiesOf(items, all, depth + 1)
  return [
    ...Object.entries(properties).map(([name, schema]) => ({ name, schema, required: required?.includes(name) })),
    ...(typeof values === 'object' && Object.keys(values).length ? [{ name: '*', schema: values }] : []),
    ...choicesOf(resolved).flatMap((choice) => propertiesOf(choice, all, depth + 1)),
  ]
}
