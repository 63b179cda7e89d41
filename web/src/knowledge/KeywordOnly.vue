<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { texts } from '@/language'
import { translate } from '@/language/server'
import { knowledgeWords } from './knowledge'

defineProps<{ why: string }>()

const t = texts({
  cause: ['The embedding model is not serving:', '向量模型暂时不可用：'],
  settings: ['Search settings', '检索设置'],
})
</script>

<template>
  <NAlert type="warning" :title="knowledgeWords.keywordOnly">
    {{ t.cause }} {{ translate(why) }} <RouterLink to="/harness/search">{{ t.settings }}</RouterLink>
  </NAlert>
</template>
