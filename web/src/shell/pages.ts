import { isAdmin } from '@/api/login'
import { router } from '@/router'

/** The pages that this user's menu lists, each section's in order. */
export function listedPages() {
  return router
    .getRoutes()
    .filter(({ meta }) => meta.order && (isAdmin.value || !meta.adminOnly))
    .sort((a, b) => a.meta.order! - b.meta.order!)
}
