import { createGlobalState, useIntervalFn } from '@vueuse/core'
import { api, apiIn } from '@/api'
import { spaces, teamId } from '@/api/space'
import { useLoad } from '@/common/load'
import type { Notice } from './notifications'

export const MOST_UNREAD = 100

/** What waits for the user. Unlike a page's data it is read while the tab is hidden, which is when it matters. */
export const useInbox = createGlobalState(() => {
  const unreadIn = new Map<string | undefined, Notice[]>()
  const newestAtFirst = new Map<string | undefined, string>()
  let turn = 0

  async function read(space?: string) {
    const { items } = await apiIn(space).get('/notifications', {
      params: { query: { unread: true, limit: MOST_UNREAD } },
    })
    if (!newestAtFirst.has(space)) newestAtFirst.set(space, items[0]?.id ?? '')
    unreadIn.set(
      space,
      items.map((notice) => ({ ...notice, space, isNew: notice.id > newestAtFirst.get(space)! })),
    )
  }

  const inbox = useLoad(async () => {
    // The other teams take turns, so that many cost no more than one.
    const others = spaces.value.filter(({ id, kind }) => kind === 'team' && id !== teamId).map(({ id }) => id)
    const other = others[turn++ % others.length]
    const [alerts] = await Promise.all([
      api.get('/alerts', { params: { query: { state: 'open', limit: 500 } } }),
      read(teamId),
      teamId && read(),
      other && read(other).catch(() => unreadIn.delete(other)),
    ])
    return {
      unread: [...new Set([teamId, undefined, ...others])]
        .flatMap((space) => unreadIn.get(space) ?? [])
        .sort(newestFirst),
      isRinging: alerts.items.some(({ sound, status }) => sound && status === 'open'),
    }
  })
  useIntervalFn(() => inbox.isLoading || inbox.reload(), 4000)

  async function markRead({ id, space }: Notice) {
    await apiIn(space).post('/notifications/{id}/read', { params: { path: { id } } })
    await read(space).then(inbox.reload)
  }

  async function markAllRead() {
    for (const space of new Set(inbox.data?.unread.map(({ space }) => space))) {
      await apiIn(space).post('/notifications/read')
      await read(space)
    }
    await inbox.reload()
  }

  return Object.assign(inbox, { markRead, markAllRead })
})

export function newestFirst(one: Notice, other: Notice): number {
  return other.id.localeCompare(one.id)
}
