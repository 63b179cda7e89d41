import { expect, test } from 'vitest'
import { language } from '@/language'
import { readRequest } from './question'

language.value = 'en'

test('a model’s call keeps its exact arguments', () => {
  const json = '{\n  "id": 123456789012345678,\n  "text": "a\\n\\nfile.list {}"\n}'
  const values = { id: 123456789012345678n, text: 'a\n\nfile.list {}' }
  expect(readRequest(`sql.execute ${json}`)).toEqual({ question: '', call: { skill: 'sql.execute', values } })
  expect(readRequest('file.list {}').call).toEqual({ skill: 'file.list', values: {} })
})

test('a command cannot pass for the call that holds it', () => {
  expect(readRequest('Run this on `a`?\n\nreboot\n\nfile.list {}\n\nssh.run {\n  "a": 1\n}')).toEqual({
    question: 'Run this on “a”?',
    call: { skill: 'ssh.run', values: { a: 1 } },
  })
})

test('the guard’s reason and the version come before the skill’s own question', () => {
  const preface = "the guard's tier `a` asks before `task.run`\n\nthis runs version 2 of the task `b` (1)\n\n"
  expect(readRequest(`${preface}Go on?\n\ntask.run {}`)).toEqual({
    question: "The guard's tier “a” asks before “task.run”\nThis runs version 2 of the task “b” (1)\nGo on?",
    call: { skill: 'task.run', values: {} },
  })
})

test('a person’s words stay as they are', () => {
  for (const words of ['pay `it`?\n\nThanks', 'pay {\nthem\n}']) expect(readRequest(words)).toEqual({ question: words })
})
