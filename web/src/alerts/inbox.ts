import { createGlobalState, useIntervalFn } from '@vueuse/core'
import { api } from '@/api'
import { useLoad } from '@/common/load'

export const MOST_UNREAD = 100

/** What waits for the user. Unlike a page's data it is read while the tab is hidden, which is when it matters. */
export const useInbox = createGlobalState(() => {
  const inbox = useLoad(async () => {
    const [unread, alerts] = await Promise.all([
      api.get('/notifications', { params: { query: { unread: true, limit: MOST_UNREAD } } }),
      api.get('/alerts', { params: { query: { state: 'open', limit: 500 } } }),
    ])
    return { unread: unread.items, isRinging: alerts.items.some(({ sound, status }) => sound && status === 'open') }
  })
  useIntervalFn(() => inbox.isLoading || inbox.reload(), 4000)
  return inbox
})
