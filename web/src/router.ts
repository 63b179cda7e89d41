// Each area has a `routes.ts`, and the navigation is made from those. Addresses follow a `#`, so that the app works
// under any path with nothing to configure.

import { createRouter, createWebHashHistory, type RouteRecordRaw } from 'vue-router'
import type { TeamRole } from '@/api/space'
import type { Pair } from '@/language'

export type Section = 'workbench' | 'tasks' | 'agents' | 'plazas' | 'teams' | 'tools' | 'configuration' | 'audit'

declare module 'vue-router' {
  interface RouteMeta {
    title: Pair
    section?: Section
    /** Its place in its section's menu; without one it is not listed. */
    order?: number
    /** For the server's admins. */
    adminOnly?: boolean
    /** Auditors see these pages, and no others. */
    forAuditors?: boolean
    /** The least role in the space that it takes. */
    needs?: TeamRole
  }
}

const areas = import.meta.glob<RouteRecordRaw[]>('./*/routes.ts', { eager: true, import: 'routes' })

export const router = createRouter({ history: createWebHashHistory(), routes: Object.values(areas).flat() })
