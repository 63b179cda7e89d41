<script setup lang="ts">
import { computed } from 'vue'
import type { TaskDocument } from '@/api/types'
import { texts } from '@/language'
import { diffHunks } from './diff'
import { writeYaml } from './yaml'

const props = defineProps<{ before: TaskDocument; after: TaskDocument; label: string }>()

const t = texts({ same: ['No differences', '没有差异'] })
const TAGS = { '+': 'ins', '-': 'del', ' ': 'div' }
const hunks = computed(() => diffHunks(writeYaml(props.before), writeYaml(props.after)))
</script>

<template>
  <div class="diff" role="region" :aria-label="label" tabindex="0">
    <div v-for="(lines, index) in hunks" :key="index" class="hunk mono">
      <component :is="TAGS[mark]" v-for="({ mark, text, number }, row) in lines" :key="row" class="line">
        <span class="number faint" aria-hidden="true">{{ number }}</span>
        <span class="mark" aria-hidden="true">{{ mark }}</span>
        <span>{{ text }}</span>
      </component>
    </div>
    <p v-if="!hunks.length" class="muted">{{ t.same }}</p>
  </div>
</template>

<style scoped>
.diff {
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--sunken);
}
.hunk {
  padding: 6px 0;
}
.hunk + .hunk {
  border-top: 1px dashed var(--line);
}
.line {
  display: grid;
  grid-template-columns: 40px 24px minmax(0, 1fr);
  padding-right: 8px;
  text-decoration: none;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
.number {
  text-align: right;
  user-select: none;
}
.mark {
  text-align: center;
  user-select: none;
}
ins {
  background: var(--good-soft);
}
del {
  background: var(--bad-soft);
}
p {
  padding: 32px;
  text-align: center;
}
</style>
