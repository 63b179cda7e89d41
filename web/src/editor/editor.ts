// The state that the parts of the editor's page share. The document is the only thing edited; the rest derives from it.

import { computed, inject, provide, proxyRefs, shallowRef, toRef, watch, type InjectionKey } from 'vue'
import type { Problem } from '@/api/types'
import { readGraph } from '@/graph/model'
import { misshapenField } from '@/graph/shape'
import { stable } from '@/graph/values'
import { useTaskDraft } from './draft'
import { locate, type Finding } from './findings'
import { useHistory } from './history'
import { useYamlText } from './yamlText'

function createEditor(id?: string) {
  const draft = useTaskDraft(id)
  const history = useHistory(toRef(draft, 'document'))
  watch(() => draft.load.data, history.clear)
  // Undoing past a settled conflict would quietly take back the other person's changes too.
  watch([() => draft.conflict, () => draft.task], ([, task], [conflict, old]) => {
    if (conflict && task !== old) history.clear()
  })

  const view = shallowRef<'canvas' | 'yaml'>('canvas')
  const yaml = useYamlText(
    () => draft.document,
    () => view.value === 'yaml',
    (document) => history.type(document, ':yaml'),
  )

  const misshapen = computed(() => misshapenField(draft.document))
  const graph = computed(() => (misshapen.value ? undefined : readGraph(draft.document)))
  /** The key of a node or an edge. */
  const selected = shallowRef<string>()
  const node = computed(() => graph.value?.get(selected.value ?? ''))

  const findings = computed<Finding[]>((old) => {
    const found = (problems: Problem[], tone: Finding['tone']) =>
      problems.flatMap((problem) => locate(problem, draft.checked, graph.value) ?? []).map((at) => ({ ...at, tone }))
    return stable([...found(draft.problems, 'bad'), ...found(draft.warnings, 'warn')], old)
  })

  /** The field that the user last asked to be shown. */
  const sought = shallowRef<{ field: string }>()
  watch([selected, view], () => (sought.value = undefined), { flush: 'sync' })
  function show(field: string, key?: string) {
    if (!key || misshapen.value) view.value = 'yaml'
    else selected.value = key
    sought.value = { field }
  }

  const isUnsaved = computed(() => draft.isChanged || yaml.isPending || Boolean(yaml.fault))
  return proxyRefs({ draft, history, view, yaml, misshapen, graph, selected, node, findings, sought, show, isUnsaved })
}

export type Editor = ReturnType<typeof createEditor>
const EDITOR: InjectionKey<Editor> = Symbol('editor')

export function provideEditor(id?: string): Editor {
  const editor = createEditor(id)
  provide(EDITOR, editor)
  return editor
}

export const useEditor = () => inject(EDITOR)!
