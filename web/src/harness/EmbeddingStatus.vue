<script setup lang="ts">
import { NAlert, NProgress } from 'naive-ui'
import type { Schemas } from '@/api/types'
import { formatCount } from '@/common/format'
import SettingRow from '@/common/SettingRow.vue'
import { knowledgeWords } from '@/knowledge/knowledge'
import { texts } from '@/language'
import { translate } from '@/language/server'

defineProps<{ status: Schemas['SearchStatus'] }>()

const t = texts({
  title: ['Embedding', '向量化进度'],
  help: ['With the model that is saved. It goes on in the background.', '使用已保存的模型，在后台进行。'],
  done: (done: string, all: string) => [`${done} of ${all} passages`, `已完成 ${done} / ${all} 个段落`],
})
</script>

<template>
  <SettingRow v-if="status.embedded !== null" :title="t.title" :explanation="t.help">
    <div class="stack">
      <p>{{ t.done(formatCount(status.embedded), formatCount(status.passages)) }}</p>
      <NProgress
        v-if="status.embedded < status.passages"
        :percentage="Math.floor((100 * status.embedded) / status.passages)"
        :aria-label="t.title"
      />
      <NAlert v-if="status.outage" type="warning" :title="knowledgeWords.keywordOnly">{{
        translate(status.outage)
      }}</NAlert>
    </div>
  </SettingRow>
</template>
