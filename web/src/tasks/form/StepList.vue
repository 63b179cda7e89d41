<script setup lang="ts">
import { computed } from 'vue'
import type { TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { stepTitle, summarise } from '@/steps/describe'
import { iconOf } from '@/steps/skillIcons'
import { entriesOf } from '../entries'

const props = defineProps<{ document: TaskDocument }>()

const t = texts({ onFailure: ['If it fails', '失败时'] })

const rows = computed(() =>
  (['steps', 'on_failure'] as const).flatMap((section) =>
    entriesOf(props.document[section]).map((step, index) => ({ step, section, field: `${section}[${index}]` })),
  ),
)
</script>

<template>
  <ol class="plain">
    <li v-for="{ step, section, field } in rows" :key="field">
      <FormField :field="field">
        <div class="row">
          <component :is="iconOf(step.skill)" :size="16" />
          <strong class="clip">{{ stepTitle(step) }}</strong>
          <span class="grow clip small muted">{{ summarise(step, document) }}</span>
          <ToneTag v-if="section === 'on_failure'" tone="warn">{{ t.onFailure }}</ToneTag>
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
