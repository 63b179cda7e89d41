// A run and its steps in plain words.

import type { Run, Schemas, Step, TaskDocument } from '@/api/types'
import { formatCount, formatRelative, formatTime } from '@/common/format'
import { STATUS_TONES } from '@/common/status'
import type { Tone } from '@/common/theme'
import { say, texts, type Pair } from '@/language'
import { statusNames } from '@/language/words'
import { isByRule } from '@/rules/blame'
import { stepTitle } from '@/steps/describe'
import { splitPath } from './record'

export const originNames = texts({
  manual: ['By hand', '手动执行'],
  schedule: ['On schedule', '定时触发'],
  webhook: ['By webhook', 'Webhook 触发'],
  after: ['After another task', '前置任务触发'],
  file: ['By a new file', '新文件触发'],
  mqtt: ['By an MQTT message', 'MQTT 消息触发'],
  parent: ['As a sub-task', '作为子任务'],
  trial: ['A test of one step', '单步测试'],
  alert: ['Sending an alert', '发送告警'],
  chat: ['In a chat', '对话触发'],
} satisfies Record<Schemas['Origin'], Pair>)

const waits = texts({
  worker: ['Waiting its turn, as the server is busy', '服务器繁忙，正在排队'],
  previous_run: ['Waiting for the previous run to end', '等待上一次执行结束'],
  sleep: ['Pausing', '按设定暂停中'],
  approval: ['Waiting for approval', '等待审批'],
  sub_task: ['Waiting for a sub-task or an agent', '等待子任务或智能体完成'],
  retry: ['Waiting to try again', '等待自动重试'],
  rule: ['Waiting its turn, as a rule limits how many run at once', '规则限制了同时执行的数量，正在排队'],
} satisfies Record<Schemas['WaitingFor'], Pair>)

export function outcomeOf({ status, degraded }: Run): { name: string; tone: Tone } {
  return degraded && status === 'succeeded'
    ? { name: say(['Partly done', '部分完成']), tone: 'warn' }
    : { name: statusNames[status], tone: STATUS_TONES[status] }
}

export function describeWait({ waiting_for, wake_at }: Pick<Step, 'waiting_for' | 'wake_at'>): string {
  if (!waiting_for) return ''
  const what = waits[waiting_for]
  if (!wake_at) return what
  const [time, relative] = [formatTime(wake_at), formatRelative(wake_at)]
  return waiting_for === 'sleep' || waiting_for === 'retry'
    ? say([`${what}, until ${time} (${relative})`, `${what}，到 ${time}（${relative}）继续`])
    : say([`${what}, until ${time} at the latest`, `${what}，最迟等到 ${time}`])
}

/** `names` are of the steps that are running or, once it has ended, of those that failed. */
export function describeRun(run: Run, names: string[]): string {
  const more = names.length > 3 ? '…' : ''
  const quoted = names.slice(0, 3).map((name) => `“${name}”`)
  const [en, zh] = [quoted.join(', ') + more, quoted.join('') + more]
  const at = (plain: Pair, named: Pair) => say(names.length ? named : plain)
  if ((run.status === 'failed' || run.status === 'timed_out') && isByRule(run.error))
    return at(['Stopped by a rule', '已被规则终止'], [`Stopped by a rule at ${en}`, `在${zh}被规则终止`])
  switch (run.status) {
    case 'queued':
    case 'waiting':
      return describeWait(run) || say(['About to go on', '即将继续'])
    case 'running':
      return at(['Under way', '正在执行'], [`Working on ${en}`, `正在执行${zh}`])
    case 'failed':
      return at(['The run failed', '执行失败'], [`Failed at ${en}`, `在${zh}失败`])
    case 'timed_out':
      return at(['The run ran out of time', '执行超时'], [`Ran out of time at ${en}`, `在${zh}超时`])
    case 'interrupted':
      return say(['Stopped until someone decides how to go on', '已中断，需要人工确认如何继续'])
    case 'cancelled':
      return say(['Cancelled before it finished', '未完成即被取消'])
    default:
      return run.degraded
        ? say(['Finished, but a step failed or was skipped by hand', '已结束，但有步骤失败或被手动跳过'])
        : say(['Finished without errors', '已顺利完成'])
  }
}

/** Gives what people call `fetch` or `send[3]`. Items are counted from one. */
export function stepNamer({ steps = [], on_failure = [] }: TaskDocument): (path: string) => string {
  const titles = new Map([...steps, ...on_failure].map((step) => [step.id, stepTitle(step)]))
  return (path) => {
    const [id, index] = splitPath(path)
    return (titles.get(id) ?? id) + (index === undefined ? '' : ` #${index + 1}`)
  }
}

export function fileNameOf({ name, created_at }: Run): string {
  return `${name} ${formatTime(created_at).replaceAll(':', '')}`
}

export function itemName(path: string): string {
  const number = formatCount((splitPath(path)[1] ?? 0) + 1)
  return say([`Item ${number}`, `第 ${number} 项`])
}
