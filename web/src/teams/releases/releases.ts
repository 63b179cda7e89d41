import { apiIn, everything } from '@/api'
import { spaces } from '@/api/space'
import type { Schemas } from '@/api/types'

export type Release = Schemas['Release']

/** A server's admin finds those of other people's private spaces in their own. */
function spacesWithReleases(): string[] {
  return spaces.value.filter(({ kind, level }) => level || kind === 'private').map(({ id }) => id)
}

async function gather(team: string | undefined, read: (space: string) => Promise<Release[]>): Promise<Release[]> {
  const found = await Promise.all((team ? [team] : spacesWithReleases()).map(read))
  return found.flat().sort((a, b) => b.id.localeCompare(a.id))
}

/** Of one team, or of all the user's spaces. */
export function pendingReleases(team?: string): Promise<Release[]> {
  return gather(team, (space) =>
    everything((paging) => apiIn(space).get('/releases', { params: { query: { ...paging, pending: true } } })),
  )
}

/** All that wait, and then the latest of the rest. */
export async function readReleases(team?: string): Promise<Release[]> {
  const [pending, latest] = await Promise.all([
    pendingReleases(team),
    gather(team, async (space) => (await apiIn(space).get('/releases')).items),
  ])
  return [...pending, ...latest.filter(({ id }) => !pending.some((one) => one.id === id))]
}
