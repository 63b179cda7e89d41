<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { computed, ref, watchEffect } from 'vue'
import { api, apiAddress } from '@/api'
import type { Task } from '@/api/types'
import CopyButton from '@/common/CopyButton.vue'
import { useFeedback } from '@/common/feedback'
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'

const props = defineProps<{ task?: Task }>()

const t = texts({
  unsaved: [
    'Another system starts this task by calling an address. You get the address and its secret when you save.',
    '其他系统调用一个地址即可触发此任务。保存后会给出地址和密钥。',
  ],
  address: ['Address', '调用地址'],
  addressHelp: [
    'While the task is started, POST to it with the secret as a bearer token. A JSON body becomes the inputs.',
    '任务启动后，向此地址发送 POST 请求，并以密钥作为 Bearer 令牌；JSON 请求体即为输入参数。',
  ],
  secret: ['Secret', '密钥'],
  once: ['Copy it now: it is shown only this once.', '请立即复制，密钥只显示这一次。'],
  hidden: ['It was shown once, when it was made.', '密钥只在生成时显示一次。'],
  renew: ['Make a new secret', '重新生成密钥'],
  renewTitle: ['Make a new secret?', '重新生成密钥？'],
  renewLoss: ['The old one stops working at once.', '旧密钥将立即失效。'],
})

const { attempt, confirm } = useFeedback()
const address = computed(() => props.task?.webhook && apiAddress(`/hooks/${props.task.id}`))

// Only one answer holds the secret, so it is kept here through later saves.
const secret = ref('')
watchEffect(() => props.task?.webhook?.secret && (secret.value = props.task.webhook.secret))

async function renew(id: string) {
  if (!(await confirm(t.renewTitle, t.renewLoss, t.renew))) return
  await attempt(async () => {
    secret.value = (await api.post('/tasks/{id}/webhook', { params: { path: { id } } })).secret ?? ''
  })
}
</script>

<template>
  <template v-if="task && address">
    <FormField v-slot="{ id }" :label="t.address" :help="t.addressHelp">
      <div class="row">
        <NInput :value="address" readonly class="mono" :input-props="{ id }" />
        <CopyButton :text="address" />
      </div>
    </FormField>
    <FormField v-slot="{ id }" :label="t.secret" :help="secret ? t.once : t.hidden">
      <div v-if="secret" class="row">
        <NInput :value="secret" readonly class="mono" :input-props="{ id }" />
        <CopyButton :text="secret" />
      </div>
      <div v-else>
        <NButton size="small" @click="renew(task.id)">{{ t.renew }}</NButton>
      </div>
    </FormField>
  </template>
  <p v-else class="muted">{{ t.unsaved }}</p>
</template>
