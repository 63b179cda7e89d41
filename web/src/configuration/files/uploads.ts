// A queue of uploads. They go one at a time, so that at most one question about replacing a file is open.

import { computed, onScopeDispose, ref, shallowReactive } from 'vue'
import { ApiError } from '@/api/error'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'
import { join } from './paths'
import { upload } from './upload'

export interface Upload {
  id: number
  path: string
  size: number
  state: 'waiting' | 'sending' | 'done' | 'kept' | 'cancelled' | 'failed'
  fraction: number
  error?: unknown
  stop: AbortController
}

const t = texts({
  exists: (path: string) => [`Replace “${path}”?`, `替换“${path}”？`],
  loss: [
    'A file of that name is already there, and its contents will be lost.',
    '已有同名文件，替换后原有内容将丢失。',
  ],
  replace: ['Replace', '替换'],
})

export function isUnfinished({ state }: Upload): boolean {
  return state === 'waiting' || state === 'sending'
}

export function cancel(entry: Upload): void {
  entry.stop.abort()
  if (entry.state === 'waiting') entry.state = 'cancelled'
}

export function useUploads(onUploaded: (path: string) => void) {
  const { confirm } = useFeedback()
  const uploads = ref<Upload[]>([])
  let queue = Promise.resolve()
  let count = 0

  async function send(file: File, entry: Upload, overwrite = false): Promise<Upload['state']> {
    const { signal } = entry.stop
    if (signal.aborted) return 'cancelled'
    Object.assign(entry, { state: 'sending', fraction: 0 })
    try {
      await upload(file, entry.path, { overwrite, signal, onProgress: (fraction) => (entry.fraction = fraction) })
      onUploaded(entry.path)
      return 'done'
    } catch (error) {
      if (signal.aborted) return 'cancelled'
      if (!overwrite && error instanceof ApiError && error.code === 'file_exists')
        return (await confirm(t.exists(entry.path), t.loss, t.replace)) ? send(file, entry, true) : 'kept'
      entry.error = error
      return 'failed'
    }
  }

  /** Gives the new entries once they have all ended. */
  async function add(files: Iterable<File>, folder: string): Promise<Upload[]> {
    const added = [...files].map((file) => {
      const [path, stop] = [join(folder, file.name), new AbortController()]
      const entry = shallowReactive<Upload>({ id: count++, path, size: file.size, state: 'waiting', fraction: 0, stop })
      queue = queue.then(async () => void (entry.state = await send(file, entry)))
      return entry
    })
    uploads.value.push(...added)
    await queue
    return added
  }

  onScopeDispose(() => uploads.value.forEach(cancel))
  return { uploads, add, isBusy: computed(() => uploads.value.some(isUnfinished)) }
}
