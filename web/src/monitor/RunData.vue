<!-- What a run was given, and what came of it. -->
<script setup lang="ts">
import { computed } from 'vue'
import { api } from '@/api'
import type { Run, TaskDocument } from '@/api/types'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import DataView from '@/data/DataView.vue'
import { texts } from '@/language'
import { outputName } from '@/steps/values/names'

const props = defineProps<{ run: Run; document: TaskDocument; name: string }>()

const t = texts({ output: ['Result', '执行结果'], input: ['The run’s input', '本次执行的输入'] })

const whole = useLoad(
  async () => (props.run.abridged ? api.get('/runs/{id}', { params: { path: { id: props.run.id } } }) : props.run),
  { on: computed(() => props.run.status === 'succeeded') },
)

/** A run's result is its last step's. */
const labelOf = (key: string) => outputName(props.document.steps?.at(-1), key)

const labelled = computed(() =>
  Object.entries(whole.data?.input ?? {}).map(([name, value]) => [props.document.inputs?.[name]?.label || name, value]),
)
</script>

<template>
  <LoadState v-slot="{ data }" :load="whole">
    <PanelCard v-if="data.output != null" :title="t.output">
      <DataView :value="data.output" :name="name" :max-height="420" :label-of="labelOf" />
    </PanelCard>
    <PanelCard v-if="labelled.length" :title="t.input">
      <DataView :value="Object.fromEntries(labelled)" :name="`${name} ${t.input}`" :max-height="240" />
    </PanelCard>
  </LoadState>
</template>
