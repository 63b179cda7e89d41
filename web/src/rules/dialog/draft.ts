// A rule as its dialog holds it: with every part present, so that switching one off and on loses nothing typed.

import { texts } from '@/language'
import { namesIn, placeOf, VERDICTS, type Caps, type Condition, type Place, type Target, type Terms } from '../rules'

export const ACTIONS = [...VERDICTS, 'cap'] as const
export type Action = (typeof ACTIONS)[number]

export interface TargetDraft {
  skill: string[]
  writes: boolean
  /** With `skill` the exceptions are skills, and no place is named. */
  place: Place | 'skill'
  names: Record<Place, string[]>
  except: Record<Place | 'skill', string[]>
  hasArgument: boolean
  argument: { name: string; contains: string[]; above?: number | null }
}

export interface Draft extends Record<(typeof VERDICTS)[number], TargetDraft> {
  category: string
  text: string
  enabled: boolean
  isConditional: boolean
  when: Condition
  does: Record<Action, boolean>
  cap: Caps
}

const t = texts({
  calls: ['Say which calls, or add a condition', '请指明是哪些调用，或添加生效条件'],
  place: ['Name at least one', '请至少填写一项'],
  argument: ['Give words to look for, or a number', '请填写要查找的词或一个数值'],
  cap: ['Set at least one limit', '请至少设置一项上限'],
  when: ['Fill in at least one condition', '请至少填写一个条件'],
})

function draftOfTarget(target: Target): TargetDraft {
  const place = placeOf(target) ?? 'skill'
  const { name, contains, above } = target.argument ?? {}
  return {
    skill: namesIn(target.skill),
    writes: !!target.writes,
    place,
    names: { host: namesIn(target.host), path: namesIn(target.path), connection: namesIn(target.connection) },
    except: { skill: [], host: [], path: [], connection: [], [place]: namesIn(target.except) },
    hasArgument: !!target.argument,
    argument: { name: name ?? '', contains: namesIn(contains), above },
  }
}

export function draftOf({ category, text, enabled = true, when, enforce }: Terms): Draft {
  const { deny, ask, warn, cap } = enforce ?? {}
  return {
    category,
    text,
    enabled,
    isConditional: !!when,
    when: { ...when },
    does: { deny: !!deny, ask: !!ask, warn: !!warn, cap: !!cap },
    deny: draftOfTarget(deny ?? {}),
    ask: draftOfTarget(ask ?? {}),
    warn: draftOfTarget(warn ?? {}),
    cap: { ...cap },
  }
}

const isBlank = (value: unknown) => value == null || value === false || (value as { length?: number }).length === 0

/** Without its blanks, or nothing if it has only those. Zero is no blank. */
function filled<T extends object>(values: T): T | undefined {
  const entries = Object.entries(values).filter(([, value]) => !isBlank(value))
  return entries.length ? (Object.fromEntries(entries) as T) : undefined
}

function targetOf({ skill, writes, place, names, except, hasArgument, argument }: TargetDraft): Target {
  const target = {
    skill,
    writes,
    ...(place !== 'skill' && { [place]: names[place] }),
    except: except[place],
    argument: hasArgument ? filled({ ...argument, name: argument.name.trim() }) : undefined,
  }
  return filled(target) ?? {}
}

function capsOf(cap: Caps): Caps | undefined {
  return filled({ ...cap, on_timeout: cap.time ? cap.on_timeout : undefined })
}

export function termsOfDraft(draft: Draft): Terms {
  const { category, text, enabled, isConditional, when, does } = draft
  const verdicts = VERDICTS.filter((verdict) => does[verdict]).map((verdict) => [verdict, targetOf(draft[verdict])])
  return {
    category,
    text: text.trim(),
    enabled,
    when: isConditional ? filled(when) : undefined,
    enforce: filled({ ...Object.fromEntries(verdicts), cap: does.cap ? capsOf(draft.cap) : undefined }),
  }
}

/** Parts that are switched on and left empty. Dropping one would save another rule than was meant. */
export function gapsIn(draft: Draft): { field: string; message: string }[] {
  const gaps = []
  for (const verdict of VERDICTS.filter((verdict) => draft.does[verdict])) {
    const { place, names, hasArgument, argument } = draft[verdict]
    if (place === 'skill' && !hasArgument && !draft.isConditional && !filled(targetOf(draft[verdict])))
      gaps.push({ field: `enforce.${verdict}`, message: t.calls })
    if (place !== 'skill' && !names[place].length) gaps.push({ field: `enforce.${verdict}.${place}`, message: t.place })
    if (hasArgument && !argument.contains.length && argument.above == null)
      gaps.push({ field: `enforce.${verdict}.argument`, message: t.argument })
  }
  if (draft.does.cap && !capsOf(draft.cap)) gaps.push({ field: 'enforce.cap', message: t.cap })
  if (draft.isConditional && !filled(draft.when)) gaps.push({ field: 'when', message: t.when })
  return gaps
}
