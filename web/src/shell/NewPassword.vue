<script setup lang="ts">
import { computed } from 'vue'
import TextField from '@/common/TextField.vue'
import { language, texts } from '@/language'
import { visit } from './session'

defineProps<{ label: string }>()
const password = defineModel<string>()
const repeated = defineModel<string>('repeated')
const t = texts({
  repeat: ['Type it again', '再输入一次'],
  length: (least: number) => [`At least ${least} characters.`, `至少 ${least} 个字符。`],
  kinds: (least: number) => [
    `Use ${least} or more of: capitals, small letters, digits, symbols.`,
    `大写字母、小写字母、数字、符号中至少包含 ${least} 种。`,
  ],
  withoutName: ['Leave the username out.', '不能包含用户名。'],
})

const help = computed(() => {
  const { min_length = 8, kinds = 1, without_username } = visit.value?.password_policy ?? {}
  const rules = [t.length(min_length), kinds > 1 && t.kinds(kinds), without_username && t.withoutName]
  return rules.filter(Boolean).join(language.value === 'zh' ? '' : ' ')
})
</script>

<template>
  <TextField
    v-model="password"
    :label="label"
    field="password"
    type="password"
    autocomplete="new-password"
    :help="help"
  />
  <TextField v-model="repeated" :label="t.repeat" field="repeated" type="password" autocomplete="new-password" />
</template>
