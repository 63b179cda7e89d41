<!-- One of a conversation's settings, as a small button with a menu. -->
<script setup lang="ts" generic="T extends string | string[]">
import { ChevronDown } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { NButton, NPopselect, type SelectOption } from 'naive-ui'
import { h, ref, type Component } from 'vue'

defineProps<{
  icon: Component
  label: string
  shown: string
  value?: T
  options: { value: string; label: string; hint?: string }[]
  isRisky?: boolean
}>()
defineEmits<{ choose: [value: T] }>()

const isOpen = ref(false)

/** Escape closes the menu alone, and not the panel that holds it. */
function closeOnEscape(event: KeyboardEvent) {
  if (!isOpen.value || event.key !== 'Escape') return
  event.stopPropagation()
  isOpen.value = false
}
useEventListener('keydown', closeOnEscape, { capture: true })

const describe = ({ label, hint }: SelectOption) =>
  h('div', { style: 'max-width: 280px; padding: 5px 0' }, [
    h('div', { class: 'clip' }, String(label)),
    h('div', { class: 'small muted clip' }, String(hint ?? '')),
  ])
</script>

<template>
  <NPopselect
    v-model:show="isOpen"
    :value="value"
    :options="options"
    :multiple="Array.isArray(value)"
    :render-label="describe"
    trigger="click"
    placement="top-start"
    scrollable
    @update:value="$emit('choose', $event)"
  >
    <NButton
      quaternary
      size="small"
      class="setting"
      :class="{ risky: isRisky }"
      :aria-label="`${label}: ${shown}`"
      :title="`${label}: ${shown}`"
      aria-haspopup="listbox"
    >
      <span class="row">
        <component :is="icon" :size="15" />
        <span class="clip">{{ shown }}</span>
        <ChevronDown :size="12" class="faint" />
      </span>
    </NButton>
  </NPopselect>
</template>

<style scoped>
.setting {
  padding: 0 6px;
  color: var(--muted);
}
.setting.risky {
  color: var(--warn);
}
.row {
  gap: 4px;
}
.clip {
  max-width: 10em;
  line-height: 20px;
}
</style>
