<!-- What a task does, for someone who may not edit it. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { roleToChange } from '@/api/space'
import type { Task } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import LockedNote from '@/common/LockedNote.vue'
import { documentOf } from '@/editor/document'
import { writeYaml } from '@/editor/yaml'
import StepGraph from '@/graph/StepGraph.vue'
import { texts } from '@/language'
import { words } from '@/language/words'

const props = defineProps<{ task: Task }>()
defineEmits<{ close: [] }>()

const t = texts({ whole: ['Show the whole task', '显示整个任务'] })

const selected = ref<string>()
const document = computed(() => documentOf(props.task))
const step = computed(() =>
  [...(props.task.steps ?? []), ...(props.task.on_failure ?? [])].find(({ id }) => id === selected.value),
)
</script>

<template>
  <CardDialog :title="task.name ?? ''" :width="1040" @close="$emit('close')">
    <div class="sides">
      <div><StepGraph v-model:selected="selected" :document="document" /></div>
      <pre tabindex="0" :aria-label="words.definition">{{ writeYaml(step ? { steps: [step] } : document) }}</pre>
    </div>
    <template #footer>
      <div class="row">
        <LockedNote class="grow" :needs="roleToChange(task)" />
        <NButton v-if="step" quaternary @click="selected = undefined">{{ t.whole }}</NButton>
        <NButton @click="$emit('close')">{{ words.close }}</NButton>
      </div>
    </template>
  </CardDialog>
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr));
  gap: 12px;
}
.sides > * {
  height: min(56vh, 520px);
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--sunken);
}
pre {
  padding: 10px 12px;
  white-space: pre-wrap;
}
</style>
