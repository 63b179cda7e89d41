<script setup lang="ts">
import { Download } from '@lucide/vue'
import CopyButton from '@/common/CopyButton.vue'
import { download } from '@/common/download'
import FormField from '@/common/FormField.vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'

defineProps<{ codes: string[] }>()
const t = texts({
  title: ['Recovery codes', '恢复码'],
  help: [
    'Keep them somewhere safe. Each lets you in once without your phone, and they are not shown again.',
    '请妥善保存。手机不在身边时，每个恢复码可登录一次；之后不再显示。',
  ],
})
</script>

<template>
  <FormField :label="t.title" :help="t.help">
    <template #aside>
      <CopyButton :text="codes.join('\n')" />
      <IconButton
        :icon="Download"
        :label="words.download"
        @click="download('lingshu-recovery.txt', codes.join('\n'))"
      />
    </template>
    <ul class="plain mono">
      <li v-for="code in codes" :key="code">{{ code }}</li>
    </ul>
  </FormField>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(25ch, 1fr));
  gap: 0 8px;
  padding: 8px;
  border-radius: 6px;
  background: var(--idle-soft);
  font-size: 10px;
}
</style>
