import type { RouteMeta } from 'vue-router'
import { isAdmin, isAuditor } from '@/api/login'
import { hasRole } from '@/api/space'
import { router } from '@/router'

export function mayOpen({ adminOnly, forAuditors, needs }: RouteMeta): boolean {
  return isAuditor.value ? !!forAuditors : (isAdmin.value || !adminOnly) && hasRole(needs ?? 'viewer')
}

/** The pages that this user's menu lists, each section's in order. */
export function listedPages() {
  return router
    .getRoutes()
    .filter(({ meta }) => meta.order && mayOpen(meta))
    .sort((a, b) => a.meta.order! - b.meta.order!)
}
