import { shallowReactive } from 'vue'
import { api, apiUrl } from '@/api'
import { ApiError } from '@/api/error'
import { transmit, type Watching } from '@/configuration/files/upload'
import { useUploadQueue } from '@/configuration/files/uploads'
import { texts } from '@/language'

const MOST_BYTES = 64 * 2 ** 20
const t = texts({ tooLarge: ['A document can be at most 64 MB.', '单个文档不能超过 64 MB。'] })

/** Nothing is replaced at first. The user is asked once, about all the names that were there already. */
export function useAdding(id: string, onChanged: () => void) {
  const path = { id }
  /** For each such name, how to send its latest again in place of the others. */
  const namesakes = shallowReactive(new Map<string, () => Promise<unknown>>())

  async function added(name: string, replace: () => Promise<unknown>) {
    onChanged()
    const { items } = await api.get('/knowledge/{id}/documents', { params: { path, query: { name, limit: 2 } } })
    if (items.length > 1) namesakes.set(name, replace)
  }

  function send(file: File, replace: boolean, watching: Watching) {
    const form = new FormData()
    form.append('name', file.name)
    form.append('replace', String(replace))
    form.append('file', file)
    return transmit('POST', apiUrl(`/knowledge/${id}/documents`), form, watching)
  }

  const queue = useUploadQueue(async (file, _, watching) => {
    if (file.size > MOST_BYTES) throw new ApiError(413, 'too_large', t.tooLarge)
    await send(file, false, watching)
    await added(file.name.trim(), () => send(file, true, watching))
    return 'done'
  })

  async function addText(name: string, text: string) {
    const post = (replace: boolean) =>
      api.post('/knowledge/{id}/documents', { params: { path }, body: { name, text, replace } })
    await added((await post(false)).name, () => post(true))
  }

  async function replaceOlder() {
    for (const [name, replace] of namesakes) {
      await replace()
      namesakes.delete(name)
      onChanged()
    }
  }

  return { ...queue, addText, namesakes, replaceOlder }
}
