// New notifications pop up in the page and, where the browser allows it, on the desktop.

import { useNotification } from 'naive-ui'
import { h, ref, watch } from 'vue'
import { goTo, teamId } from '@/api/space'
import { router } from '@/router'
import { say } from '@/language'
import { pageOf } from './destination'
import { useInbox } from './inbox'
import { present, type Notice } from './notifications'
import { approvalsOnScreen } from './onScreen'

const MOST_AT_ONCE = 4

/** Browsers offer desktop notifications only on HTTPS and localhost. */
export const desktop = ref<NotificationPermission | 'unavailable'>(
  isSecureContext && 'Notification' in window ? Notification.permission : 'unavailable',
)

export async function askForDesktop(): Promise<void> {
  desktop.value = await Notification.requestPermission()
}

export async function openNotice(notice: Notice): Promise<void> {
  const page = await pageOf(notice)
  // Only runs and tasks belong to one space.
  const isElsewhere = notice.space !== teamId && !!(notice.run ?? notice.task)
  if (!isElsewhere) await router.push(page)
  await useInbox().markRead(notice)
  if (isElsewhere) goTo(notice.space, page)
}

export function announceNewNotices(): void {
  const [inbox, popups] = [useInbox(), useNotification()]
  const shown = new Map<string, { destroy(): void }>()
  const known = new Set<string>()

  function announce(notice: Notice) {
    const { tone, title, body } = present(notice)
    const open = () => void openNotice(notice)
    const popup =
      !approvalsOnScreen.has(notice.id) &&
      popups.create({
        type: tone === 'bad' ? 'error' : tone === 'good' ? 'success' : tone === 'warn' ? 'warning' : 'info',
        title,
        content: body.slice(0, 400),
        duration: tone === 'good' ? 8000 : 20_000,
        keepAliveOnHover: true,
        action: () => h('button', { class: 'plain link', onClick: open }, say(['View', '查看'])),
      })
    if (popup) shown.set(notice.id, popup)
    if (desktop.value === 'granted' && !document.hasFocus()) {
      // The tag makes several tabs show it once.
      const note = new Notification(title, { body, tag: notice.id, icon: 'icon-512.png' })
      note.onclick = () => (window.focus(), open())
    }
  }

  watch(
    () => inbox.data?.unread,
    (unread = []) => {
      for (const [id, popup] of shown) {
        if (!unread.some((notice) => notice.id === id)) popup.destroy()
      }
      const fresh = unread.filter(({ id, isNew }) => isNew && !known.has(id))
      fresh.forEach(({ id }) => known.add(id))
      fresh.slice(0, MOST_AT_ONCE).reverse().forEach(announce)
    },
  )
}
