import type { Task } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'
import { words } from '@/language/words'

const MOST_NAMED = 5

const t = texts({
  one: (name: string) => [`Delete “${name}”?`, `删除“${name}”？`],
  several: (count: number) => [`Delete ${count} tasks?`, `删除 ${count} 个任务？`],
  named: (names: string[], others: number) => [
    `${names.map((name) => `“${name}”`).join(', ')}${others ? ` and ${others} more` : ''}. `,
    `${names.map((name) => `“${name}”`).join('、')}${others ? `及另外 ${others} 个任务` : ''}。`,
  ],
  loss: [
    'Runs under way are cancelled and all history is removed. This cannot be undone.',
    '正在进行的执行会被取消，历史记录将一并删除，且无法恢复。',
  ],
})

export function useConfirmDeleting() {
  const { confirm } = useFeedback()
  return (tasks: Task[]) => {
    const names = tasks.slice(0, MOST_NAMED).map(({ name = '' }) => name)
    if (tasks.length === 1) return confirm(t.one(names.join()), t.loss, words.delete)
    return confirm(t.several(tasks.length), t.named(names, tasks.length - names.length) + t.loss, words.delete)
  }
}
