import { shallowReactive } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import type { Connection } from './connection'

type Verdict = Schemas['ConnectionTest']

export function testSaved(id: Schemas['Id']) {
  return api.post('/connections/{id}/test', { params: { path: { id } } })
}

/** What the latest test of each connection showed, for as long as the app stays open. */
export const verdicts = new Map<string, Verdict | undefined>()

/** A verdict holds only until the connection is changed. */
export const versionOf = ({ id, updated_at }: Connection) => `${id} ${updated_at}`

export interface Trial {
  isBusy: boolean
  verdict?: Verdict
  /** Why the test could not be made, which says nothing about the connection. */
  error?: unknown
  run(): Promise<void>
  /** For when what was tested has changed. An answer still on its way is dropped. */
  forget(): void
}

export function useTrial(test: () => Promise<Verdict>): Trial {
  let latest = 0
  const trial: Trial = shallowReactive({
    isBusy: false,
    async run() {
      trial.forget()
      const mine = latest
      trial.isBusy = true
      const outcome = await test().then(
        (verdict) => ({ verdict }),
        (error: unknown) => ({ error }),
      )
      if (mine === latest) Object.assign(trial, outcome, { isBusy: false })
    },
    forget() {
      latest++
      Object.assign(trial, { isBusy: false, verdict: undefined, error: undefined })
    },
  })
  return trial
}
