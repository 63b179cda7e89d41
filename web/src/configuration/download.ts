import { api, apiUrl } from '@/api'

/** The browser streams it to disk. It would not say that the login has expired, so that is found out first. */
export async function downloadFromServer(path: string, query?: Record<string, string>): Promise<void> {
  await api.get('/auth/me')
  Object.assign(document.createElement('a'), { href: apiUrl(path, query), download: '' }).click()
}
