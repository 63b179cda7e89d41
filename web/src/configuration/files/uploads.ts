// A queue of uploads. They go one at a time, so that at most one question about replacing a file is open.

import { computed, onScopeDispose, ref, shallowReactive } from 'vue'
import { ApiError } from '@/api/error'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'
import { join } from './paths'
import { upload, type Watching } from './upload'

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

  async function save(file: File, path: string, watching: Watching, overwrite = false): Promise<'done' | 'kept'> {
    try {
      await upload(file, path, { ...watching, overwrite })
      onUploaded(path)
      return 'done'
    } catch (error) {
      if (overwrite || watching.signal.aborted || !(error instanceof ApiError && error.code === 'file_exists'))
        throw error
      return (await confirm(t.exists(path), t.loss, t.replace)) ? save(file, path, watching, true) : 'kept'
    }
  }

  return useUploadQueue(save)
}

export function useUploadQueue(save: (file: File, path: string, watching: Watching) => Promise<'done' | 'kept'>) {
  const uploads = ref<Upload[]>([])
  let queue = Promise.resolve()
  let count = 0

  async function send(file: File, entry: Upload): Promise<Upload['state']> {
    const { signal } = entry.stop
    if (signal.aborted) return 'cancelled'
    entry.state = 'sending'
    try {
      return await save(file, entry.path, { signal, onProgress: (fraction) => (entry.fraction = fraction) })
    } catch (error) {
      if (signal.aborted) return 'cancelled'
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
