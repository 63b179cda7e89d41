import { api, apiUrl } from '@/api'
import { ApiError } from '@/api/error'
import { loginRenewed, sessionHeaders } from '@/api/login'
import { texts } from '@/language'

const MOST_BYTES = 2 ** 30
const t = texts({ tooLarge: ['A file can be at most 1 GB.', '单个文件不能超过 1 GB。'] })

export interface Watching {
  signal: AbortSignal
  onProgress(fraction: number): void
}

/** `fetch` cannot tell how much has been sent. */
function send(method: string, url: string, body: Blob | FormData, { signal, onProgress }: Watching) {
  signal.throwIfAborted()
  return new Promise<XMLHttpRequest>((resolve) => {
    const request = new XMLHttpRequest()
    request.open(method, url)
    for (const [name, value] of Object.entries(sessionHeaders())) request.setRequestHeader(name, value)
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total)
    request.onloadend = () => resolve(request)
    signal.addEventListener('abort', () => request.abort())
    request.send(body)
  })
}

/**
 * A refusal that comes while a large file is still being sent is lost with the connection. So a small request goes
 * first, to meet an expired login or a file of that name.
 */
async function checkAhead(file: Blob, path: string, overwrite: boolean): Promise<void> {
  if (file.size > MOST_BYTES) throw new ApiError(413, 'too_large', t.tooLarge)
  const existing = await api.get('/files/preview', { params: { query: { path } } }).catch(() => undefined)
  if (existing && !overwrite) throw new ApiError(409, 'file_exists')
}

/** Like any other request, it waits out an expired login and throws an `ApiError`. */
export async function transmit(method: string, url: string, body: Blob | FormData, watching: Watching): Promise<void> {
  for (;;) {
    const request = await send(method, url, body, watching)
    if (request.status >= 200 && request.status < 300) return
    if (request.status !== 401)
      throw ApiError.of(request.status, request.getResponseHeader('content-type'), request.responseText)
    await loginRenewed()
  }
}

export async function upload(file: Blob, path: string, options: Watching & { overwrite: boolean }): Promise<void> {
  await checkAhead(file, path, options.overwrite)
  await transmit('PUT', apiUrl('/files/content', { path, overwrite: String(options.overwrite) }), file, options)
}
