import { api, apiUrl, send } from '@/api'
import { hasLevel } from '@/api/space'
import { download } from '@/common/download'

/**
 * The browser streams it to disk. It would not say that the login has expired, so that is found out first. Nor would it
 * say that a release is needed, so from a space with a level the page fetches the file.
 */
export async function downloadFromServer(path: string, query?: Record<string, string>): Promise<void> {
  const href = apiUrl(path, query)
  if (hasLevel.value) return fetchAndSave(href)
  await api.get('/auth/me')
  Object.assign(document.createElement('a'), { href, download: '' }).click()
}

export async function fetchAndSave(href: string): Promise<void> {
  const response = await send(new Request(href))
  const name = /filename\*=UTF-8''(.*)/.exec(response.headers.get('content-disposition') ?? '')?.[1]
  download(decodeURIComponent(name ?? 'download'), await response.blob(), 'application/octet-stream')
}
