import { api } from '@/api'
import { isExpired, user } from '@/api/login'

export async function logIn(username: string, password: string): Promise<void> {
  user.value = await api.post('/session', { body: { username, password } })
  isExpired.value = false
}

/** Loading the page afresh leaves nothing of this user in memory. */
export async function logOut(): Promise<void> {
  if (!isExpired.value) await api.delete('/session')
  location.replace(location.pathname)
}
