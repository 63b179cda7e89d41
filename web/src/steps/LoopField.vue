<!-- "For each": a picked or a typed list, and how many of its items are worked on at once. -->
<script setup lang="ts">
import { List, Repeat, X } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { StepDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { withKey } from '@/schema/fields'
import JsonInput from '@/schema/JsonInput.vue'
import LinesInput from '@/schema/LinesInput.vue'
import NumberInput from '@/schema/NumberInput.vue'
import { shapeOf } from '@/schema/shapes'
import { useTyping } from '@/schema/typing'
import { describeUnfinished, isUnfinished } from '@/schema/unfinished'
import PickButton from './values/PickButton.vue'
import PickedValue from './values/PickedValue.vue'

defineProps<{ field: string }>()
const step = defineModel<StepDocument>({ required: true })

const t = texts({
  label: ['For each', '逐项循环'],
  help: [
    'The step runs once for each item. Pick “Current item” in its fields.',
    '对列表中的每一项各执行一次，可在上面的参数中插入“当前项”。',
  ],
  pick: ['Pick a list', '选择列表'],
  type: ['Type a list', '手动输入列表'],
  remove: ['Do not loop', '取消循环'],
  concurrency: ['How many at once', '同时处理几项'],
})

const list = computed({
  get: () => step.value.for_each,
  set(value: unknown) {
    const changed = withKey(step.value, 'for_each', value)
    step.value = value == null ? withKey(changed, 'concurrency', undefined) : changed
  },
})

function read(value: unknown) {
  const isPicked = typeof value === 'string' && !isUnfinished(value)
  return { value, shape: isPicked ? 'picked' : shapeOf('words', value, false) }
}

const typed = useTyping(list, read, ({ value }) => value)
</script>

<template>
  <FormField
    :label="t.label"
    :field="`${field}.for_each`"
    :help="list ? t.help : undefined"
    :error="describeUnfinished(list)"
  >
    <div v-if="!list" class="row">
      <PickButton v-slot="{ open }" is-for-loop is-at-start @pick="list = $event">
        <NButton size="small" dashed aria-haspopup="dialog" @click="open">
          <template #icon><Repeat :size="14" /></template>
          {{ t.pick }}
        </NButton>
      </PickButton>
      <NButton size="small" dashed @click="list = []">
        <template #icon><List :size="14" /></template>
        {{ t.type }}
      </NButton>
      <IconButton v-if="list != null" :icon="X" :label="t.remove" @click="list = undefined" />
    </div>
    <PickedValue
      v-else-if="typed.shape === 'picked'"
      :model-value="String(list)"
      is-for-loop
      @update:model-value="list = $event"
    >
      <IconButton :icon="X" :label="t.remove" @click="list = undefined" />
    </PickedValue>
    <div v-else class="row typed">
      <component
        :is="typed.shape === 'words' ? LinesInput : JsonInput"
        class="grow"
        :label="t.label"
        :model-value="typed.value"
        @update:model-value="typed = { ...typed, value: $event ?? [] }"
      />
      <IconButton :icon="X" :label="t.remove" @click="list = undefined" />
    </div>
  </FormField>
  <FormField
    v-if="list || step.concurrency != null"
    v-slot="{ id }"
    :label="t.concurrency"
    :field="`${field}.concurrency`"
  >
    <NumberInput
      :id="id"
      class="short"
      placeholder="1"
      :model-value="step.concurrency"
      @update:model-value="step = withKey(step, 'concurrency', $event)"
    />
  </FormField>
</template>

<style scoped>
.typed {
  gap: 4px;
  align-items: start;
}
.short {
  max-width: 150px;
}
</style>
