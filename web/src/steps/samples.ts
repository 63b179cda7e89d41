// Steps' real outputs, from a task's latest runs and from tests. They are kept while the tab lives.

import { computed, shallowReactive, watch, watchEffect } from 'vue'
import { api } from '@/api'
import { isRecord, writeJson } from '@/api/json'
import type { Run, Status, Step, StepDocument, TaskDocument } from '@/api/types'
import { calledSkill } from '@/common/skills'
import { isLive } from '@/common/status'
import type { Values } from '@/schema/fields'
import { fileWatches, watchedFiles } from '@/tasks/arrivals'
import { askedInputs, exampleEvents } from '@/tasks/events'
import { basisOf, settingsOf } from './basis'
import { allSteps } from './values/names'

export interface Sample {
  run: string
  at: number
  skill: string
  status: Status
  output: unknown
  /** The step's settings when the sample was taken. */
  settings: string
  basis: string
}

interface Shelf {
  samples: Map<string, Sample>
  /** Steps that were deleted. Whatever takes one's id gets nothing from the task's history. */
  deleted: Set<string>
  runsRead: Set<string>
  /** The input of the latest run, the newest watched file, and what the user gave. Each outweighs the one before. */
  lastInput?: Values
  arrival?: Values
  input?: Values
}

const RUNS_SEARCHED = 20
const UNSAVED = ''
const shelves = new Map<string, Shelf>()

/** A task that has just been saved takes over the samples of its unsaved self. */
function shelfOf(task: string, document: TaskDocument): Shelf {
  if (!shelves.has(task)) {
    const isOwn = ([id, { settings }]: [string, Sample]) =>
      allSteps(document).some((step) => step.id === id && settingsOf(step) === settings)
    const samples = shallowReactive(new Map([...(shelves.get(UNSAVED)?.samples ?? [])].filter(isOwn)))
    const { input, arrival } = samples.size ? shelves.get(UNSAVED)! : {}
    shelves.set(task, shallowReactive({ samples, deleted: new Set(), runsRead: new Set(), input, arrival }))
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

  /** `step` and `task` are as they were in the run, and `given` was its input. */
  async function keep(step: StepDocument, task: TaskDocument, run: Run, ran: Step, given = input.value) {
    const { samples } = shelf.value
    const path = { id: run.id, position: ran.position }
    const { output } = ran.abridged ? await api.get('/runs/{id}/steps/{position}', { params: { path } }) : ran
    const { id, skill, status } = ran
    const [at, settings, basis] = [Date.parse(run.created_at), settingsOf(step), basisOf(step, task, given)]
    const sample = { run: run.id, at, skill, status, output, settings, basis }
    if (sample.at >= (of(step)?.at ?? 0)) samples.set(id, sample)
  }

  async function readRun(id: string) {
    const mine = shelf.value
    const request = { params: { path: { id } } }
    const [run, then] = await Promise.all([api.get('/runs/{id}', request), api.get('/runs/{id}/document', request)])
    if (mine !== shelf.value) return
    const given = isRecord(run.input) ? run.input : {}
    mine.lastInput ??= given
    for (const ran of run.steps ?? []) {
      const step = allSteps(document()).find(({ id }) => id === ran.id)
      const isUsable = ran.status === 'succeeded' && ran.skill === calledSkill(step?.skill) && !mine.deleted.has(ran.id)
      const asRun = allSteps(then).find(({ id }) => id === ran.id)
      if (!step) mine.deleted.add(ran.id)
      else if (isUsable && asRun && of(step)?.run !== id) await keep(asRun, then, run, ran, given)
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

  async function findArrival() {
    const [mine, watches] = [shelf.value, watching()]
    const [file] = await watchedFiles(fileWatches(document()))
    if (watches === watching()) mine.arrival = file && { file }
  }

  const watching = () => writeJson(fileWatches(document()))
  watch([shelf, watching], findArrival, { immediate: true })

  /** The input for tests, less what the task no longer takes. */
  const input = computed((): Values => {
    const declared = Object.keys(document().inputs ?? {})
    const isTaken = (name: string) => !declared.length || name === 'after' || name in askedInputs(document())
    const { lastInput, arrival, input } = shelf.value
    const given = Object.entries({ ...exampleEvents(document()), ...(input ? {} : lastInput), ...arrival, ...input })
    return Object.fromEntries(given.filter(([name, value]) => value !== null && isTaken(name)))
  })

  const setInput = (values: Values) => (shelf.value.input = values)
  const isStale = (step: StepDocument) => !!of(step) && of(step)?.basis !== basisOf(step, document(), input.value)
  return { of, keep, isStale, input, setInput, findArrival }
}
