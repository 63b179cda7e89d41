<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { ref, shallowRef } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'

type Found = Schemas['AuditVerification']

const t = texts({
  title: ['Integrity', '完整性校验'],
  about: [
    'Each entry is signed and chained to the one before it. Verifying finds any that has been changed, added or removed in the database.',
    '每条记录都带签名，并与前一条链接。校验可以发现数据库中被修改、插入或删除的记录。',
  ],
  verify: ['Verify now', '立即校验'],
  intact: ['The audit log is intact', '审计日志完整无误'],
  tampered: ['The audit log has been tampered with', '审计日志已被篡改'],
  counts: ({ entries, pruned }: Found) => [
    `Entries checked: ${entries}. Removed for their age: ${pruned}.`,
    `已校验 ${entries} 条，因到期已清理 ${pruned} 条。`,
  ],
  last: (seq: number) => [`Hash of entry ${seq}, the last:`, `最后一条（第 ${seq} 条）的哈希：`],
})

const { attempt } = useFeedback()
const [found, isBusy] = [shallowRef<Found>(), ref(false)]

async function verify() {
  found.value = undefined
  isBusy.value = true
  await attempt(async () => (found.value = await api.post('/audit/verify')))
  isBusy.value = false
}
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <NButton type="primary" size="small" :loading="isBusy" @click="verify">{{ t.verify }}</NButton>
    </template>
    <p class="small muted">{{ t.about }}</p>
    <NAlert v-if="found" :type="found.ok ? 'success' : 'error'" :title="found.ok ? t.intact : t.tampered">
      <p v-for="{ message } in found.faults" :key="message">{{ describeFailure(message) }}</p>
      <p>{{ t.counts(found) }}</p>
      <p v-if="found.ok">
        {{ t.last(found.last_seq) }} <code>{{ found.last_hash }}</code>
      </p>
      <p v-for="note in found.notes" :key="note">{{ describeFailure(note) }}</p>
    </NAlert>
  </PanelCard>
</template>

<style scoped>
code {
  overflow-wrap: anywhere;
}
</style>
