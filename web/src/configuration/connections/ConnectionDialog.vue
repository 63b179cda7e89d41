<!-- Adds a connection or, given one, edits it or only its secret. -->
<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, nextTick, reactive, watch, watchEffect } from 'vue'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import { copyJson } from '@/api/json'
import { isAdmin } from '@/api/login'
import FormDialog from '@/common/FormDialog.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import TextField from '@/common/TextField.vue'
import HostKey from '@/hosts/HostKey.vue'
import { say, texts } from '@/language'
import { words } from '@/language/words'
import { refusal } from '@/api/refusal'
import ConfigFields from './ConfigFields.vue'
import {
  addressOf,
  isSameConfig,
  loadKinds,
  longSecretOf,
  secondSecretOf,
  testLabelOf,
  usualLists,
  type Connection,
  type Kind,
} from './connection'
import KindPicker from './KindPicker.vue'
import { testSaved, useTrial, verdicts, versionOf } from './trial'
import TrialResult from './TrialResult.vue'

/** `kind` is the one that a new connection is to be of, or those that it may be of. */
const props = defineProps<{ kind?: string | string[]; connection?: Connection; secretOnly?: boolean }>()
const emit = defineEmits<{ saved: [connection: Connection]; close: [] }>()

const t = texts({
  add: ['Add a connection', '添加连接'],
  edit: ['Edit the connection', '编辑连接'],
  credentials: ['Change credentials', '更换凭据'],
  nameHelp: ['What you will pick in a task’s steps.', '在任务的步骤中，按这个名称选用。'],
  renamed: [
    'Steps that use the old name will fail until you change them.',
    '使用旧名称的步骤需要重新选择连接，否则会失败。',
  ],
  kept: ['Stored encrypted. Leave it empty to keep it.', '已加密保存，留空则保持不变。'],
  again: [
    'The settings have changed, so enter it again: a stored secret is never sent to a new address.',
    '连接设置已更改，请重新输入：已保存的凭据不会发往新的地址。',
  ],
  enter: ['Enter the new one.', '请输入新的凭据。'],
  replaces: ['It is stored encrypted, and never shown again.', '凭据将加密保存，之后不再显示。'],
  drop: ['Remove the stored secret', '清除已保存的凭据'],
  needed: ['Fill this in.', '请填写此项。'],
  both: ['It is replaced together with the address: enter both again.', '与地址一同更换，修改时请两项都重新填写。'],
  unconfirmed: ['Check the fingerprint and trust it, then save.', '请先核对指纹并信任此密钥，再保存。'],
})

const old = props.connection
const wanted = [old?.kind ?? props.kind ?? []].flat()
const isOffered = ({ kind, granted }: Kind) => (!wanted.length || wanted.includes(kind)) && (isAdmin.value || !granted)
const kinds = useLoad(async () => (await loadKinds()).filter(isOffered))
const form = reactive({
  name: old?.name ?? '',
  kind: old?.kind ?? '',
  config: copyJson(old?.config ?? {}),
  secret: '',
  secondSecret: '',
  dropsSecret: false,
})
watchEffect(() => (form.kind ||= kinds.data?.[0]?.kind ?? ''))
const chosen = computed(() => kinds.data?.find(({ kind }) => kind === form.kind))
watch(chosen, (kind) => !old && kind && (form.config = usualLists(kind)))
const longSecret = computed(() => chosen.value && longSecretOf(chosen.value, form.config))
const secondSecret = computed(() => chosen.value && secondSecretOf(chosen.value))
const needsSecret = computed(() => !!chosen.value?.schema['x-needs-secret'])
const secret = computed(() => [form.secret, secondSecret.value && form.secondSecret].filter(Boolean).join(' '))

const reliesOnStored = computed(() => old?.has_secret && !secret.value && !form.dropsSecret)
const isMoved = computed(() => old && !isSameConfig(old.config, form.config))
const secretHelp = computed(() => {
  if (props.secretOnly) return t.replaces
  if (old?.has_secret && !form.dropsSecret) return isMoved.value ? t.again : t.kept
  return chosen.value && say((longSecret.value ?? chosen.value.secret).help)
})

function settings() {
  return { kind: form.kind, config: form.config, secret: form.dropsSecret ? '' : secret.value || undefined }
}

