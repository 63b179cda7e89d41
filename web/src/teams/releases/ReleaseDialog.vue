<!-- Shows exactly what would leave, and lets an admin decide. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, useTemplateRef } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import LongText from '@/data/LongText.vue'
import { texts } from '@/language'
import { translate } from '@/language/server'
import { words } from '@/language/words'
import { levelName } from '../teams'

const props = defineProps<{ id: string }>()
const emit = defineEmits<{ decided: []; close: [] }>()

const t = texts({
  title: ['Release to a lower level', '降密申请'],
  about: (who: string, space: string, from: string, to: string) => [
    `${who} asks to take this out of “${space}”: ${from} → ${to}.`,
    `${who}申请将以下内容带出“${space}”：${from} → ${to}。`,
  ],
  content: ['Exactly what would leave', '将要带出的内容'],
  comment: ['Comment', '审批意见'],
  approve: ['Approve', '批准'],
  reject: ['Reject', '驳回'],
  approveDone: ['Approved. It can now be done again.', '已批准，现在可以重新执行该操作。'],
  rejectDone: ['Rejected', '已驳回'],
})

const [{ success }, form, comment, params] = [
  useFeedback(),
  useTemplateRef('form'),
  ref(''),
  { path: { id: props.id } },
]
const release = useLoad(() => api.get('/releases/{id}', { params }))
let decision: Schemas['ReleaseDecision'] = 'reject'

function decide(chosen: typeof decision) {
  decision = chosen
  void form.value?.submit()
}

async function send() {
  await api.post('/releases/{id}', { params, body: { decision, comment: comment.value.trim() || null } })
  success(t[`${decision}Done`])
  emit('decided')
  emit('close')
}
</script>

<template>
  <CardDialog :title="t.title" :width="680" @close="emit('close')">
    <LoadState v-slot="{ data }" :load="release">
      <SubmitForm ref="form" :send="send">
        <p class="muted">
          {{ t.about(data.asked_by.name, data.space_name, levelName(data.level), levelName(data.to)) }}
        </p>
        <strong>{{ translate(data.description) }}</strong>
        <div v-if="data.content" class="content" tabindex="0" role="group" :aria-label="t.content">
          <LongText v-slot="{ shown }" :text="data.content">
            <pre>{{ shown }}</pre>
          </LongText>
        </div>
        <TextField v-if="data.can_decide" v-model="comment" type="textarea" :label="t.comment" field="comment" />
        <template #actions="{ isBusy }">
          <div class="row">
            <span class="grow" />
            <NButton @click="emit('close')">{{ words.close }}</NButton>
            <template v-if="data.can_decide">
              <NButton :disabled="isBusy" @click="decide('reject')">{{ t.reject }}</NButton>
              <NButton type="primary" :disabled="isBusy" @click="decide('approve')">{{ t.approve }}</NButton>
            </template>
          </div>
        </template>
      </SubmitForm>
    </LoadState>
  </CardDialog>
</template>

<style scoped>
strong {
  font-weight: 500;
}
.content {
  max-height: 44vh;
  padding: 10px 12px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--sunken);
}
pre {
  white-space: pre-wrap;
}
</style>
