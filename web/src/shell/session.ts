import { shallowRef } from 'vue'
import { api } from '@/api'
import { isExpired, user } from '@/api/login'
import type { Schemas } from '@/api/types'

/** What the server last said of how people log in, and of this login's time. */
export const visit = shallowRef<Schemas['Visit']>()

/** Set by logging out, so that the provider then asks who is there rather than remembering. */
export const LOGGED_OUT = 'lingshu.loggedOut'

export async function logIn(username: string, password: string, more: Partial<Schemas['Login']> = {}): Promise<void> {
  user.value = await api.post('/session', { body: { ...more, username, password } })
  isExpired.value = false
}

/** Loading the page afresh leaves nothing of this user in memory. */
export async function logOut(): Promise<void> {
  if (!isExpired.value) await api.delete('/session')
  localStorage.setItem(LOGGED_OUT, 'yes')
  location.replace(location.pathname)
}
