import { expect, test } from 'vitest'
import { curl, exampleOf, sample } from './curl'
import { propertiesOf, resolve, typeName, type Schemas } from './openapi'

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` })
const all: Schemas = {
  Role: { type: 'string', enum: ['member', 'admin'], description: 'A role.' },
  Node: {
    type: 'object',
    required: ['name', 'role'],
    properties: { name: { type: 'string' }, role: ref('Role'), children: { type: 'array', items: ref('Node') } },
  },
  Loop: ref('Loop'),
  Nest: { type: 'array', items: ref('Nest') },
  Chain: { type: 'object', required: ['next'], properties: { next: ref('Chain') } },
}

test('a reference that may be null keeps its values, and its own description', () => {
  const schema = { oneOf: [{ ...ref('Role'), description: 'Theirs.' }, { type: 'null' }] }
  expect(resolve(schema, all)).toMatchObject({ enum: ['member', 'admin'], description: 'Theirs.' })
  expect(typeName(schema, all)).toBe('string | null')
})

test('a list shows its items’ properties, and allOf those of each part', () => {
  const schema = { type: 'array', items: { allOf: [ref('Node'), { properties: { extra: {} } }] } }
  expect(typeName(schema, all)).toBe('object[]')
  expect(propertiesOf(schema, all).map(({ name, required }) => [name, required])).toEqual([
    ['name', true],
    ['role', true],
    ['children', false],
    ['extra', false],
  ])
})

test('schemas that contain themselves come to an end', () => {
  expect(typeName(ref('Loop'), all)).toBe('any')
  expect(typeName(ref('Nest'), all)).toMatch(/^…(\[\])+$/)
  expect(propertiesOf(ref('Nest'), all)).toEqual([])
  expect(sample(ref('Chain'), all)).toHaveProperty('next.next')
})

test('an example holds what is required, at the given address', () => {
  const operation = {
    method: 'PUT',
    path: '/nodes/{id}',
    parameters: [
      { name: 'path', in: 'query', required: true },
      { name: 'limit', in: 'query' },
    ],
    requestBody: { content: { 'application/json': { schema: ref('Node') } } },
    responses: {},
  }
  expect(exampleOf(operation, all, 'http://host/lingshu/api/v1').split(' \\\n  ')).toEqual([
    `curl -X PUT 'http://host/lingshu/api/v1/nodes/ID?path=PATH'`,
    '-H "Authorization: Bearer $LINGSHU_TOKEN"',
    `-H 'Content-Type: application/json'`,
    `-d '{"name":"NAME","role":"member"}'`,
  ])
  expect(exampleOf({ ...operation, security: [{}] }, all, '')).not.toContain('Authorization')
})

test('a quote cannot end the shell’s string', () => {
  expect(curl({ url: "http://host/it's" })).toBe(`curl 'http://host/it'\\''s'`)
})
