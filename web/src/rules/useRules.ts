import { computed, reactive, shallowRef } from 'vue'
import { api, everything } from '@/api'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import { words } from '@/language/words'
import { moved, type Move } from './order'
import { termsOf, type Rule } from './rules'

const t = texts({
  remove: ['Delete this rule?', '删除这条规则？'],
  kept: ['It stays in the agent’s earlier versions.', '智能体的历史版本中仍会保留它。'],
})

/** Conditions come and go by themselves. */
export const REFRESH = { every: 15_000 }

/** An agent's rules and categories, and what the list does to them. `onChange` follows each change. */
export function useRules(id: string, onChange: () => void) {
  const { attempt, confirm } = useFeedback()
  const load = useLoad(
    () => everything((query) => api.get('/agents/{id}/rules', { params: { path: { id }, query } })),
    REFRESH,
  )
  const categories = useLoad(
    async () => (await api.get('/agents/{id}/rule-categories', { params: { path: { id } } })).items,
  )

  async function changed() {
    onChange()
    await Promise.all([load.reload(), categories.reload()])
  }

  // A change shows at once. Changes are sent in turn, and are laid over the list until it is loaded after the last.
  const foreseen = shallowRef<((rules: Rule[]) => Rule[])[]>([])
  let queue = Promise.resolve()

  function change(send: () => Promise<unknown>, foresee: (rules: Rule[]) => Rule[]) {
    const all = (foreseen.value = [...foreseen.value, foresee])
    queue = queue.then(async () => {
      await attempt(send)
      if (foreseen.value.at(-1) !== foresee) return
      await changed()
      foreseen.value = foreseen.value.filter((each) => !all.includes(each))
    })
  }

  const at = (rule: string) => ({ params: { path: { id, rule } } })
  const patched = (id: string, patch: Partial<Rule>) => (rules: Rule[]) =>
    rules.map((rule) => (rule.id === id ? { ...rule, ...patch } : rule))

  return reactive({
    load,
    categories,
    all: computed(() => foreseen.value.reduce((rules, foresee) => foresee(rules), load.data ?? [])),
    changed,

    move: (move: Move) =>
      change(
        () => api.post('/agents/{id}/rules/{rule}/move', { ...at(move.id), body: { before: move.before } }),
        (rules) => moved(rules, move),
      ),
    enable: (rule: Rule, enabled: boolean) =>
      change(
        // The listed terms may be older than someone else's edit.
        async () => {
          const now = await api.get('/agents/{id}/rules/{rule}', at(rule.id))
          await api.put('/agents/{id}/rules/{rule}', { ...at(rule.id), body: { ...termsOf(now), enabled } })
        },
        patched(rule.id, { enabled, state: enabled ? 'on' : 'off' }),
      ),
    verify: (rule: Rule) =>
      change(() => api.post('/agents/{id}/rules/{rule}/verify', at(rule.id)), patched(rule.id, { state: 'on' })),
    async remove({ id, text }: Rule) {
      if (!(await confirm(t.remove, `${text}\n\n${t.kept}`, words.delete))) return
      change(
        () => api.delete('/agents/{id}/rules/{rule}', at(id)),
        (rules) => rules.filter((rule) => rule.id !== id),
      )
    },
  })
}
