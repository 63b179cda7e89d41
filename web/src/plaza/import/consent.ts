import { refusal } from '@/api/refusal'
import type { Schemas } from '@/api/types'
import { texts } from '@/language'

export const updateWords = texts({
  note: ['What has changed', '更新说明'],
  tick: ['Tick this to update, or cancel to keep the version that you have.', '勾选后才能更新；取消则保留现有版本。'],
})

export interface Consent {
  consent: boolean
  overwrite: boolean
}

/** Throws, for a form to show at the box that is still to be ticked. */
export function requireConsent({ new_rights, conflicts }: Schemas['TemplateUpdate'], given: Consent): void {
  const needed = { consent: new_rights.length, overwrite: conflicts.length }
  const missing = (['consent', 'overwrite'] as const).filter((field) => needed[field] && !given[field])
  if (missing.length) throw refusal(...missing.map((field) => ({ field, message: updateWords.tick })))
}
