import { spaces, teamId } from '@/api/space'
import type { Schemas } from '@/api/types'
import { useSkills } from '@/common/skills'
import type { Tone } from '@/common/theme'
import { say, type Pair } from '@/language'
import { translate } from '@/language/server'
import { excerpt } from '@/language/server/failure'
import { readRequest } from '@/monitor/question'

/** It has no `space` if it is from the private one, and `isNew` if it came while this page was open. */
export type Notice = Schemas['Notification'] & { space?: string; isNew?: boolean }

const KINDS: Record<Schemas['NotificationKind'], { tone: Tone; title: Pair }> = {
  run_failed: { tone: 'bad', title: ['Failed', '执行失败'] },
  overdue: { tone: 'bad', title: ['Overdue', '未按时完成'] },
  write_uncertain: { tone: 'bad', title: ['Needs checking', '需要核实'] },
  approval_needed: { tone: 'warn', title: ['Needs approval', '等待审批'] },
  calendar_year_missing: { tone: 'warn', title: ['Holidays missing', '缺少节假日安排'] },
  trigger_failing: { tone: 'bad', title: ['Trigger failing', '触发条件异常'] },
  trigger_recovered: { tone: 'good', title: ['Trigger works again', '触发条件已恢复'] },
  rule_warning: { tone: 'warn', title: ['Warning', '规则警告'] },
  recovered: { tone: 'good', title: ['Recovered', '已恢复'] },
  run_succeeded: { tone: 'good', title: ['Succeeded', '执行成功'] },
  message: { tone: 'accent', title: ['Message', '通知'] },
  delivery_failed: { tone: 'bad', title: ['Alert not sent', '告警未发出'] },
  invitation: { tone: 'accent', title: ['Invitation', '团队邀请'] },
  release: { tone: 'warn', title: ['Release', '降密审批'] },
  team: { tone: 'accent', title: ['Team', '团队动态'] },
}

/** A task's is in its author's own words. */
function describeQuestion(message: string): string {
  const { question, call } = readRequest(message)
  if (question || !call) return question
  const skill = useSkills().titleOf(call.skill)
  return say([`It asks to use “${skill}”.`, `请求使用“${skill}”。`])
}

export function present({ kind, subject, message, run, space }: Notice) {
  const { tone, title } = KINDS[kind]
  const team = space === teamId ? undefined : spaces.value.find(({ id }) => id === space)?.name
  // A run's message is in its author's own words.
  const said = run ? message : translate(message)
  return {
    tone,
    kind: say(title),
    subject: [team, subject].filter(Boolean).join(' · '),
    title: [team, subject, say(title)].filter(Boolean).join(' · '),
    body: kind === 'approval_needed' ? describeQuestion(message) : kind === 'message' ? said : excerpt(message),
  }
}
