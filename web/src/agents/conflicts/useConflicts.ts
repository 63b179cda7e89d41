import { useNotification } from 'naive-ui'
import { computed, h, reactive, shallowRef } from 'vue'
import { api } from '@/api'
import { useAssistant, useAssistantState } from '@/assistant/useAssistant'
import { texts } from '@/language'
import ConflictList from './ConflictList.vue'
import { without, type Conflict, type Draft } from './conflicts'

const t = texts({
  late: ['It is saved, but the assistant sees conflicts', '已保存，但配置助手发现了可能的冲突'],
})

async function byCode(body: Draft): Promise<Conflict[]> {
  return (await api.post('/agents/conflicts', { body })).items
}

// Failures switch the assistant off. So checks that nobody asked for go one at a time, and stop when one fails.
let hasFailed = false
let lastFollowUp = Promise.resolve<Conflict[]>([])

async function byAssistant(body: Draft, signal?: AbortSignal): Promise<Conflict[]> {
  try {
    const { items } = await api.post('/assistant/conflicts', { body, signal })
    hasFailed = false
    return items.filter(({ by }) => by === 'assistant')
  } catch (error) {
    hasFailed ||= !signal?.aborted
    throw error
  }
}

/**
 * Checks a draft for conflicts. Mount `<ConflictsDialog :conflicts="…" />`, and save if `await settle()` is true.
 * With `removeSkills`, a fix that takes skills away can be applied from the dialog.
 */
export function useConflicts(draft: () => Draft, removeSkills?: (names: string[]) => void) {
  const [{ isReady }, notification] = [useAssistantState(), useNotification()]
  const asking = useAssistant((signal) => byAssistant(draft(), signal))
  const found = shallowRef<Conflict[]>([])
  const fixed = shallowRef<Conflict[]>([])
  const question = shallowRef<{ isSaving: boolean; answer(goesOn: boolean): void }>()
  let hasSeenAssistant = false
  /** A save that is then refused, as for a wrong password, does not ask about these again. */
  let allowed: Conflict[] = []

  async function show(conflicts: Conflict[], isSaving: boolean): Promise<boolean> {
    ;[found.value, fixed.value] = [conflicts, []]
    if (isReady.value && !(isSaving && hasFailed)) void asking.ask()
    const goesOn = await new Promise<boolean>((answer) => (question.value = { isSaving, answer }))
    hasSeenAssistant = !!asking.answer
    question.value = undefined
    asking.drop()
    return goesOn
  }

  /** Asks only about what the draft brings in. One that cannot be checked goes on, since saving it says why. */
  async function settle(): Promise<boolean> {
    hasSeenAssistant = false
    const { agent } = draft()
    const conflicts = await Promise.all([byCode(draft()), agent ? byCode({ agent }) : []]).then(
      ([now, before]) => without(now, before),
      (): Conflict[] => [],
    )
    const goesOn = !without(conflicts, allowed).length || (await show(conflicts, true))
    allowed = goesOn ? without(conflicts, fixed.value) : []
    return goesOn
  }

  /** After saving, so that the model never holds a save up. Its failure is no news to someone who did not ask. */
  async function followUp(agent: string, about: Draft = {}): Promise<void> {
    if (hasSeenAssistant || !isReady.value) return
    const check = () => (hasFailed ? [] : byAssistant({ agent, ...about }).catch(() => []))
    const conflicts = await (lastFollowUp = lastFollowUp.then(check))
    if (conflicts.length) notification.warning({ title: t.late, content: () => h(ConflictList, { conflicts }) })
  }

  function fix(conflict: Conflict) {
    removeSkills?.(conflict.remove_skills)
    fixed.value = [...fixed.value, conflict]
  }

  return reactive({
    settle,
    followUp,
    /** Shows all conflicts, old or new, with no saving. */
    review: async () => show(await byCode(draft()), false),
    question,
    asking,
    all: computed(() => [...found.value, ...(asking.answer ?? [])]),
    fixed,
    fix: removeSkills && fix,
  })
}

export type Conflicts = ReturnType<typeof useConflicts>
