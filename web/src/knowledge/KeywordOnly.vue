<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { texts } from '@/language'
import { translate } from '@/language/server'

defineProps<{ why: string }>()

const t = texts({
  title: ['Search is by keyword alone for now', '目前仅按关键词检索'],
  cause: ['The embedding model is not serving:', '向量模型暂时不可用：'],
  settings: ['Search settings', '检索设置'],
})
</script>

<template>
  <NAlert type="warning" :title="t.title">
    {{ t.cause }} {{ translate(why) }} <RouterLink to="/harness/search">{{ t.settings }}</RouterLink>
  </NAlert>
</template>
