import { refDebounced, useIntervalFn } from '@vueuse/core'
import { computed, type Ref } from 'vue'
import { api } from '@/api'
import { ApiError, describeError } from '@/api/error'
import { writeJson } from '@/api/json'
import type { Schemas, Task } from '@/api/types'
import { useLoad } from '@/common/load'
import { language } from '@/language'
import { keepsItsTimes, previewOf, savedReading, type Reading, type Trigger } from './readings'

interface Shown {
  reading: Reading
  /** The request that gives the same firings, if one can. */
  preview?: Schemas['Preview']
}

async function read(trigger: Trigger, task?: Task): Promise<Shown | null> {
  const [preview, saved] = [previewOf(trigger), savedReading(task, trigger)]
  if (!preview.schedule.trim()) return null
  try {
    const fresh = await api.post('/schedules/preview', { body: { ...preview, lang: language.value } })
    if (saved && keepsItsTimes(saved, fresh, task?.state === 'started')) return { reading: saved }
    return { reading: fresh, preview }
  } catch (error) {
    // A date that has passed can no longer be typed, but a task may keep it.
    if (saved) return { reading: saved }
    throw error
  }
}

/** How the server reads a schedule, following it as it is typed. */
export function useReading(trigger: Ref<Trigger>, task: () => Task | undefined) {
  const asked = computed(() => writeJson([previewOf(trigger.value), language.value, task()?.version]))
  const load = useLoad(() => read(trigger.value, task()), { on: refDebounced(asked, 250) })
  const refusedKey = computed(() => (load.error instanceof ApiError ? load.error.problems[0]?.field : undefined))
  // The server being out of reach for a moment is no fault of the schedule.
  useIntervalFn(() => load.error && !refusedKey.value && !load.isLoading && load.reload(), 3000)
  return {
    shown: computed(() => (load.error ? null : load.data)),
    faultAt: (key: keyof Trigger) =>
      load.error && (refusedKey.value ?? 'schedule') === key ? describeError(load.error) : undefined,
  }
}
