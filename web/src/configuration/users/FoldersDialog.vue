<!-- The server's folders that a user's or a team's tasks may use. -->
<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { NButton, NCheckbox } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { words } from '@/language/words'

const props = defineProps<{ kind: 'users' | 'teams'; id: string; name: string }>()
defineEmits<{ close: [] }>()

const t = texts({
  title: (name: string) => [`Folders granted to “${name}”`, `授权给“${name}”的文件夹`],
  about: [
    'Each is a connection for their file steps and triggers. They cannot change where it points.',
    '每个文件夹都是对方的一个连接，可用于文件步骤和触发条件。对方不能修改其路径。',
  ],
  path: ['Folder on the server', '服务器上的文件夹路径'],
  readOnly: ['Read only', '只读'],
  writable: ['Read and write', '可读写'],
  grant: ['Grant', '授权'],
  revoke: ['Take back', '收回'],
  ask: (name: string) => [`Take back “${name}”?`, `收回“${name}”？`],
  effect: ['Tasks that use it will fail. No file is deleted.', '使用它的任务将会失败。文件不会被删除。'],
})

const blank = () => ({ name: '', path: '', read_only: true })
const { attempt, confirm } = useFeedback()
const [path, form] = [{ id: props.id }, ref(blank())]
const folders = useLoad(() => api.get(`/${props.kind}/{id}/folders`, { params: { path } }))

async function grant() {
  await api.post(`/${props.kind}/{id}/folders`, { params: { path }, body: form.value })
  form.value = blank()
  await folders.reload()
}

async function revoke({ id: folder, name }: Schemas['Connection']) {
  if (!(await confirm(t.ask(name), t.effect, t.revoke))) return
  await attempt(() => api.delete(`/${props.kind}/{id}/folders/{folder}`, { params: { path: { ...path, folder } } }))
  await folders.reload()
}
</script>

<template>
  <CardDialog :title="t.title(name)" :width="520" @close="$emit('close')">
    <div class="stack">
      <p class="muted">{{ t.about }}</p>
      <LoadState v-slot="{ data }" :load="folders">
        <div v-for="folder in data.items" :key="folder.id" class="row folder">
          <div class="grow">
            <p class="clip">{{ folder.name }}</p>
            <p class="mono small muted clip">{{ folder.config.path }}</p>
          </div>
          <ToneTag :tone="folder.config.read_only ? 'idle' : 'warn'">
            {{ folder.config.read_only ? t.readOnly : t.writable }}
          </ToneTag>
          <IconButton :icon="Trash2" :label="t.revoke" @click="revoke(folder)" />
        </div>
      </LoadState>
      <SubmitForm :send="grant" :field-of="{ name_taken: 'name' }">
        <TextField v-model="form.name" :label="words.name" field="name" required />
        <TextField v-model="form.path" :label="t.path" field="config.path" placeholder="/srv/reports" required />
        <template #actions="{ isBusy }">
          <div class="row">
            <NCheckbox v-model:checked="form.read_only" class="grow">{{ t.readOnly }}</NCheckbox>
            <NButton @click="$emit('close')">{{ words.close }}</NButton>
            <NButton type="primary" attr-type="submit" :loading="isBusy">{{ t.grant }}</NButton>
          </div>
        </template>
      </SubmitForm>
    </div>
  </CardDialog>
</template>

<style scoped>
.folder {
  padding-bottom: 10px;
  border-bottom: 1px solid var(--line);
}
</style>
