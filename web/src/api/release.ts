import { ref } from 'vue'
import { ApiError } from './error'

/** Grows with each request that is refused until an admin releases it. The frame then explains. */
export const releasesAsked = ref(0)

export function needsRelease(error: unknown): boolean {
  return error instanceof ApiError && error.code === 'needs_release'
}
