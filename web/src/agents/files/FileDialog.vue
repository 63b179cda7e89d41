<!-- Edits a file, or shows what importing one would change. A refusal leaves the text here, to be mended. -->
<script setup lang="ts">
import { NButton, NInput, NRadioButton, NRadioGroup } from 'naive-ui'
import { computed, ref, useId } from 'vue'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import { refusal } from '@/api/refusal'
import TextDifference from '@/assistant/TextDifference.vue'
import CardDialog from '@/common/CardDialog.vue'
import { useFeedback } from '@/common/feedback'
import SubmitForm from '@/common/SubmitForm.vue'
import { guardUnsaved } from '@/common/unsaved'
import { texts } from '@/language'
import { words } from '@/language/words'
import { documentOf, type Agent, type AgentDocument } from '../agents'
import ConflictsDialog from '../conflicts/ConflictsDialog.vue'
import { useConflicts } from '../conflicts/useConflicts'
import { PASSWORD_REFUSALS, usePassword } from '../password'
import PasswordField from '../PasswordField.vue'
import { partsOf, readSoul } from '../soul/soul'
import { readFile, type FileName } from './files'

const props = defineProps<{
  agent: Agent
  name: FileName
  stored: { text: string; version: number }
  imported?: string
}>()
const emit = defineEmits<{ saved: []; close: [] }>()

const t = texts({
  edit: (name: string) => [`Edit ${name}`, `编辑 ${name}`],
  import: (name: string) => [`Import ${name}`, `导入 ${name}`],
  text: ['Text', '内容'],
  changes: ['Changes', '改动'],
  stale: [
    'Someone else has changed this file meanwhile. These are the changes that saving again would make to theirs.',
    '其他人刚刚修改过这个文件。上面显示的是再次保存将对其内容做出的改动。',
  ],
})

const [{ success }, group] = [useFeedback(), useId()]
const base = ref(props.stored)
const text = ref(props.imported ?? props.stored.text)
const showsChanges = ref(props.imported !== undefined)
const { password, withPassword } = usePassword()
const isChanged = computed(() => text.value !== base.value.text)
guardUnsaved(() => isChanged.value)

let document: AgentDocument | undefined
const conflicts = useConflicts(() => ({ agent: props.agent.id, document }))

async function put(): Promise<void> {
  const [path, { version }] = [{ id: props.agent.id, file: props.name }, base.value]
  try {
    await withPassword((body) =>
      api.put('/agents/{id}/files/{file}', { params: { path }, body: { ...body, text: text.value, version } }),
    )
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409 && error.code === 'conflict')) throw error
    const [known, newest] = [base.value, await readFile(path.id, path.file)]
    base.value = newest
    if (newest.text === known.text && newest.version !== known.version) return put()
    showsChanges.value = true
    throw refusal({ field: 'version', message: t.stale })
  }
}

async function save() {
  if (props.name === 'soul.md') {
    document = { ...documentOf(props.agent), ...(await readSoul(text.value, partsOf(props.agent))) }
    if (!(await conflicts.settle())) return
  }
  await put()
  void conflicts.followUp(props.agent.id)
  success(words.saved)
  emit('saved')
  emit('close')
}
</script>

<template>
  <CardDialog
    :title="imported === undefined ? t.edit(name) : t.import(name)"
    :width="860"
    :mask-closable="false"
    :close-on-esc="!isChanged"
    @close="emit('close')"
  >
    <SubmitForm :send="save" :field-of="PASSWORD_REFUSALS">
      <NRadioGroup v-model:value="showsChanges" size="small" :name="group">
        <NRadioButton :value="false" :label="t.text" />
        <NRadioButton :value="true" :label="t.changes" />
      </NRadioGroup>
      <TextDifference v-if="showsChanges" :before="base.text" :after="text" class="sheet" :label="t.changes" />
      <NInput
        v-else
        v-model:value="text"
        type="textarea"
        class="mono sheet"
        placeholder=""
        :resizable="false"
        :input-props="{ 'aria-label': name, spellcheck: false }"
      />
      <PasswordField v-model="password" />
      <template #actions="{ isBusy }">
        <div class="row">
          <span class="grow" />
          <NButton @click="emit('close')">{{ words.cancel }}</NButton>
          <NButton type="primary" attr-type="submit" :loading="isBusy" :disabled="!isChanged">{{ words.save }}</NButton>
        </div>
      </template>
    </SubmitForm>
    <ConflictsDialog :conflicts="conflicts" />
  </CardDialog>
</template>

<style scoped>
.sheet {
  height: 50vh;
}
</style>
