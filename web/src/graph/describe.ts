// A node in words.

import { Split, TriangleAlert, Zap } from '@lucide/vue'
import type { Component } from 'vue'
import type { TaskDocument } from '@/api/types'
import { texts } from '@/language'
import { describeCondition, stepTitle, summarise } from '@/steps/describe'
import { iconOf } from '@/steps/skillIcons'
import { describeWatch } from '@/tasks/events'
import { questionOf } from './branch'
import type { GraphNode } from './model'

export type Described = Pick<GraphNode, 'kind' | 'lane' | 'arms' | 'step'>

export const graphWords = texts({
  start: ['Start', '开始'],
  failure: ['If the task fails', '如果任务失败'],
  branch: ['If / otherwise', '条件分支'],
  loop: ['For each', '逐项循环'],
  yes: ['Yes', '满足'],
  no: ['Otherwise', '否则'],
})

const t = texts({
  afterFailure: ['Steps below run only then', '下方步骤仅在失败时执行'],
  noCondition: ['No condition yet', '尚未设置条件'],
  byHand: ['By hand', '手动执行'],
  webhook: ['Webhook', 'Webhook 调用'],
  after: ['After another task', '另一任务结束后'],
})

export function titleOf({ kind, lane, arms, step = {} }: Described): string {
  if (kind === 'head') return lane === 'steps' ? graphWords.start : graphWords.failure
  if (kind === 'arm') return arms.at(-1)?.side ? graphWords.yes : graphWords.no
  return kind === 'branch' ? step.name || graphWords.branch : stepTitle(step)
}

export function iconFor({ kind, lane, step }: Described): Component {
  if (kind === 'head') return lane === 'steps' ? Zap : TriangleAlert
  return kind === 'branch' ? Split : iconOf(step?.skill ?? '')
}

function describeTriggers({ triggers }: TaskDocument): string {
  const each = triggers?.map((it) => it.schedule ?? describeWatch(it) ?? (it.webhook ? t.webhook : it.after && t.after))
  return each?.filter(Boolean).join(' · ') || t.byHand
}

export function summaryOf({ kind, lane, step = {} }: Described, document: TaskDocument): string {
  if (kind === 'head') return lane === 'steps' ? describeTriggers(document) : t.afterFailure
  if (kind === 'step') return summarise(step, document)
  const when = questionOf(step)
  return when ? describeCondition({ ...step, when }, document) : t.noCondition
}
