import { computed } from 'vue'
import { useRoute } from 'vue-router'
import { teamId } from '@/api/space'
import type { Schemas } from '@/api/types'
import { texts, type Pair } from '@/language'

export type MemoryItem = Schemas['MemoryItem']
export type MemoryKind = Schemas['MemoryKind']

/** Whether the page shows what the agent remembers in a team's tasks, as the query of each request. */
export function useWhose() {
  const route = useRoute()
  return computed(() => ({ shared: !!teamId && route.query.shared === 'true' }))
}

export const kindNames = texts({
  fact: ['Long-term memory', '长期记忆'],
  profile: ['Your profile', '用户画像'],
  note: ['Daily notes', '每日记录'],
  earlier: ['Earlier version', '整理前的版本'],
} satisfies Record<MemoryKind, Pair>)

export const memoryWords = texts({
  forget: ['Forget', '忘记'],
  forgotten: ['Forgotten', '已忘记'],
  reach: [
    'This cannot be undone. The conversations and runs in which it was said stay as they are.',
    '此操作无法撤销。提到过这些内容的对话和执行记录不受影响。',
  ],
})
