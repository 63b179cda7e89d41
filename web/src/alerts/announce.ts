// New notifications pop up in the page and, where the browser allows it, on the desktop.

import { useNotification } from 'naive-ui'
import { h, ref, watch } from 'vue'
import { api } from '@/api'
import { router } from '@/router'
import { say } from '@/language'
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
  await router.push(present(notice).to)
  await api.post('/notifications/{id}/read', { params: { path: { id: notice.id } } })
  await useInbox().reload()
}

export function announceNewNotices(): void {
  const [inbox, popups] = [useInbox(), useNotification()]
  const shown = new Map<string, { destroy(): void }>()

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
    (unread = [], before) => {
      for (const [id, popup] of shown) {
        if (!unread.some((notice) => notice.id === id)) popup.destroy()
      }
      const newestBefore = before?.[0]?.id ?? ''
      const fresh = before ? unread.filter(({ id }) => id > newestBefore && !shown.has(id)) : []
      fresh.slice(0, MOST_AT_ONCE).reverse().forEach(announce)
    },
  )
}
