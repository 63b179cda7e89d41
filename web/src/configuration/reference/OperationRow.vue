<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue'
import { computed, ref } from 'vue'
import type { Tone } from '@/common/theme'
import type { Operation, Schemas } from './openapi'
import OperationDetail from './OperationDetail.vue'
import ProseText from './ProseText.vue'

const props = defineProps<{ operation: Operation; schemas: Schemas }>()

const TONES: Record<string, Tone> = { GET: 'accent', POST: 'good', DELETE: 'bad' }
const tone = computed(() => TONES[props.operation.method] ?? 'warn')
const isOpen = ref(false)
</script>

<template>
  <li>
    <button class="plain operation" :aria-expanded="isOpen" @click="isOpen = !isOpen">
      <code class="method" :style="{ color: `var(--${tone})`, background: `var(--${tone}-soft)` }">{{
        operation.method
      }}</code>
      <code>{{ operation.path }}</code>
      <ProseText class="muted" :text="operation.summary ?? ''" />
      <component :is="isOpen ? ChevronDown : ChevronRight" :size="15" class="faint" />
    </button>
    <OperationDetail v-if="isOpen" class="detail" :operation="operation" :schemas="schemas" />
  </li>
</template>

<style scoped>
li {
  border-top: 1px solid var(--line);
}
.operation {
  display: grid;
  grid-template-columns: 60px minmax(0, 2fr) minmax(0, 3fr) auto;
  gap: 12px;
  align-items: center;
  width: 100%;
  padding: 7px 0;
  font-size: 13px;
  overflow-wrap: anywhere;
}
.operation:hover {
  background: var(--sunken);
}
.method {
  border-radius: 4px;
  font-size: 11px;
  font-weight: 600;
  line-height: 20px;
  text-align: center;
}
.detail {
  padding: 4px 0 18px;
}
</style>
