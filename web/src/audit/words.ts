import type { paths } from '@/api/openapi'
import type { Schemas } from '@/api/types'
import { texts, type Pair } from '@/language'

export type AuditFilter = NonNullable<paths['/audit']['get']['parameters']['query']>

export const outcomeNames = texts({
  done: ['Done', '完成'],
  override: ['Override', '特别放行'],
  refused: ['Refused', '被拒绝'],
  failed: ['Failed', '失败'],
} satisfies Record<Schemas['AuditOutcome'], Pair>)

export const auditWords = texts({
  server: ['The server', '服务器'],
  space: ['Space', '空间'],
  user: ['User', '用户'],
  action: ['Action', '操作'],
})
