import { expect, test } from 'vitest'
import { writeJson } from '@/api/json'
import { language } from '@/language'
import { describeSettings } from './settings'

test('settings read as plain lines, in which all differs from none', () => {
  language.value = 'en'
  const settings = {
    description: '',
    skills: ['file.read', 'sql.query'],
    connections: null,
    packs: [],
    model: { name: null, temperature: 0, thinking: false, timeout: '30s' },
    approval: 'all',
    later: 1,
  }
  expect(describeSettings(writeJson(settings), (skill) => `<${skill}>`).split('\n')).toEqual([
    'Skills: <file.read>, <sql.query>',
    'Connections: All',
    'Skill packs: None',
    'Temperature: 0',
    'Thinking: Off',
    'Time limit of a reply: 30 seconds',
    'Approval: Always ask',
    'later: 1',
    '',
  ])
})
