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

async function byAssistant(body: Draft, signal?: AbortSignal): Promise<Conflict[]> {
  return (await api.post('/assistant/conflicts', { body, signal })).items.filter(({ by }) => by === 'assistant')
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

  async function show(conflicts: Conflict[], isSaving: boolean): Promise<boolean> {
    ;[found.value, fixed.value] = [conflicts, []]
    if (isReady.value) void asking.ask()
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
      () => [],
    )
    return !conflicts.length || show(conflicts, true)
  }

  /** After saving, so that the model never holds a save up. Its failure is no news to someone who did not ask. */
  async function followUp(agent: string, about: Draft = {}): Promise<void> {
    if (hasSeenAssistant || !isReady.value) return
    const conflicts = await byAssistant({ agent, ...about }).catch(() => [])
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
