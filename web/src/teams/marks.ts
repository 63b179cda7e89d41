import { computed } from 'vue'
import { api, apiIn } from '@/api'
import { canManage, teamId } from '@/api/space'
import { texts } from '@/language'

export const markWords = texts({
  critical: ['Critical', '关键'],
  criticalHelp: ['Only the team’s admins can change, stop or delete it.', '只有团队管理员可以修改、停止或删除。'],
  markCritical: ['Mark as critical', '设为关键'],
  unmarkCritical: ['No longer critical', '取消关键标记'],
  archived: ['Archived', '已归档'],
  archivedHelp: ['It is kept with its history, and does not run.', '连同历史记录一并保留，不会执行。'],
  archive: ['Archive', '归档'],
  unarchive: ['Unarchive', '取消归档'],
  unarchived: ['Unarchived', '已取消归档'],
})

/** In a private space there is nobody to keep it from. */
export const canMarkCritical = computed(() => !!teamId && canManage.value)

export type Markable = 'tasks' | 'packs' | 'apis'

export function setCritical(kind: Markable, id: string, critical: boolean) {
  return api.put(`/${kind}/{id}/critical`, { params: { path: { id } }, body: { critical } })
}

export function setArchived(kind: 'tasks' | 'agents', id: string, archived: boolean, space = teamId) {
  return apiIn(space).put(`/${kind}/{id}/archived`, { params: { path: { id } }, body: { archived } })
}
