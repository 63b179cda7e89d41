import type { Schemas } from '@/api/types'

type Kind = Schemas['ListingKind']

/** Outside agents stand with the others, in the plaza and once they are in use. */
const partOf = (kind: Kind) => (kind === 'task' ? 'tasks' : 'agents')

export const plazaPath = (kind: Kind) => `/plaza/${partOf(kind)}`
export const listingPath = ({ kind, id }: { kind: Kind; id: string }) => `${plazaPath(kind)}/${id}`

/** The page of what was imported. It opens with the slots to fill, if there are any. */
export const importedPath = (kind: Kind, id: string) => `/${partOf(kind)}/${id}?imported=1`
