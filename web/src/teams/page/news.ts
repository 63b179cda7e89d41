// A team's stream says only what kind of thing has changed. Each part of the page then reads its own again.

import { useDocumentVisibility } from '@vueuse/core'
import { onScopeDispose, reactive, watch } from 'vue'
import { apiUrl } from '@/api'

const RETRY_MS = 3000

/** Each count grows when its kind may have changed. A stream begins with every kind, so none is missed. */
export function useNews(team: string) {
  const news = reactive({ message: 0, members: 0, run: 0, log: 0, templates: 0 })
  let source: EventSource | undefined
  let retry: ReturnType<typeof setTimeout> | undefined

  function stop() {
    source?.close()
    clearTimeout(retry)
  }

  function listen() {
    source = new EventSource(apiUrl(`/teams/${team}/events`, { space: team }))
    for (const kind of Object.keys(news) as (keyof typeof news)[]) source.addEventListener(kind, () => news[kind]++)
    // The server ends it when the user is removed, which reading the members then shows.
    source.onerror = () => {
      stop()
      news.members++
      retry = setTimeout(listen, RETRY_MS)
    }
  }

  // A browser has only six connections to one server, for all its tabs.
  watch(useDocumentVisibility(), (now) => (now === 'hidden' ? stop() : listen()), { immediate: true })
  onScopeDispose(stop)
  return news
}
