// Holds the words against the Rust sources, so that no action is recorded without them.

import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ACTIONS } from './actions'
import { GROUPS, isIn } from './groups'

const CRATES = new URL('../../../crates/', import.meta.url)
const sources = readdirSync(CRATES, { recursive: true, encoding: 'utf8' })
  .filter((file) => /^(app|engine)\/src\/.*\.rs$/.test(file))
  .map((file) => readFileSync(new URL(file, CRATES), 'utf8').split('#[cfg(test)]')[0])

const found = (pattern: RegExp, texts = sources) =>
  texts.flatMap((text) => [...text.matchAll(pattern)].map(([, it]) => it))

/** An action may be named far from its entry, so every dotted name counts in a file that speaks of actions. */
const named = found(
  /"([a-z_]+(?:\.[a-z_]+)+)"/g,
  sources.filter((text) => /audit|action|server_entry|entry_about|Edit::/i.test(text)),
)
const harness = found(/impl (?:\w+::)*Section for \w+ \{\s*const NAME: &(?:'static )?str = "(\w+)"/g)
const assembled = harness.map((section) => `harness.${section}`)
const recorded = new Set([...named, ...assembled, 'login', 'logout'])

/** Skills, fields and files. */
const NO_ACTION = /\.(md|db|key|json|log|mark|zip|yaml)$|^(syslog|config|password|scope)\./

test('every action has its words: add a new one to actions.ts, or to NO_ACTION if it is something else', () => {
  expect(recorded.size).toBeGreaterThan(100)
  expect([...recorded].filter((action) => !ACTIONS[action] && !NO_ACTION.test(action))).toEqual([])
})

test('every action with words is still recorded', () => {
  expect(Object.keys(ACTIONS).filter((action) => !recorded.has(action))).toEqual([])
})

test('every action is in one group', () => {
  const groupsOf = (action: string) => GROUPS.filter(([, starts]) => isIn(action, starts))
  expect(Object.keys(ACTIONS).filter((action) => groupsOf(action).length !== 1)).toEqual([])
})
