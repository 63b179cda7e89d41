import { onScopeDispose, reactive, watch } from 'vue'
import { api, everything } from '@/api'
import { canEdit } from '@/api/space'
import type { Schemas } from '@/api/types'
import { useLoad } from '@/common/load'
import { testSaved } from '@/configuration/connections/trial'

export type Host = Schemas['SshHost']

const FRESH_MS = 60_000

/** Credentials that were refused are not tried again unasked, since a host may lock the account. */
function needsCheck({ logins, terminals, last_login: last }: Host): boolean {
  if (!last) return true
  return !logins && !terminals && last.code !== 'bad_credentials' && Date.now() - Date.parse(last.at) > FRESH_MS
}

/** The space's hosts. Those with no recent news are tried once, in turn. */
export function useHosts() {
  const hosts = useLoad(() => everything((query) => api.get('/hosts', { params: { query } })), { every: 3000 })
  const checking = reactive(new Set<string>())
  const seen = new Set<string>()
  let queue = Promise.resolve()
  let isGone = false

  async function check(id: string) {
    checking.add(id)
    try {
      await testSaved(id)
      await hosts.reload()
    } finally {
      checking.delete(id)
    }
  }

  watch(
    () => hosts.data,
    (all) => {
      for (const host of all?.filter(({ id }) => !seen.has(id)) ?? []) {
        seen.add(host.id)
        if (canEdit.value && needsCheck(host))
          queue = queue.then(() => (isGone ? undefined : check(host.id).catch(() => {})))
      }
    },
  )
  onScopeDispose(() => (isGone = true))
  return { hosts, checking, check }
}
