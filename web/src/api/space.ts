// The space that this tab works in. It is named in the page's address, before the `#`, so every link keeps it.
// Switching loads the page afresh, which leaves nothing of one space in memory for the next.

import { computed, shallowRef } from 'vue'
import type { Schemas } from './types'

export type Space = Schemas['Space']
export type TeamRole = Schemas['TeamRole']

/** There is none in the user's private space. */
export const teamId = new URLSearchParams(globalThis.location?.search).get('space') || undefined

/** Those that the user can enter. The frame keeps them up to date. */
export const spaces = shallowRef<Space[]>([])
export const space = computed(() => spaces.value.find(({ id, kind }) => (teamId ? id === teamId : kind === 'private')))

/** Files then come only from the server, which asks for a release. The page makes none of what it shows. */
export const hasLevel = computed(() => !!space.value?.level)

const ROLES: TeamRole[] = ['viewer', 'editor', 'admin']

export function isAtLeast(role: TeamRole | undefined, needed: TeamRole): boolean {
  return !!role && ROLES.indexOf(role) >= ROLES.indexOf(needed)
}

/** In this tab's space. People are admins of their own. */
export function hasRole(needed: TeamRole): boolean {
  return !teamId || isAtLeast(space.value?.role, needed)
}

export const canEdit = computed(() => hasRole('editor'))
export const canManage = computed(() => hasRole('admin'))

/** What is critical is changed by admins alone. */
export function roleToChange(thing?: { critical?: boolean }): TeamRole {
  return thing?.critical ? 'admin' : 'editor'
}

export function canChange(thing?: { critical?: boolean }): boolean {
  return hasRole(roleToChange(thing))
}

/** The address of a page in any space. With no id, or that of the private space, it is in the private space. */
export function hrefIn(id: string | null | undefined, path = '/'): string {
  const isHome = !id || spaces.value.some((one) => one.id === id && one.kind === 'private')
  return `${location.pathname}${isHome ? '' : `?space=${encodeURIComponent(id)}`}#${path}`
}

/** The browser asks first if there is unsaved work. */
export function goTo(id: string | null | undefined, path = '/'): void {
  location.assign(hrefIn(id, path))
}
