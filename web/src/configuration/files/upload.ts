import { apiUrl } from '@/api'
import { ApiError } from '@/api/error'
import { loginRenewed, sessionHeaders } from '@/api/login'

interface Options {
  overwrite: boolean
  signal: AbortSignal
  onProgress(fraction: number): void
}

/** `fetch` cannot tell how much has been sent. */
function send(file: Blob, path: string, { overwrite, signal, onProgress }: Options) {
  signal.throwIfAborted()
  return new Promise<XMLHttpRequest>((resolve) => {
    const request = new XMLHttpRequest()
    request.open('PUT', apiUrl('/files/content', { path, overwrite: String(overwrite) }))
    for (const [name, value] of Object.entries(sessionHeaders())) request.setRequestHeader(name, value)
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total)
    request.onloadend = () => resolve(request)
    signal.addEventListener('abort', () => request.abort())
    request.send(file)
  })
}

/** Like any other request, it waits out an expired login and throws an `ApiError`. */
export async function upload(file: Blob, path: string, options: Options): Promise<void> {
  for (;;) {
    const request = await send(file, path, options)
    if (request.status >= 200 && request.status < 300) return
    if (request.status !== 401)
      throw ApiError.of(request.status, request.getResponseHeader('content-type'), request.responseText)
    await loginRenewed()
  }
}
