<!-- Several of the things that the server has, by name. -->
<script setup lang="ts">
import { computed } from 'vue'
import { describeError } from '@/api/error'
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'

const props = defineProps<{ label: string; choices?: { name: string }[]; failure?: unknown; placeholder?: string }>()
const names = defineModel<string[] | null>()

const t = texts({
  empty: ['There is nothing to choose yet', '暂无可选项'],
  none: ['None', '无'],
  gone: (name: string) => [`${name} (missing)`, `${name}（不存在）`],
})

const options = computed(() => props.choices?.map(({ name }) => ({ value: name, label: name })))
const unlisted = (value: string) => ({ value, label: props.choices ? t.gone(value) : value })
</script>

<template>
  <FormField :label="label">
    <template #aside><slot name="aside" /></template>
    <template #default="{ id }">
      <slot>
        <ChoiceSelect
          :id="id"
          multiple
          :value="names ?? []"
          :options="options"
          :fallback-option="unlisted"
          :placeholder="placeholder ?? t.none"
          @update:value="names = $event"
        >
          <template #empty>
            <span :class="failure ? 'bad' : 'muted'">{{ failure ? describeError(failure) : t.empty }}</span>
          </template>
        </ChoiceSelect>
      </slot>
    </template>
  </FormField>
</template>
