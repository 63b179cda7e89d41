// Why a task ran, or did not, as a duty officer would say it.

import type { Schemas, Task } from '@/api/types'
import { formatDuration } from '@/common/format'
import { STATUS_TONES } from '@/common/status'
import type { Tone } from '@/common/theme'
import { say, type Pair } from '@/language'
import { excerpt } from '@/language/server/failure'
import { holidayName } from '@/tasks/schedule/holidays'

export interface Explanation {
  tone: Tone
  text: string
  advice?: string
}

const LATE_MS = 60_000

function explain(tone: Tone, text: Pair, advice?: Pair): Explanation {
  return { tone, text: say(text), advice: advice && say(advice) }
}

/** What keeps it from running by itself now, if anything does. */
export function presentReason({ state, triggers = [], schedules, watches }: Task): Explanation | undefined {
  if (state === 'draft') {
    return explain(
      'warn',
      ['This task is a draft, and drafts never run.', '此任务还是草稿，草稿不会执行。'],
      ['Finish it, save it for real, then start it.', '请补全内容并正式保存，然后启动。'],
    )
  }
  if (!triggers.length) {
    return explain(
      'warn',
      ['This task has no schedule, so it runs only by hand.', '此任务没有定时计划，只能手动执行。'],
      ['Edit it to add a schedule, then start it.', '如需自动执行，请编辑任务添加定时计划并启动。'],
    )
  }
  if (state === 'stopped') {
    return explain(
      'warn',
      ['This task is stopped, so it does not run by itself.', '此任务已停止，不会自动执行。'],
      [
        'Start it. Times that passed while it was stopped are not listed or made up.',
        '请启动任务。停止期间错过的时间点不会记录，也不会补跑。',
      ],
    )
  }
  if (!schedules.length && watches?.length) {
    return explain(
      'idle',
      [
        'This task has no schedule. It runs when a file or a message arrives.',
        '此任务没有定时计划，在有新文件或消息时执行。',
      ],
      [
        'If a run is missing, check the folder and the pattern, or the topic. A file counts once it has stopped changing.',
        '如果该执行而未执行，请检查文件夹和文件名条件，或消息主题。文件不再变化后才会触发。',
      ],
    )
  }
  if (!schedules.length) {
    return explain(
      'idle',
      [
        'This task has no schedule. It runs when another system calls it or the task that it follows ends.',
        '此任务没有定时计划，只在被其他系统调用或前置任务结束时执行。',
      ],
      ['If a run is missing, check that system or task.', '如果该执行而未执行，请检查调用方或前置任务。'],
    )
  }
  if (schedules.every(({ next }) => !next.length)) {
    return explain(
      'warn',
      ['Its schedule has no more times to come.', '定时计划中已没有后续的执行时间。'],
      ['Edit the task to give it a new schedule.', '请编辑任务，设置新的定时计划。'],
    )
  }
}

export function explainSlot(slot: Schemas['Slot'], nameOf?: (step: string) => string): Explanation {
  return slot.reason
    ? explainSkip(slot.reason, slot.detail && holidayName(slot.detail))
    : explainRun(slot, slot.error ? excerpt(slot.error, nameOf) : '–')
}

function explainSkip(reason: Schemas['SkipReason'], holiday?: string | null): Explanation {
  switch (reason) {
    case 'overlap':
      return explain(
        'warn',
        ['Skipped, because the previous run was still going.', '已跳过：上一次执行还没结束。'],
        [
          'Schedule it less often, or edit the task so that a run waits its turn.',
          '可以拉长执行间隔，或在任务设置中改为排队等待。',
        ],
      )
    case 'queue_full':
      return explain(
        'warn',
        ['Skipped, because too many runs were already waiting.', '已跳过：排队等待的执行太多。'],
        ['Look for a run that is stuck, or schedule it less often.', '请检查是否有执行卡住，或拉长执行间隔。'],
      )
    case 'missed':
      return explain(
        'warn',
        ['Skipped, because the server was off or not responding.', '已跳过：当时服务器未运行或没有响应。'],
        [
          'Run it by hand if it is still needed, or edit the task so that every missed run is made up.',
          '如仍有需要可手动执行，或在任务设置中改为全部补跑。',
        ],
      )
    case 'holiday':
      return explain(
        'idle',
        [`Skipped, because it was ${holiday || 'a holiday'}.`, `已跳过：当天是${holiday || '节假日'}。`],
        [
          'To run on holidays too, name the days of the week instead of working days.',
          '如需节假日照常执行，请把“工作日”改为“周一至周五”或“每天”。',
        ],
      )
  }
}

function explainRun({ status, due_at, started_at }: Schemas['Slot'], why: string): Explanation {
  if (!status) return explain('idle', ['Ran, but its record is no longer kept.', '已执行，但记录已不再保留。'])
  const delay = started_at ? Date.parse(started_at) - Date.parse(due_at) : 0
  const late = delay > LATE_MS && formatDuration(delay)
  const [en, zh] = late ? [`Ran ${late} late`, `延迟 ${late}执行`] : ['Ran on time', '按时执行']
  const tone = STATUS_TONES[status]
  switch (status) {
    case 'succeeded':
      return explain(
        late ? 'warn' : tone,
        [`${en} and succeeded.`, `${zh}，已成功。`],
        late
          ? [
              'The server was off or busy, or an earlier run was still going.',
              '当时服务器未运行、繁忙，或上一次执行还没结束。',
            ]
          : undefined,
      )
    case 'failed':
    case 'timed_out':
      return explain(
        tone,
        [`${en} but failed: ${why}`, `${zh}，但失败了：${why}`],
        ['Open the run, fix the cause, then resume it.', '请打开这次执行，排除原因后继续。'],
      )
    case 'interrupted':
      return explain(
        tone,
        [`${en} but was interrupted: ${why}`, `${zh}，但中途中断：${why}`],
        ['Open the run and decide how to go on.', '请打开这次执行，确认如何继续。'],
      )
    case 'cancelled':
      return explain(tone, [`Did not finish: ${why}`, `未完成：${why}`])
    default:
      return started_at
        ? explain(tone, [`${en} and has not finished yet.`, `${zh}，尚未结束。`])
        : explain(tone, ['Is waiting its turn.', '正在排队，尚未开始。'])
  }
}
