// The page that a notification leads to. One about a team or a template has only its name, as its subject.

import { api } from '@/api'
import { spaces } from '@/api/space'
import { listingPath, plazaPath } from '@/plaza/links'
import { refreshSpaces } from '@/shell/spaces'
import type { Notice } from './notifications'

function onlyOne<T extends { name: string }>(things: T[], name: string): T | undefined {
  const named = things.filter((thing) => thing.name === name)
  return named.length === 1 ? named[0] : undefined
}

async function teamPage({ subject }: Notice): Promise<string> {
  await refreshSpaces()
  const team = onlyOne(
    spaces.value.filter(({ kind }) => kind === 'team'),
    subject,
  )
  return team ? `/teams/${team.id}` : '/teams'
}

async function templatePage({ subject, space }: Notice): Promise<string> {
  const { items } = await api.get('/templates', { params: { query: { q: subject, team: space } } })
  const listing = onlyOne(items, subject)
  return listing ? listingPath(listing) : space ? `/teams/${space}` : plazaPath('task')
}

/** That of a run or a task is in the notification's own space. */
export async function pageOf(notice: Notice): Promise<string> {
  const { kind, task, run } = notice
  if (run) return `/runs/${run}`
  if (task) return kind === 'message' ? `/tasks/${task}` : `/tasks/${task}?tab=slots`
  switch (kind) {
    case 'invitation':
      return '/teams'
    case 'release':
      return '/releases'
    case 'team':
      return teamPage(notice)
    case 'message':
      return templatePage(notice)
    default:
      return '/configuration/settings'
  }
}
