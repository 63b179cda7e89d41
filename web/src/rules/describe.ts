// What a rule enforces, read back as a sentence.

import { formatCount } from '@/common/format'
import { plural, texts } from '@/language'
import { describeDuration } from '@/schema/duration'
import { WEEKDAYS } from '@/tasks/schedule/picks'
import { namesIn, placeOf, VERDICTS, type Caps, type Condition, type Target, type Terms } from './rules'

type TitleOf = (skill: string) => string

const t = texts({
  or: [' or ', '或'],
  and: [' and ', '且'],
  comma: [', ', '、'],
  semicolon: ['; ', '；'],
  when: (condition: string, action: string) => [`When ${condition}, ${action}`, `当${condition}时，${action}`],
  sentence: (text: string) => [`${text.charAt(0).toUpperCase()}${text.slice(1)}.`, `${text}。`],
  advice: ['the model is told this, but nothing is checked', '只把这条规则告诉模型，不做检查'],

  cpu: (percent: number) => [`CPU use is above ${percent}%`, ` CPU 使用率超过 ${percent}% `],
  memory: (percent: number) => [`memory use is above ${percent}%`, `内存使用率超过 ${percent}% `],
  runs: (count: number) => [
    `the agent has more than ${plural(count, 'run')} under way`,
    `智能体同时进行的执行超过 ${count} 个`,
  ],
  hours: (from = '', to = '') => [`it is between ${from} and ${to}`, `时间在 ${from} 至 ${to} 之间`],
  weekday: (day: number) => [WEEKDAYS[day - 1]?.[0] ?? `${day}`, `周${WEEKDAYS[day - 1]?.[1] ?? day}`],
  weekdays: (days: string) => [`it is ${days}`, `当天是${days}`],
  reachable: (host: string) => [`“${host}” can be reached`, `能连上“${host}”`],
  unreachable: (host: string) => [`“${host}” cannot be reached`, `连不上“${host}”`],

  deny: (calls: string) => [`refuse ${calls}`, `禁止${calls}`],
  ask: (calls: string) => [`ask a person before ${calls}`, `${calls}须经人工审批`],
  warn: (calls: string) => [`warn about ${calls}`, `对${calls}发出警告`],
  calls: (tests: string) => (tests ? [`any call that ${tests}`, `${tests}的调用`] : ['any call', '任何调用']),
  skill: (names: string) => [`uses ${names}`, `使用${names}`],
  writes: ['changes or sends something', '会修改或发送内容'],
  host: (names: string) => [`reaches the host ${names}`, `访问主机${names}`],
  anyHost: ['reaches any host', '访问任何主机'],
  path: (names: string) => [`touches the file or folder ${names}`, `涉及文件或文件夹${names}`],
  connection: (names: string) => [`uses the connection ${names}`, `使用连接${names}`],
  except: (calls: string, names: string) => [`${calls}, except for ${names}`, `${calls}（${names}除外）`],
  argument: (name: string, tests: string) =>
    name
      ? [`has an argument “${name}” ${tests}`, `参数“${name}”${tests}`]
      : [`has any argument ${tests}`, `任一参数${tests}`],
  contains: (words: string) => [`containing ${words}`, `含有${words}`],
  above: (number: string) => [`above ${number}`, `大于 ${number} `],

  stop: (time: string) => [`stop a run after ${time}`, `执行超过 ${time}即终止`],
  pause: (time: string) => [`pause a run after ${time}, until a person approves`, `执行超过 ${time}即暂停，等待审批`],
  continue: (time: string) => [`warn when a run takes more than ${time}`, `执行超过 ${time}时警告，但继续执行`],
  retries: (count: number) =>
    count ? [`retry at most ${plural(count, 'time')}`, `最多重试 ${count} 次`] : ['never retry', '不重试'],
  tokens: (count: number) => [
    `let a run use at most ${plural(count, 'token')}`,
    `每次执行最多使用 ${formatCount(count)} token`,
  ],
  memoryCap: (size: string) => [
    `give each command or script at most ${size} MB of memory`,
    `每条命令或脚本最多使用 ${size} MB 内存`,
  ],
  concurrency: (count: number) => [
    `allow at most ${plural(count, 'run')} at once, and as many steps in each`,
    `同时进行的执行及其中的步骤各不超过 ${count} 个`,
  ],
})

/** What a verdict means when it names no calls. */
const ofAll = texts({
  deny: ['let nothing run', '禁止一切执行'],
  ask: ['ask a person before every call', '每次调用都须经人工审批'],
  warn: ['give a warning', '发出警告'],
})

const joined = (parts: unknown[], separator: string) => parts.filter(Boolean).join(separator)
const quoted = (names: string[], separator = t.or) => names.map((name) => `“${name}”`).join(separator)

function describeCondition(when: Condition): string {
  const { cpu_above, memory_above, runs_above, hours, weekdays, reachable, unreachable } = when
  const parts = [
    cpu_above != null && t.cpu(cpu_above),
    memory_above != null && t.memory(memory_above),
    runs_above != null && t.runs(runs_above),
    hours && t.hours(...hours.split('-')),
    weekdays?.length && t.weekdays(weekdays.map((day) => t.weekday(day)).join(t.or)),
    reachable && t.reachable(reachable),
    unreachable && t.unreachable(unreachable),
  ]
  return joined(parts, t.and)
}

function describeArgument({ name, contains, above }: NonNullable<Target['argument']>): string {
  const tests = [contains && t.contains(quoted(namesIn(contains))), above != null && t.above(String(above))]
  return t.argument(name ?? '', joined(tests, t.or))
}

function describeCalls(target: Target, titleOf: TitleOf): string {
  const place = placeOf(target)
  const places = namesIn(place && target[place])
  const tests = [
    target.skill && t.skill(quoted(namesIn(target.skill).map((name) => titleOf(name)))),
    target.writes && t.writes,
    place && (place === 'host' && places.includes('*') ? t.anyHost : t[place](quoted(places))),
    target.argument && describeArgument(target.argument),
  ]
  const calls = t.calls(joined(tests, t.and))
  const spared = namesIn(target.except).map((name) => (place ? name : titleOf(name)))
  return spared.length ? t.except(calls, quoted(spared, t.comma)) : calls
}

function describeCaps({ time, on_timeout, retries, tokens, memory_mb, concurrency }: Caps): unknown[] {
  return [
    time && t[on_timeout ?? 'stop'](describeDuration(time) ?? time),
    retries != null && t.retries(retries),
    tokens != null && t.tokens(tokens),
    memory_mb != null && t.memoryCap(formatCount(memory_mb)),
    concurrency != null && t.concurrency(concurrency),
  ]
}

export function describeTerms({ when, enforce }: Pick<Terms, 'when' | 'enforce'>, titleOf: TitleOf): string {
  const verdicts = VERDICTS.map((verdict) => {
    const target = enforce?.[verdict]
    return target && (Object.keys(target).length ? t[verdict](describeCalls(target, titleOf)) : ofAll[verdict])
  })
  const action = joined([...verdicts, ...describeCaps(enforce?.cap ?? {})], t.semicolon) || t.advice
  const condition = describeCondition(when ?? {})
  return t.sentence(condition ? t.when(condition, action) : action)
}
