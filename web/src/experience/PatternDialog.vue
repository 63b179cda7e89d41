<script setup lang="ts">
import { ref } from 'vue'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import type { Draft } from './experience'

const props = defineProps<{ pattern: string; save: (draft: Draft) => Promise<unknown> }>()

const t = texts({
  title: ['Add this pattern to the guard?', '把这条规则加入护栏？'],
  pattern: ['Pattern', '匹配规则'],
  help: [
    'Agents’ calls of the skills that match will wait for a person. You can change that in the guard’s settings.',
    '智能体调用与之匹配的技能时，需要先经人审批。之后可以在护栏设置中修改。',
  ],
})
const text = ref(props.pattern)
</script>

<template>
  <FormDialog :title="t.title" :send="() => save({ text })">
    <TextField v-model="text" :label="t.pattern" field="text" :help="t.help" />
  </FormDialog>
</template>
