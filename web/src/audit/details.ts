import { parseJson } from '@/api/json'
import type { Schemas } from '@/api/types'
import { shared } from '@/configuration/words'
import { say, texts, type Pair } from '@/language'
import { describeFailure } from '@/language/server/failure'
import { levelNames, roleNames, teamRoleNames } from '@/language/words'
import { describeAction } from './actions'

const resumeNames = texts({
  retry: ['Tried again', '重试'],
  skip: ['Skipped the step', '跳过该步骤'],
  fail: ['Gave up', '放弃'],
} satisfies Record<Schemas['ResumeAction'], Pair>)

const FACTS: Record<string, Pair> = {
  'password reset': ['Password reset', '已重置密码'],
  'reset from the command line': ['Reset from the command line', '通过命令行重置'],
}

function describeUser(detail: string): string {
  const known: Record<string, string> = { ...roleNames, active: shared.active, disabled: shared.disabled }
  const [username, ...facts] = detail.split(', ')
  return [username, ...facts.map((fact) => known[fact] ?? describeFact(fact))].join(' · ')
}

/** Such as `none → secret`. */
function describeChange(change: string, names: Record<string, string>): string {
  const sides = change.split(' → ')
  const known: Record<string, string> = { ...names, none: say(['No level', '无密级']) }
  return sides.map((side) => known[side] ?? side).join(' → ')
}

function aboutSomeone(names: Record<string, string>) {
  return (detail: string) => {
    const [username, ...facts] = detail.split(', ')
    return [username, ...facts.map((fact) => describeChange(fact, names))].join(' · ')
  }
}

function describeFact(fact: string): string {
  return say(FACTS[fact] ?? [fact, fact])
}

function describeSettings(detail: string): string {
  const { timezone, outbound_allow = [], cors_origins = [], process_network } = parseJson(detail) as Schemas['Settings']
  const listed = (label: Pair, entries: string[]) => entries.length && say(label) + entries.join(', ')
  const lists = [listed(['Addresses: ', '内网地址：'], outbound_allow), listed(['Websites: ', '网站：'], cors_origins)]
  const network = process_network && say(['Members’ scripts may use the network', '成员的脚本可以访问网络'])
  return [timezone, ...lists, network].filter(Boolean).join(' · ')
}

function describeResume(detail: string): string {
  const { action } = parseJson(detail) as Schemas['Decisions']
  return action ? resumeNames[action] : ''
}

function describeKeeping(detail: string): string {
  const { keep_days: days, syslog } = parseJson(detail) as { keep_days?: number; syslog?: string }
  const kept = say(days ? [`Kept for ${days} days`, `保留 ${days} 天`] : ['Kept for ever', '永久保留'])
  return `${kept} · ${syslog ?? say(['Not forwarded', '不转发'])}`
}

function describeFlood(detail: string): string {
  const [count, action] = detail.split(' × ')
  return action ? `${count} × ${describeAction(action)}` : detail
}

const DETAILS: Record<string, (detail: string) => string> = {
  'user.create': describeUser,
  'user.update': describeUser,
  'user.role': describeUser,
  'user.clearance': aboutSomeone(levelNames),
  'user.level': aboutSomeone(levelNames),
  'team.level': (detail) => describeChange(detail, levelNames),
  'member.add': aboutSomeone(teamRoleNames),
  'member.update': aboutSomeone(teamRoleNames),
  'invitation.create': aboutSomeone(teamRoleNames),
  'invitation.accept': aboutSomeone(teamRoleNames),
  'invitation.decline': aboutSomeone(teamRoleNames),
  'login.unavailable': describeFailure,
  'user.password': describeFact,
  'settings.update': describeSettings,
  'run.resume': describeResume,
  'run.write_override': describeResume,
  'refused.more': describeFlood,
  'audit.settings': describeKeeping,
  'audit.verify.failed': describeFailure,
  'audit.prune': (last) => say([`Up to entry ${last}`, `至第 ${last} 条`]),
  'rule.refused': describeFailure,
}

/** The name of an agent, a run or a request, and then the server's sentences. */
const WITH_SENTENCES = /^(refused\.|release\.|guard\.|rule(_category)?\.|agent\.(import|rollback|conflict_override))/

function describeSentences(detail: string): string {
  const [name, ...sentences] = detail.split(' · ')
  return [name, ...sentences.map((sentence) => describeFailure(sentence))].join(' · ')
}

/** Most details are names, which stay as they are. */
export function describeDetail({ action, detail }: Pick<Schemas['AuditEntry'], 'action' | 'detail'>): string {
  return DETAILS[action]?.(detail) ?? (WITH_SENTENCES.test(action) ? describeSentences(detail) : detail)
}
