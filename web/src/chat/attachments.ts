// Files on their way to being attached. They are put among the space's files, where the agent can read them.

import { onScopeDispose, ref, shallowReactive } from 'vue'
import { ApiError } from '@/api/error'
import { formatDate } from '@/common/format'
import { upload } from '@/configuration/files/upload'

export const MOST_ATTACHMENTS = 16

interface Pending {
  id: number
  name: string
  fraction: number
  stop: AbortController
}

/** `a.png`, then `a (2).png`. Nothing is replaced, since an earlier message may have that file. */
async function store(file: File, pending: Pending): Promise<string> {
  const options = {
    overwrite: false,
    signal: pending.stop.signal,
    onProgress: (now: number) => (pending.fraction = now),
  }
  for (let count = 1; ; count++) {
    const name = count > 1 ? file.name.replace(/(\.[^.]*)?$/, ` (${count})$&`) : file.name
    const path = `attachments/${formatDate(Date.now())}/${name}`
    try {
      await upload(file, path, options)
      return path
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'file_exists')) throw error
    }
  }
}

export function useAttaching(onStored: (path: string) => void) {
  const pending = ref<Pending[]>([])
  let count = 0
  /** One at a time, so that they stay in their order. */
  let queue: Promise<unknown> = Promise.resolve()

  async function attach(file: File): Promise<void> {
    const entry = shallowReactive({ id: count++, name: file.name, fraction: 0, stop: new AbortController() })
    pending.value.push(entry)
    const stored = queue.then(() => store(file, entry))
    queue = stored.catch(() => undefined)
    try {
      onStored(await stored)
    } catch (error) {
      if (!entry.stop.signal.aborted) throw error
    } finally {
      pending.value = pending.value.filter(({ id }) => id !== entry.id)
    }
  }

  onScopeDispose(() => pending.value.forEach(({ stop }) => stop.abort()))
  return { pending, attach }
}
