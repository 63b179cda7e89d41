// Logging in at the OpenID Connect provider, which sends the browser back to the app's own address.
// A page that holds unsaved work does it in another window.

import { api } from '@/api'
import { parseJson, writeJson } from '@/api/json'
import { refusal } from '@/api/refusal'
import { say } from '@/language'
import { LOGGED_OUT } from '@/shell/session'

const KEPT_AS = 'lingshu.departure'
export const CHANNEL = 'lingshu.provider'

interface Departure {
  ticket: string
  /** Where the user was. A window that was opened only to log in has none. */
  page?: string
}

const query = new URLSearchParams(location.search)

/** This window is on its way to the provider, or has come back. */
export const isTravelling = query.has('provider') || (query.has('state') && (query.has('code') || query.has('error')))

export async function depart(page?: string, afresh = false): Promise<void> {
  const body = { afresh: afresh || !!localStorage.getItem(LOGGED_OUT) }
  const { url, ticket } = await api.post('/auth/oidc', { body })
  sessionStorage.setItem(KEPT_AS, writeJson({ ticket, page } satisfies Departure))
  location.assign(url)
}

export function departInWindow(afresh: boolean): void {
  window.open(`${location.pathname}?provider=${afresh ? 'afresh' : 'again'}`, CHANNEL, 'popup,width=520,height=680')
}

/** Gives true if this window has done its work, and should have closed. */
export async function travel(): Promise<boolean> {
  if (query.has('provider')) return depart(undefined, query.get('provider') === 'afresh').then(() => false)
  const { ticket, page } = parseJson(sessionStorage.getItem(KEPT_AS) ?? '{"ticket":""}') as Departure
  sessionStorage.removeItem(KEPT_AS)
  if (query.has('error')) {
    // Anyone can write this address, so no more than a code is shown.
    const code = /^\w{0,40}/.exec(query.get('error')!)![0]
    const message = say([`The provider did not log you in (${code}).`, `身份提供方未允许登录（${code}）。`])
    throw refusal({ field: '', message })
  }
  await api.post('/oidc-session', { body: { ticket, state: query.get('state')!, code: query.get('code')! } })
  localStorage.removeItem(LOGGED_OUT)
  if (page !== undefined) {
    location.replace(location.pathname + page)
    return false
  }
  new BroadcastChannel(CHANNEL).postMessage('done')
  window.close()
  return true
}
