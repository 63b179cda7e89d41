<!-- The one showing of a key. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { apiAddress } from '@/api'
import FormField from '@/common/FormField.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import CodeSample from '../CodeSample.vue'
import { curl } from '../reference/curl'
import { keyWords } from './words'

defineProps<{ name: string; secret: string }>()
defineEmits<{ close: [] }>()

const t = texts({
  title: (name: string) => [`The key “${name}” is ready`, `密钥“${name}”已创建`],
  once: [
    'Copy it now and keep it as you would a password. It will not be shown again.',
    '请立即复制，并像密码一样妥善保管。它只显示这一次。',
  ],
  example: ['Try it: this lists your tasks', '试一试：列出你的任务'],
  done: ['I have copied it', '我已复制'],
})
</script>

<template>
  <PanelCard :title="t.title(name)" class="new-key">
    <template #aside>
      <NButton size="small" @click="$emit('close')">{{ t.done }}</NButton>
    </template>
    <p role="alert">{{ t.once }}</p>
    <FormField :label="keyWords.key"><CodeSample :text="secret" /></FormField>
    <FormField :label="t.example"><CodeSample :text="curl({ url: apiAddress('/tasks'), token: secret })" /></FormField>
  </PanelCard>
</template>

<style scoped>
.new-key {
  border-color: var(--accent);
}
</style>
