<!-- What changed from the older of two versions to the newer, or all of a single one. Mount it anew for others. -->
<script setup lang="ts">
import { api } from '@/api'
import TextDifference from '@/assistant/TextDifference.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { useSkills } from '@/common/skills'
import { texts } from '@/language'
import { describeSettings } from './settings'

const props = defineProps<{ agent: string; numbers: number[] }>()

const t = texts({
  soul: ['Soul', '角色定位'],
  memory: ['Rules', '规则'],
  settings: ['Skills and settings', '技能与设置'],
  span: (from: number, to: number) => [
    `What changed from version ${from} to ${to}`,
    `从第 ${from} 版到第 ${to} 版的改动`,
  ],
  same: ['No differences', '没有差异'],
})

const [newer = 0, older] = [...props.numbers].sort((one, other) => other - one)
const read = (number: number) =>
  api.get('/agents/{id}/versions/{number}', { params: { path: { id: props.agent, number } } })
const load = useLoad(async () => {
  const [after, before] = await Promise.all([read(newer), older ? read(older) : undefined])
  return (['soul', 'memory', 'settings'] as const)
    .map((part) => ({ part, before: before?.[part], after: after[part] }))
    .filter(({ before, after }) => before !== after)
})

const { titleOf } = useSkills()
const shown = (part: string, text: string) => (part === 'settings' ? describeSettings(text, titleOf) : text)
</script>

<template>
  <p v-if="older" class="small muted">{{ t.span(older, newer) }}</p>
  <LoadState :load="load">
    <template #default="{ data }">
      <template v-for="{ part, before, after } in data" :key="part">
        <h3>{{ t[part] }}</h3>
        <TextDifference :before="before && shown(part, before)" :after="shown(part, after)" :label="t[part]" />
      </template>
    </template>
    <template #empty>
      <p>{{ t.same }}</p>
    </template>
  </LoadState>
</template>
