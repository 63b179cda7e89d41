import { expect, test } from 'vitest'
import type { AgentDocument } from './agents'
import { forbid, mayUse, permit, permits } from './permits'

const ALL = ['file.read', 'file.write', 'sql.query', 'mcp.crm.find', 'mcp.crm.add', 'mcp.wiki.find']

test('only a star at the end stands for more', () => {
  expect(ALL.filter((skill) => permits(['file.*', 'sql', 'mcp.*.find'], skill))).toEqual(['file.read', 'file.write'])
})

test('a skill needs both a pattern and its category', () => {
  const skill = { name: 'file.read', group: 'files' } as const
  const lists = [undefined, null, ['files'], ['data'], []] satisfies AgentDocument['categories'][]
  expect(lists.map((categories) => mayUse({ skills: ['*'], categories }, skill))).toEqual([
    true,
    true,
    true,
    false,
    false,
  ])
  expect(mayUse({ skills: ['sql.*'], categories: ['files'] }, skill)).toBe(false)
})

test('permitting adds nothing twice', () => {
  expect(permit(['file.*'], ['file.read', 'sql.query'])).toEqual(['file.*', 'sql.query'])
  expect(permit(['mcp.crm.find', 'sql.query'], ['mcp.crm.*'])).toEqual(['sql.query', 'mcp.crm.*'])
})

test('forbidding splits a wide pattern, and leaves the others as they are', () => {
  expect(forbid(['file.*', 'later.*'], ['file.write'], ALL)).toEqual(['file.read', 'later.*'])
  expect(forbid(['*'], ['mcp.crm.add'], ALL)).toEqual(['file.*', 'sql.*', 'mcp.crm.find', 'mcp.wiki.*'])
  expect(forbid(['mcp.*', 'mcp.crm.gone'], ['mcp.crm.*'], ALL)).toEqual(['mcp.wiki.*'])
})

test('forbidding never permits what was not permitted', () => {
  expect(forbid(['mcp.cr*'], ['mcp.crm.add'], [...ALL, 'mcp.cr.a'])).toEqual(['mcp.crm.find', 'mcp.cr.*'])
  expect(forbid(['file.r*'], ['file.replace'], [...ALL, 'file.replace'])).toEqual(['file.read'])
})
