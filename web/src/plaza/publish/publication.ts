import { api } from '@/api'
import type { Schemas } from '@/api/types'
import type { Owned } from '../import/origin'
import { at } from '../plaza'

export type Card = Schemas['ListingCard']
export type Publication = Schemas['Publication']
export type Preview = Schemas['PublicationPreview']

/** Where it goes: into a team or else the plaza, and as a new listing or the next version of one. */
export type Placement = Pick<Publication, 'team' | 'replaces' | 'keep_old' | 'note'>

/** What its author has said is to be taken out, kept or explained. */
export type Redaction = Required<Pick<Publication, 'remove' | 'keep' | 'about'>> & Pick<Publication, 'forget_removed'>

export function cardOf({
  name = '',
  description = '',
  category = '',
  tags = [],
  contributor = '',
}: Partial<Card>): Card {
  return { name, description, category, tags: [...tags], contributor }
}

export const preview = ({ kind, id }: Owned, body: Publication) =>
  api.post(`/${kind}s/{id}/publish/preview`, { ...at(id), body })

export const publish = ({ kind, id }: Owned, body: Publication) =>
  api.post(`/${kind}s/{id}/publish`, { ...at(id), body })
