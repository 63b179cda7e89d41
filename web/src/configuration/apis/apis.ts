import { ApiError } from '@/api/error'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'

export type Api = Schemas['ImportedApi']

const t = texts({
  inUse: ['Tasks use skills that would vanish', '有任务用到了即将消失的技能'],
  fail: ['Those steps will fail until you change them.', '在修改之前，这些步骤将会失败。'],
  more: (count: number) => [`And ${count} more.`, `另有 ${count} 个任务。`],
  insist: ['Go on anyway', '仍然继续'],
})

const MOST_NAMED = 8

/** Makes a change, and asks first if it would take skills from under tasks. False if the answer was no. */
export function useInsisting() {
  const { confirm } = useFeedback()
  return async (change: (query: { force: boolean }) => Promise<unknown>): Promise<boolean> => {
    try {
      await change({ force: false })
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== 'in_use') throw error
      const lines = error.problems.slice(0, MOST_NAMED).map(({ message }) => describeFailure(message))
      if (error.problems.length > MOST_NAMED) lines.push(t.more(error.problems.length - MOST_NAMED))
      if (!(await confirm(t.inUse, [...lines, '', t.fail].join('\n'), t.insist))) return false
      await change({ force: true })
    }
    return true
  }
}
