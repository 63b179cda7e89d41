import { useRouter } from 'vue-router'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'
import { listingPath } from '../links'
import type { Listing } from '../plaza'

const t = texts({ published: ['Published', '已发布'] })

/** Says so, and shows the listing as others will see it. */
export function usePublished() {
  const [router, { success }] = [useRouter(), useFeedback()]
  return async (listing: Listing) => {
    success(t.published)
    await router.push(listingPath(listing))
  }
}
