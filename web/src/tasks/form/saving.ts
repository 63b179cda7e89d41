// The form's ways of saving, and where each leads.

import { until } from '@vueuse/core'
import { computed, nextTick, ref, shallowRef } from 'vue'
import { useRouter } from 'vue-router'
import { ApiError } from '@/api/error'
import type { Task } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import type { TaskDraft } from '@/editor/draft'
import { texts } from '@/language'
import { words } from '@/language/words'
import { actions } from '../actions'

type Intent = 'draft' | 'save' | 'start' | 'arrange'

const NEEDED_BY_A_DRAFT = ['', 'name', 'category']

const t = texts({
  draft: ['Saved as a draft', '已存为草稿'],
  started: ['Saved and started', '已保存并启动'],
  stopped: ['Saved. It will not run by itself until you start it.', '已保存，启动后才会自动执行'],
})

function outcomeOf({ state, triggers }: Task): string {
  return state === 'draft' ? t.draft : state === 'stopped' && triggers?.length ? t.stopped : words.saved
}

export function useSaving(draft: TaskDraft, showFault: () => void) {
  const router = useRouter()
  const { attempt, success } = useFeedback()
  const busyWith = ref<Intent>()
  const refused = ref<'draft' | 'task'>()
  /** The task whose new webhook secret is on show. */
  const secretOf = shallowRef<Task>()
  /** It outlasts the save, which a conflict may put off. */
  let intent: Intent = 'save'

  async function finish(task: Task) {
    if (intent === 'start') await attempt(() => actions.start(task), t.started)
    else success(outcomeOf(task))
    if (task.webhook?.secret) {
      secretOf.value = task
      await until(secretOf).toBeUndefined()
    }
    const next =
      intent === 'arrange' ? `/tasks/${task.id}/arrange` : intent === 'draft' ? '/tasks' : `/tasks/${task.id}`
    await (intent === 'arrange' ? router.replace(next) : router.push(next))
  }

  /** A refusal that the fields or the conflict dialog explain needs no message besides. */
  async function explain(error: unknown, isDraft: boolean) {
    if (draft.conflict) return
    if (!(error instanceof ApiError && error.problems.length)) throw error
    refused.value = isDraft ? 'draft' : 'task'
    await nextTick(showFault)
  }

  async function save(wanted: Intent) {
    if (busyWith.value) return
    const { task, isChanged } = draft
    if (wanted === 'arrange' && !isChanged) return router.push(`/tasks/${task?.id ?? 'new'}/arrange`)
    busyWith.value = intent = wanted
    const isDraft = wanted === 'draft' || (wanted === 'arrange' && (!task || task.state === 'draft'))
    await attempt(() => draft.save({ draft: isDraft }).then(finish, (error: unknown) => explain(error, isDraft)))
    busyWith.value = undefined
  }

  const problems = computed(() => {
    if (refused.value === 'draft') return draft.problems.filter(({ field }) => NEEDED_BY_A_DRAFT.includes(field))
    return refused.value ? draft.problems : []
  })
  return { busyWith, problems, secretOf, save, finish, secretSeen: () => (secretOf.value = undefined) }
}