const trial = useTrial(async () => {
  if (!old || !reliesOnStored.value) return api.post('/connections/test', { body: settings() })
  if (isMoved.value) throw refusal({ field: 'secret', message: t.again })
  return testSaved(old.id)
})
watch(settings, trial.forget, { deep: true })
const testProblems = computed(() => (trial.error instanceof ApiError ? trial.error.problems : []))
const secretError = computed(() => testProblems.value.some(({ field }) => field === 'secret'))

async function trust(fingerprint: string) {
  form.config = { ...form.config, host_key: fingerprint }
  await nextTick()
  await trial.run()
}

/** A host that cannot be reached now may still be saved, and trusted later. */
async function offerHostKey() {
  if (!trial.verdict) await trial.run()
  if (trial.verdict?.host_key) throw refusal({ field: '', message: t.unconfirmed })
}

async function save() {
  if (needsSecret.value && !form.secret && !reliesOnStored.value) throw refusal({ field: 'secret', message: t.needed })
  if (!old && form.kind === 'ssh' && !form.config.host_key) await offerHostKey()
  if (props.secretOnly && !form.secret && !form.dropsSecret) throw refusal({ field: 'secret', message: t.enter })
  const body = { name: form.name.trim(), ...settings() }
  const saved = old
    ? await api.put('/connections/{id}', { params: { path: { id: old.id } }, body })
    : await api.post('/connections', { body })
  verdicts.set(versionOf(saved), trial.verdict)
  emit('saved', saved)
}
</script>

<template>
  <FormDialog
    :title="secretOnly ? t.credentials : old ? t.edit : t.add"
    :width="wanted.length ? 540 : 680"
    :send="save"
    :field-of="{ name_taken: 'name' }"
    @close="emit('close')"
  >
    <LoadState v-slot="{ data }" :load="kinds">
      <div v-if="old && secretOnly">
        <h3 class="clip">{{ old.name }}</h3>
        <p class="mono muted clip">{{ addressOf(old) }}</p>
      </div>
      <template v-else-if="chosen">
        <KindPicker v-if="data.length > 1" v-model="form.kind" :kinds="data" :help="say(chosen.description)" />
        <TextField
          v-model="form.name"
          :label="words.name"
          field="name"
          required
          :help="old && old.name !== form.name ? t.renamed : t.nameHelp"
        />
        <ConfigFields
          v-if="!needsSecret"
          :key="form.kind"
          v-model="form.config"
          :kind="chosen"
          :test-problems="secretError ? [] : testProblems"
        />
      </template>
      <TextField
        v-if="chosen && !chosen.schema['x-no-secret']"
        v-model="form.secret"
        :label="say((longSecret ?? chosen.secret).label)"
        field="secret"
        :type="longSecret ? 'textarea' : 'password'"
        autocomplete="new-password"
        spellcheck="false"
        :disabled="form.dropsSecret"
        :required="needsSecret && !old?.has_secret"
        :help="secretHelp"
      />
      <TextField
        v-if="secondSecret"
        v-model="form.secondSecret"
        :label="say(secondSecret.label)"
        type="password"
        autocomplete="new-password"
        :help="old?.has_secret ? t.both : say(secondSecret.help)"
      />
      <ConfigFields
        v-if="chosen && needsSecret && !secretOnly"
        :key="form.kind"
        v-model="form.config"
        :kind="chosen"
        :test-problems="secretError ? [] : testProblems"
      />
      <NCheckbox v-if="old?.has_secret && !needsSecret" v-model:checked="form.dropsSecret" size="small">{{
        t.drop
      }}</NCheckbox>
      <TrialResult
        v-if="trial.verdict || (trial.error && (secretOnly || secretError || !testProblems.length))"
        :trial="trial"
      >
        <HostKey
          v-if="trial.verdict?.host_key && !secretOnly"
          :fingerprint="trial.verdict.host_key"
          :is-changed="trial.verdict.code === 'changed_host_key'"
          @trusted="trust"
        />
      </TrialResult>
    </LoadState>
    <template #aside>
      <NButton :loading="trial.isBusy" :disabled="!chosen" @click="trial.run">{{ testLabelOf(chosen) }}</NButton>
    </template>
  </FormDialog>
</template>
