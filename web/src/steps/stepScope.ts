import { computed } from 'vue'
import { api } from '@/api'
import type { StepDocument, TaskDocument } from '@/api/types'
import { formatClock, formatDate } from '@/common/format'
import { useLoad } from '@/common/load'
import type { Values } from '@/schema/fields'
import { earlierSteps } from './earlier'
import { useSamples, type Sample } from './samples'
import { declaredState } from './state'
import { useTrials } from './trials'
import { evaluate, shift, withRows } from './values/evaluate'
import type { Scope } from './values/scope'
import { onlyLists, valueTree } from './values/tree'

function slotOf(now: number): Values {
  const date = formatDate(now)
  return { date, time: `${date}T${formatClock(now)}`, yesterday: shift(date, '-1 day'), tomorrow: shift(date, '1 day') }
}

function seen(sample?: Sample): Sample | undefined {
  return sample && { ...sample, output: withRows(sample.output) }
}

/** Gathers the samples of all that a step can see. */
export function useStepScope(
  document: () => TaskDocument,
  step: () => StepDocument,
  taskId: () => string | undefined,
): Scope {
  const earlier = computed(() => earlierSteps(document(), step().id))
  const samples = useSamples(document, taskId, () => earlier.value)

  const remembered = useLoad(async () => {
    const id = taskId()
    const { items = [] } = id ? await api.get('/tasks/{id}/state', { params: { path: { id } } }) : {}
    return Object.fromEntries(items.filter(({ run }) => run).map(({ name, value }) => [name, value]))
  })

  const outside = computed((): Values => {
    const defaults = Object.entries(document().inputs ?? {}).map(([name, input]) => [name, input.default ?? undefined])
    return {
      steps: Object.fromEntries(earlier.value.map((each) => [each.id, seen(samples.of(each))])),
      input: { ...Object.fromEntries(defaults), ...samples.input.value },
      state: { ...declaredState(document()), ...remembered.data },
      slot: slotOf(Date.now()),
      task: { name: document().name },
    }
  })
  const inside = computed((): Values => {
    const loop = step().for_each
    const list = typeof loop === 'string' ? evaluate(loop, outside.value) : loop
    return { ...outside.value, index: 0, item: Array.isArray(list) ? list[0] : undefined }
  })

  return {
    document,
    sampleOf: (source) => evaluate(source, inside.value),
    tree(isForLoop) {
      const tree = valueTree(document(), step(), isForLoop ? outside.value : inside.value, samples.isStale)
      return isForLoop ? onlyLists(tree) : tree
    },
    trials: useTrials(document, taskId, samples),
  }
}
