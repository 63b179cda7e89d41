import type { Schemas } from '@/api/types'
import { texts } from '@/language'
import { levelNames } from '@/language/words'

export type Team = Schemas['Team']
export type Member = Schemas['TeamMember']
export type Person = Schemas['Person']
export type Level = Schemas['Sensitivity']

export const teamWords = texts({
  description: ['Description', '简介'],
  level: ['Level', '密级'],
  noLevel: ['No level', '无密级'],
  role: ['Role', '角色'],
  members: ['Members', '成员'],
  tasks: ['Tasks', '任务'],
  templates: ['Shared templates', '共享模板'],
  storage: ['Storage used', '存储占用'],
  runs: ['Runs', '执行次数'],
  subTeams: ['Sub-teams', '子团队'],
  newSubTeam: ['New sub-team', '新建子团队'],
  invite: ['Invite', '邀请新成员'],
  enter: ['Work in this team', '进入团队空间'],
  current: ['You are working here', '当前空间'],
  releases: ['Releases', '降密审批'],
  log: ['Operation log', '操作日志'],
  handOver: ['Hand over', '移交'],
})

export const LEVELS = Object.keys(levelNames) as Level[]

/** Having no level is the lowest. */
export function rankOf(level?: Level | null): number {
  return level ? LEVELS.indexOf(level) + 1 : 0
}

export function levelName(level?: Level | null): string {
  return level ? levelNames[level] : teamWords.noLevel
}

export function nameWithUsername({ name, username }: { name?: string | null; username: string }): string {
  return name && name !== username ? `${name} (${username})` : username
}
