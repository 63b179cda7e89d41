// The template that a task or an agent was made of.

import { api } from '@/api'
import { ApiError } from '@/api/error'
import type { Schemas } from '@/api/types'
import { at, type Plaza } from '../plaza'

export type Origin = Schemas['TemplateOrigin']
export type Bindings = Record<string, unknown>

/** A task or an agent of this space. */
export interface Owned {
  kind: Plaza
  id: string
}

/** Null for one that was made by hand. */
export function readOrigin({ kind, id }: Owned): Promise<Origin | null> {
  return api.get(`/${kind}s/{id}/origin`, at(id)).catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 404) return null
    throw error
  })
}

export const bind = ({ kind, id }: Owned, body: Schemas['SlotBindings']) =>
  api.put(`/${kind}s/{id}/bindings`, { ...at(id), body })

export const upgrade = ({ kind, id }: Owned, body: Schemas['TemplateUpgrade']) =>
  api.post(`/${kind}s/{id}/upgrade`, { ...at(id), body })
