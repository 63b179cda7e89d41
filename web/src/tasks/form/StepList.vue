<script setup lang="ts">
import { computed } from 'vue'
import type { TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import ToneTag from '@/common/ToneTag.vue'
import { questionOf } from '@/graph/branch'
import { iconFor, summaryOf, titleOf, type Described } from '@/graph/describe'
import { texts } from '@/language'
import { entriesOf } from '../entries'

const props = defineProps<{ document: TaskDocument }>()

const t = texts({ onFailure: ['If it fails', '失败时'] })

const rows = computed(() =>
  (['steps', 'on_failure'] as const).flatMap((section) =>
    entriesOf(props.document[section]).map((step, index) => ({
      node: { kind: questionOf(step) === undefined ? 'step' : 'branch', lane: section, arms: [], step } as Described,
      field: `${section}[${index}]`,
    })),
  ),
)
</script>

<template>
  <ol class="plain">
    <li v-for="{ node, field } in rows" :key="field">
      <FormField :field="field">
        <div class="row">
          <component :is="iconFor(node)" :size="16" />
          <strong class="clip">{{ titleOf(node) }}</strong>
          <span class="grow clip small muted">{{ summaryOf(node, document) }}</span>
          <ToneTag v-if="node.lane === 'on_failure'" tone="warn">{{ t.onFailure }}</ToneTag>
        </div>
      </FormField>
    </li>
  </ol>
</template>

<style scoped>
ol {
  max-height: 340px;
  overflow: auto;
}
li {
  padding: 6px 0;
}
strong {
  font-weight: 500;
}
.lucide {
  color: var(--accent);
}
</style>
