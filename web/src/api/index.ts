// The typed API. A call gives its answer or throws an `ApiError`.

import createClient, { type MaybeOptionalInit } from 'openapi-fetch'
import type { PathsWithMethod, RequiredKeysOf, SuccessResponseJSON } from 'openapi-typescript-helpers'
import { ApiError } from './error'
import { parseJson, writeJson } from './json'
import { loginRenewed, sessionHeaders } from './login'
import type { paths } from './openapi'
import { needsRelease, releasesAsked } from './release'
import { teamId } from './space'
import type { List } from './types'

type Method = 'get' | 'post' | 'put' | 'patch' | 'delete'
type Options<Init> = RequiredKeysOf<Init> extends never ? [Init?] : [Init]

/** An address that names no space. It keeps whatever path a proxy has put the app under. */
export function apiAddress(path = ''): string {
  return new URL(`api/v1${path}`, document.baseURI).href
}

/** For links, uploads and event streams. It is in this tab's space, unless `query` names another. */
export function apiUrl(path: string, query: Record<string, string> = {}): string {
  const url = new URL(apiAddress(path))
  url.search = new URLSearchParams({ ...(teamId && { space: teamId }), ...query }).toString()
  return url.href
}

/** When the login has expired the request waits for the user to log in again, so nothing typed is lost. */
export async function send(request: Request): Promise<Response> {
  for (;;) {
    const response = await fetch(request.clone(), { headers: sessionHeaders() }).catch((cause: unknown) => {
      throw request.signal.aborted ? cause : new ApiError(0)
    })
    if (response.ok) return response
    const error = ApiError.of(response.status, response.headers.get('content-type'), await response.text())
    if (needsRelease(error)) releasesAsked.value++
    if (error.status !== 401 || error.code === 'bad_login') throw error
    await loginRenewed()
  }
}

const client = createClient<paths>({ fetch: send, bodySerializer: (body) => writeJson(body) })

function method<M extends Method>(verb: M, space: string | undefined) {
  return async <P extends PathsWithMethod<paths, M>>(path: P, ...[init]: Options<MaybeOptionalInit<paths[P], M>>) => {
    const request = client.request as (verb: M, path: P, init: object) => Promise<{ data?: string }>
    const asked = (init as { params?: { query?: { space?: string } } } | undefined)?.params
    const params = { ...asked, query: { ...asked?.query, space: asked?.query?.space ?? space } }
    const { data } = await request(verb, path, { ...init, params, baseUrl: apiAddress(), parseAs: 'text' })
    return (data ? parseJson(data) : undefined) as SuccessResponseJSON<paths[P][M] & Record<string, unknown>>
  }
}

/** The API in any space. With no id, that is the user's private one. */
export function apiIn(space: string | undefined) {
  return {
    get: method('get', space),
    post: method('post', space),
    put: method('put', space),
    patch: method('patch', space),
    delete: method('delete', space),
  }
}

/** In this tab's space. */
export const api = apiIn(teamId)

export interface Paging {
  limit?: number
  cursor?: string
}

/** Every item of a list that is known to be short. */
export async function everything<T>(page: (paging: Paging) => Promise<List<T>>): Promise<T[]> {
  const items: T[] = []
  let cursor: string | undefined
  do {
    const list = await page({ limit: 500, cursor })
    items.push(...list.items)
    cursor = list.next ?? undefined
  } while (cursor)
  return items
}
