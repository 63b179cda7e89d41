// A turn's steps, as what the model said and what it had done.

import type { Run, Step } from '@/api/types'
import { isLive } from '@/common/status'

export interface Words {
  text: string
  reasoning: string
}

export interface Message {
  text: string
  attachments?: string[]
  /** Triage sent it, and no person. */
  woken?: boolean
}

interface Thought extends Partial<Words> {
  calls?: { name: string; arguments: unknown }[]
  model?: string
  usage?: { input_tokens?: number | null; output_tokens?: number | null }
  forgotten?: boolean
  fell_back?: boolean
}

export interface Reply extends Words {
  position: number
  isWriting: boolean
  /** Why the last attempt failed, while it waits to make another. */
  setback?: string | null
  /** A rule's, about the turn as a whole. */
  warning?: string | null
}

export interface Call {
  position: number
  step: Step
  /** Its skill, or else what the model wrote. */
  name: string
  arguments: unknown
}

const isReply = ({ id }: Step) => id.startsWith('reply_')
export const isReview = ({ id }: Step) => id.startsWith('review_')
/** A rule can pause a turn before the model is asked, and then there is no call to show the approval. */
export const isPaused = (step: Step) => step.waiting_for === 'approval' && (isReply(step) || isReview(step))
const thoughtOf = (step?: Step) => (step?.output ?? {}) as Thought

function replyOf(position: number, step: Step | undefined, written: Words | undefined): Reply {
  const isWriting = !step || step.status === 'running'
  const { text = '', reasoning = '' } = (isWriting ? written : thoughtOf(step)) ?? {}
  const setback = step?.waiting_for === 'retry' ? step.error : null
  return { position, text, reasoning, isWriting, setback, warning: step?.warning }
}

/** A call that could not be made has its name and arguments only in the reply that asked for it. */
function callOf(step: Step, steps: Step[]): Call {
  const [, round, place] = /^call_(\d+)_(\d+)$/.exec(step.id) ?? []
  const asked = thoughtOf(steps.find(({ id }) => id === `reply_${round}`)).calls?.[Number(place) - 1]
  const name = step.skill === 'agent.unknown' ? (asked?.name ?? '') : step.skill
  return { position: step.position, step, name, arguments: step.input ?? asked?.arguments }
}

/** `written` is what has been streamed, by position. It may come before its step is told of, or after that has ended. */
export function partsOf({ status, steps: begun }: Run, written: ReadonlyMap<number, Words>): (Reply | Call)[] {
  const steps = begun ?? []
  const known = steps
    .filter(({ id, status }) => !id.startsWith('attachment_') || status !== 'succeeded')
    .map((step) => (isReply(step) ? replyOf(step.position, step, written.get(step.position)) : callOf(step, steps)))
  const early = [...written]
    .filter(([position]) => isLive(status) && !steps.some((step) => step.position === position))
    .map(([position, words]) => replyOf(position, undefined, words))
  return [...known, ...early].sort((one, other) => one.position - other.position)
}

export function summaryOf({ steps }: Run) {
  const thoughts = (steps ?? []).filter(isReply).map(thoughtOf)
  const verdicts = (steps ?? []).filter(isReview).map(thoughtOf)
  const tokens = [...thoughts, ...verdicts].map(({ usage }) => (usage?.input_tokens ?? 0) + (usage?.output_tokens ?? 0))
  return {
    text: thoughts.flatMap(({ text }) => text || []).join('\n\n'),
    model: thoughts.flatMap(({ model }) => model ?? []).at(-1),
    tokens: tokens.reduce((sum, count) => sum + count, 0),
    hasFallenBack: thoughts.some(({ fell_back }) => fell_back),
    hasForgotten: thoughts.some(({ forgotten }) => forgotten),
  }
}
