// Keeps the list of spaces true, and takes the user home when this tab's team is no longer among them.

import { useDocumentVisibility, useIntervalFn } from '@vueuse/core'
import { watch } from 'vue'
import { apiIn } from '@/api'
import { isAuditor } from '@/api/login'
import { hrefIn, space, spaces, teamId } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import { useLoad, type Load } from '@/common/load'
import { texts } from '@/language'

const LOST = 'lingshu.lost'

const t = texts({
  lost: (name: string) => [
    `You no longer have access to “${name}”, so you are back in your own space.`,
    `你已无权访问“${name}”，已回到个人空间。`,
  ],
  shut: [
    'That link is to a team that you are not in, so you are in your own space.',
    '该链接指向你未加入的团队，已回到个人空间。',
  ],
})

let isLeaving = false

/** `notice` is shown there. */
export function goHome(notice?: string, path = '/'): void {
  if (isLeaving) return
  isLeaving = true
  if (notice) sessionStorage.setItem(LOST, notice)
  location.replace(hrefIn(undefined, path))
}

export async function refreshSpaces(): Promise<void> {
  const { items } = isAuditor.value ? { items: [] } : await apiIn(undefined).get('/spaces')
  if (!teamId || items.some(({ id }) => id === teamId)) spaces.value = items
  else goHome(isAuditor.value ? undefined : space.value ? t.lost(space.value.name) : t.shut)
}

export function useSpaces(): Load<void> {
  const notice = sessionStorage.getItem(LOST)
  sessionStorage.removeItem(LOST)
  if (notice) useFeedback().warn(notice)

  // A hidden tab is checked too, so that a team's pages are not left open in it.
  const load = useLoad(refreshSpaces)
  if (teamId) useIntervalFn(() => load.isLoading || load.reload(), 4000)
  watch(useDocumentVisibility(), (now) => now === 'visible' && load.reload())
  return load
}
