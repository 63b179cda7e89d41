<script setup lang="ts">
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { kindNames, wordsOf, type Conflict } from './conflicts'

defineProps<{ conflicts: Conflict[] }>()
defineSlots<{ default?(props: { conflict: Conflict }): unknown }>()

const t = texts({ assistant: ['The assistant’s view', '配置助手的判断'] })
</script>

<template>
  <ul class="plain stack">
    <li v-for="(conflict, index) in conflicts" :key="index" :aria-label="kindNames[conflict.kind]">
      <div class="row wrap">
        <h3>{{ kindNames[conflict.kind] }}</h3>
        <ToneTag v-if="conflict.by === 'assistant'" tone="accent">{{ t.assistant }}</ToneTag>
      </div>
      <p>{{ wordsOf(conflict).message }}</p>
      <p class="muted">{{ wordsOf(conflict).fix }}</p>
      <slot :conflict="conflict" />
    </li>
  </ul>
</template>

<style scoped>
li {
  display: grid;
  gap: 4px;
  justify-items: start;
  padding-left: 12px;
  border-left: 3px solid var(--warn);
  overflow-wrap: anywhere;
}
</style>
