import { createSharedComposable } from '@vueuse/core'
import { api, everything } from '@/api'
import type { Schemas } from '@/api/types'
import { useLoad } from '@/common/load'
import { texts, type Pair } from '@/language'
import { partsOf } from './soul/soul'

export type Agent = Schemas['Agent']
export type AgentDocument = Schemas['AgentDocument']

export const readAgent = (id: string) => api.get('/agents/{id}', { params: { path: { id } } })
export const createAgent = (body: AgentDocument) => api.post('/agents', { body })

const WORKED_OUT: string[] = ['id', 'default', 'archived', 'card', 'created_at', 'updated_at'] satisfies (keyof Agent)[]

/** What its owner wrote, without what the server adds. */
export function documentOf(agent: AgentDocument): AgentDocument {
  const written = Object.entries(agent).filter(([key]) => !WORKED_OUT.includes(key))
  return { ...Object.fromEntries(written), ...partsOf(agent) }
}

export const approvalNames = texts({
  all: ['Always ask', '全部审批'],
  dangerous: ['Ask if risky', '危险操作审批'],
  none: ['Don’t ask', '免审批'],
} satisfies Record<Schemas['ApprovalMode'], Pair>)

/** One load for all the parts of a page. A task names an agent by its id or its name. */
export const useAgents = createSharedComposable(() => {
  const load = useLoad(() => everything((query) => api.get('/agents', { params: { query } })))
  const find = (named?: string | null) => load.data?.find(({ id, name }) => named === id || named === name)
  return { load, find }
})
