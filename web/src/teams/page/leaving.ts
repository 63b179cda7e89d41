import { useRouter } from 'vue-router'
import { teamId } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import { goHome, refreshSpaces } from '@/shell/spaces'

/** Goes from the page of a team that the user can no longer enter to their list, and says why once. */
export function useLeaving(team: string) {
  const [router, { warn }] = [useRouter(), useFeedback()]
  let hasLeft = false
  return (notice: string) => {
    if (hasLeft) return
    hasLeft = true
    if (team === teamId) return goHome(notice, '/teams')
    warn(notice)
    void Promise.allSettled([refreshSpaces(), router.replace('/teams')])
  }
}
