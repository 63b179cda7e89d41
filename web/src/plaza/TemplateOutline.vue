<!-- What a template does, in plain words, and under a fold every character of it. -->
<script setup lang="ts">
import { computed } from 'vue'
import { writeYaml } from '@/editor/yaml'
import { texts } from '@/language'
import FoldedFields from '@/schema/FoldedFields.vue'
import AgentOutline from './AgentOutline.vue'
import type { Template } from './plaza'
import TaskOutline from './TaskOutline.vue'

const props = defineProps<{ template: Template }>()

const t = texts({
  recommended: (name = '') => [`Recommended agent: ${name}`, `推荐的智能体：${name}`],
  outside: [
    'Another system answers, at this address. You bring your own key, if it needs one.',
    '由另一个系统在以下地址作答。如需密钥，请使用你自己的。',
  ],
  whole: ['The whole template, word for word', '模板的完整原文'],
})

const slots = computed(() => props.template.slots ?? [])
/** Every second piece is a slot. */
const pieces = computed(() => writeYaml(props.template).split(/(<slot:\w+>)/))
</script>

<template>
  <div class="stack">
    <TaskOutline v-if="template.task" :task="template.task" :slots="slots" />
    <template v-if="template.agent">
      <h3 v-if="template.task">{{ t.recommended(template.agent.name) }}</h3>
      <AgentOutline :agent="template.agent" :rules="template.rules ?? []" :slots="slots" />
    </template>
    <div v-if="template.outside">
      <p class="muted">{{ t.outside }}</p>
      <p class="mono">{{ template.outside.url }}</p>
    </div>
    <FoldedFields :title="t.whole">
      <pre
        role="region"
        :aria-label="t.whole"
        tabindex="0"
      ><component :is="index % 2 ? 'mark' : 'span'" v-for="(piece, index) in pieces" :key="index">{{ piece }}</component></pre>
    </FoldedFields>
  </div>
</template>

<style scoped>
.stack {
  overflow-wrap: anywhere;
}
h3 {
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
pre {
  max-height: 420px;
  padding: 10px 12px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--sunken);
  white-space: pre-wrap;
}
mark {
  border-radius: 3px;
  background: var(--warn-soft);
  color: var(--warn);
}
</style>
