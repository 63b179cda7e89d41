// Steps' real outputs, from a task's latest runs and from tests. They are kept while the tab lives.

import { computed, shallowReactive, watch, watchEffect } from 'vue'
import { api } from '@/api'
import { isRecord, writeJson } from '@/api/json'
import type { Run, Status, Step, StepDocument, TaskDocument } from '@/api/types'
import { calledSkill } from '@/common/skills'
import { isLive } from '@/common/status'
import type { Values } from '@/schema/fields'
import { askedInputs, exampleEvents } from '@/tasks/events'
import { allSteps } from './values/names'

export interface Sample {
  run: string
  at: number
  skill: string
  status: Status
  output: unknown
  /** The step's settings when the sample was taken. */
  settings: string
}

interface Shelf {
  samples: Map<string, Sample>
  /** Steps that were deleted. Whatever takes one's id gets nothing from the task's history. */
  deleted: Set<string>
  runsRead: Set<string>
  input: Values | undefined
}

const RUNS_SEARCHED = 20
const UNSAVED = ''
const shelves = new Map<string, Shelf>()

function settingsOf(step: StepDocument): string {
  return writeJson([step.skill, step.with ?? {}, step.for_each ?? null, step.when ?? null])
}

/** A task that has just been saved takes over the samples of its unsaved self. */
function shelfOf(task: string, document: TaskDocument): Shelf {
  if (!shelves.has(task)) {
    const isOwn = ([id, { settings }]: [string, Sample]) =>
      allSteps(document).some((step) => step.id === id && settingsOf(step) === settings)
    const samples = shallowReactive(new Map([...(shelves.get(UNSAVED)?.samples ?? [])].filter(isOwn)))
    shelves.set(task, shallowReactive({ samples, deleted: new Set(), runsRead: new Set(), input: undefined }))
  }
  return shelves.get(task)!
}

export type Samples = ReturnType<typeof useSamples>

/** `wanted` are the steps for which the task's history is searched. */
export function useSamples(
  document: () => TaskDocument,
  taskId: () => string | undefined,
  wanted: () => StepDocument[],
) {
  const shelf = computed(() => shelfOf(taskId() ?? UNSAVED, document()))

  function of(step: StepDocument): Sample | undefined {
    const sample = shelf.value.samples.get(step.id ?? '')
    return sample?.skill === calledSkill(step.skill) ? sample : undefined
  }

  async function keep(step: StepDocument, run: Run, ran: Step): Promise<Sample> {
    const { samples } = shelf.value
    const path = { id: run.id, position: ran.position }
    const { output } = ran.abridged ? await api.get('/runs/{id}/steps/{position}', { params: { path } }) : ran
    const { id, skill, status } = ran
    const sample = { run: run.id, at: Date.parse(run.created_at), skill, status, output, settings: settingsOf(step) }
    if (sample.at >= (of(step)?.at ?? 0)) samples.set(id, sample)
    return sample
  }

  async function readRun(id: string) {
    const mine = shelf.value
    const run = await api.get('/runs/{id}', { params: { path: { id } } })
    if (mine !== shelf.value) return
    if (isRecord(run.input)) mine.input ??= run.input
    for (const ran of run.steps ?? []) {
      const step = allSteps(document()).find(({ id }) => id === ran.id)
      const isUsable = ran.status === 'succeeded' && ran.skill === calledSkill(step?.skill) && !mine.deleted.has(ran.id)
      if (!step) mine.deleted.add(ran.id)
      else if (isUsable && of(step)?.run !== id) await keep(step, run, ran)
    }
    if (!isLive(run.status)) mine.runsRead.add(id)
  }

  async function readHistory(task: string) {
    const { items } = await api.get('/runs', { params: { query: { task, limit: RUNS_SEARCHED } } })
    for (const { id } of items) {
      if (!shelf.value.runsRead.has(id)) await readRun(id)
      if (wanted().every(of)) return
    }
  }

  watchEffect(() => {
    const { samples, deleted } = shelf.value
    const ids = new Set(allSteps(document()).map(({ id }) => id))
    for (const id of samples.keys()) if (!ids.has(id) && samples.delete(id)) deleted.add(id)
  })

  // Without its history, a step still offers to be tested.
  const needs = () => writeJson(wanted().map(({ id }) => id))
  watch([taskId, needs], ([task]) => task && readHistory(task).catch(() => {}), { immediate: true })

  /** The input for tests, less what the task no longer takes. */
  const input = computed((): Values => {
    const declared = Object.keys(document().inputs ?? {})
    const isTaken = (name: string) => !declared.length || name === 'after' || name in askedInputs(document())
    const given = Object.entries({ ...exampleEvents(document()), ...shelf.value.input })
    return Object.fromEntries(given.filter(([name, value]) => value !== null && isTaken(name)))
  })

  const setInput = (values: Values) => (shelf.value.input = values)
  const isStale = (step: StepDocument) => (of(step)?.settings ?? settingsOf(step)) !== settingsOf(step)
  return { of, keep, isStale, input, setInput }
}
