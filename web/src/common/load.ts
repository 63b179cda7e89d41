import { tryOnScopeDispose, useDocumentVisibility, useIntervalFn } from '@vueuse/core'
import { shallowReactive, watch, type WatchSource } from 'vue'
import type { Paging } from '@/api'
import type { List } from '@/api/types'

export interface Load<T> {
  data: T | undefined
  /** The last attempt's. Earlier data stays beside it. */
  error: unknown
  isLoading: boolean
  reload(): Promise<void>
}

interface Options {
  /** Load again when this changes. */
  on?: WatchSource
  /** And every so many milliseconds, while the page is in view. */
  every?: number
}

/** Only the latest request counts, so a slow answer never replaces a newer one. */
export function useLoad<T>(fetch: () => Promise<T>, { on, every }: Options = {}): Load<T> {
  let latest: Promise<void> | undefined
  const load: Load<T> = shallowReactive({
    data: undefined,
    error: undefined,
    isLoading: false,
    async reload() {
      load.isLoading = true
      const outcome = fetch().then(
        (data) => ({ data, error: undefined }),
        (error: unknown) => ({ error }),
      )
      // One that was overtaken waits for the latest, so that its caller never reads stale data.
      const mine: Promise<void> = outcome.then((outcome) =>
        mine === latest ? void Object.assign(load, outcome, { isLoading: false }) : latest,
      )
      return (latest = mine)
    },
  })
  void load.reload()
  tryOnScopeDispose(() => (latest = undefined))
  if (on) watch(on, load.reload, { deep: true })
  if (every) {
    const visibility = useDocumentVisibility()
    const refresh = () => visibility.value === 'visible' && !load.isLoading && void load.reload()
    useIntervalFn(refresh, every)
    watch(visibility, refresh)
  }
  return load
}

export interface PagedLoad<T> extends Load<List<T>> {
  more(): Promise<void>
}

/** A list that grows by pages. Reloading reads all that is shown, so it stays true and keeps its length. */
export function usePages<T>(
  page: (paging: Paging) => Promise<List<T>>,
  options: Options = {},
  size = 50,
): PagedLoad<T> {
  let wanted = size
  if (options.on) watch(options.on, () => (wanted = size), { deep: true })
  const load = useLoad(async () => {
    const list: List<T> = { items: [] }
    do {
      const limit = Math.min(wanted - list.items.length, 500)
      const { items, next } = await page({ limit, cursor: list.next ?? undefined })
      list.items.push(...items)
      list.next = next
    } while (list.next && list.items.length < wanted)
    return list
  }, options)
  const more = () => {
    wanted += size
    return load.reload()
  }
  return Object.assign(load, { more })
}
