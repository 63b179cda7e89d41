import { writeJson } from '@/api/json'
import {
  contentOf,
  MOST_DEPTH,
  needsToken,
  resolve,
  typesOf,
  type Operation,
  type Schema,
  type Schemas,
} from './openapi'

export const TOKEN = '$LINGSHU_TOKEN'

interface Call {
  method?: string
  url: string
  token?: string
  json?: unknown
  file?: string
}

const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`

export function curl({ method = 'GET', url, token, json, file }: Call): string {
  const lines = [
    `curl ${method === 'GET' ? '' : `-X ${method} `}${quoted(url)}`,
    token && `-H "Authorization: Bearer ${token}"`,
    json !== undefined && `-H 'Content-Type: application/json'`,
    json !== undefined && `-d ${quoted(writeJson(json))}`,
    file && `--data-binary @${file}`,
  ]
  return lines.filter(Boolean).join(' \\\n  ')
}

/** The least that a schema asks for, with capitals where the reader must fill something in. */
export function sample(schema: Schema, all: Schemas, name = 'value', depth = 0): unknown {
  const resolved = resolve(schema, all)
  const given = resolved.examples?.[0] ?? resolved.enum?.[0]
  if (given !== undefined || depth > MOST_DEPTH) return given ?? null
  const { properties = {}, required = [] } = resolved
  switch (typesOf(resolved)[0]) {
    case 'object':
      return Object.fromEntries(required.map((key) => [key, sample(properties[key] ?? {}, all, key, depth + 1)]))
    case 'array':
      return []
    case 'boolean':
      return false
    case 'integer':
    case 'number':
      return 1
    default:
      return name.toUpperCase()
  }
}

export function exampleOf(operation: Operation, all: Schemas, base: string): string {
  const path = operation.path.replace(/\{(\w+)\}/g, (_, name: string) => name.toUpperCase())
  const asked = operation.parameters?.filter((parameter) => parameter.in === 'query' && parameter.required) ?? []
  const query = asked.map(({ name }) => `${name}=${name.toUpperCase()}`).join('&')
  const body = contentOf(operation.requestBody)
  return curl({
    method: operation.method,
    url: base + path + (query && `?${query}`),
    token: needsToken(operation) ? TOKEN : undefined,
    ...(body && (body.type === 'application/json' ? { json: sample(body.schema, all) } : { file: 'FILE' })),
  })
}
