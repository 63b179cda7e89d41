// A task being edited: its document, what is wrong with it, and saving it without losing anyone's work.

import { watchDebounced } from '@vueuse/core'
import { computed, proxyRefs, shallowRef } from 'vue'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import type { Problem, Task, TaskDocument } from '@/api/types'
import { useLoad } from '@/common/load'
import { isSame, stable } from '@/graph/values'
import { texts } from '@/language'
import { documentOf } from './document'
import { merge } from './merge'

export interface Conflict {
  theirs: Task
  savedBy: string
  /** Whether the refused save was of a draft. */
  draft: boolean
}

const t = texts({ copyOf: (name: string) => [`${name} (my copy)`, `${name}-我的副本`] })

export const readTask = (id: string) => api.get('/tasks/{id}', { params: { path: { id } } })

async function readConflict(id: string, draft: boolean): Promise<Conflict> {
  const params = { path: { id }, query: { limit: 1 } }
  const [theirs, { items }] = await Promise.all([readTask(id), api.get('/tasks/{id}/versions', { params })])
  return { theirs, savedBy: items[0]?.saved_by_name ?? '', draft }
}

/** A task just made, for the page that opens at its new address: only this answer has its webhook's secret. */
let justMade: { task: Task; document: TaskDocument } | undefined

/**
 * A reactive object, so read `draft.document` and do not destructure it. Edit by assigning a new `document` (as
 * `v-model` does); changes inside it are not seen. Show `load` with `LoadState`, and always mount `ConflictDialog`.
 */
export function useTaskDraft(id?: string) {
  const handed = id && justMade?.task.id === id ? justMade : undefined
  justMade = undefined

  const task = shallowRef<Task>()
  const saved = shallowRef<TaskDocument>({ name: '', steps: [] })
  const document = shallowRef(saved.value)
  const problems = shallowRef<Problem[]>([])
  const warnings = shallowRef<Problem[]>([])
  /** The document that they were found in, which is a moment behind while it is being edited. */
  const checked = shallowRef(saved.value)
  const conflict = shallowRef<Conflict>()
  const isSaving = shallowRef(false)
  const isChanged = computed(() => !isSame(document.value, saved.value))

  function report(found: Pick<Task, 'problems' | 'warnings'>, subject: TaskDocument) {
    checked.value = subject
    problems.value = stable(found.problems ?? [], problems.value)
    warnings.value = stable(found.warnings ?? [], warnings.value)
  }

  /** Takes `newest` as what is saved, with `edited` as the unsaved work on top of it. */
  function adopt(newest: Task, edited?: TaskDocument) {
    task.value = newest
    saved.value = documentOf(newest)
    document.value = stable(edited ?? saved.value, document.value)
    conflict.value = undefined
    report(newest, saved.value)
  }

  const load = useLoad(async () => {
    if (!id) return true
    const newest = await readTask(id)
    if (handed?.task.version === newest.version) adopt({ ...newest, webhook: handed.task.webhook }, handed.document)
    else adopt(newest)
    return true
  })

  async function check() {
    const body = document.value
    const query = { task: task.value?.id }
    // Saving checks again, so a check that fails only leaves the last findings standing.
    const found = await api.post('/tasks/check', { body, params: { query } }).catch(() => undefined)
    if (found && body === document.value) report(found, body)
  }
  watchDebounced(document, check, { debounce: 400 })

  /** Sends a change that names the version it rests on. A refusal is thrown, and also fills `conflict` or `problems`. */
  async function send(draft: boolean, request: () => Promise<Task>): Promise<Task> {
    const sent = document.value
    isSaving.value = true
    try {
      const answer = await request()
      adopt(answer, document.value === sent ? undefined : document.value)
      return answer
    } catch (error) {
      if (error instanceof ApiError && error.problems.length) {
        report({ problems: error.problems, warnings: warnings.value }, sent)
      }
      if (error instanceof ApiError && error.code === 'stale_version' && task.value) {
        conflict.value = await readConflict(task.value.id, draft)
      }
      throw error
    } finally {
      isSaving.value = false
    }
  }

  async function save({ draft = false } = {}): Promise<Task> {
    const [old, body] = [task.value, { ...documentOf(document.value), ...(draft && { draft }) }]
    if (old) {
      const versioned = { ...body, version: old.version }
      return send(draft, () => api.put('/tasks/{id}', { params: { path: { id: old.id } }, body: versioned }))
    }
    const made = await send(draft, () => api.post('/tasks', { body }))
    justMade = { task: made, document: document.value }
    return made
  }

  const merged = computed(() => conflict.value && merge(saved.value, document.value, documentOf(conflict.value.theirs)))

  async function keepMine({ theirs, draft }: Conflict): Promise<Task> {
    adopt(theirs, merged.value?.merged)
    return save({ draft })
  }

  /** Mine becomes a task of its own, and this one is left as they saved it. */
  async function saveCopy({ theirs, draft }: Conflict): Promise<Task> {
    const name = t.copyOf([...String(document.value.name ?? '')].slice(0, 180).join(''))
    const body = { ...document.value, name, ...((draft || problems.value.length > 0) && { draft: true }) }
    const copy = await api.post('/tasks', { body })
    adopt(theirs)
    justMade = { task: copy, document: documentOf(copy) }
    return copy
  }

  const state = { task, saved, document, isChanged, isSaving, problems, warnings, checked, conflict }
  const clashes = computed(() => merged.value?.clashes ?? false)
  const dismissConflict = () => void (conflict.value = undefined)
  return proxyRefs({ ...state, load, clashes, save, adopt, keepMine, saveCopy, dismissConflict })
}

export type TaskDraft = ReturnType<typeof useTaskDraft>
