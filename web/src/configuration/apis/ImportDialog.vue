<!-- Imports an OpenAPI document or, given an API, imports it again. -->
<script setup lang="ts">
import { Upload } from '@lucide/vue'
import { useFileDialog } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { computed, reactive } from 'vue'
import { api } from '@/api'
import { refusal } from '@/api/refusal'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import ConnectionSelect from '@/schema/ConnectionSelect.vue'
import ChoiceField from '../ChoiceField.vue'
import { useInsisting, type Api } from './apis'

const props = defineProps<{ old?: Api; connection?: string }>()
const emit = defineEmits<{ saved: []; close: [] }>()

const t = texts({
  add: ['Import an API', '导入接口'],
  again: (title: string) => [`Import “${title}” again`, `重新导入“${title}”`],
  action: ['Import', '导入'],
  about: [
    'Each operation in an OpenAPI or Swagger document becomes a skill with its own form.',
    'OpenAPI 或 Swagger 文档中的每个操作都会成为带表单的技能。',
  ],
  connection: ['Connection', '连接'],
  connectionHelp: ['Its address and login are used for every call.', '每次调用都使用它的地址和登录凭据。'],
  source: ['Document', '接口文档'],
  url: ['From an address', '从网址获取'],
  file: ['From a file', '上传文件'],
  text: ['Pasted', '粘贴内容'],
  address: ['Address', '文档地址'],
  addressHelp: ['A whole address, or a path under the connection’s.', '完整网址，或连接的基础地址之后的路径。'],
  choose: ['Choose a file', '选择文件'],
  formats: ['JSON or YAML', 'JSON 或 YAML'],
  name: ['Short name', '简称'],
  nameHelp: [
    'Tasks name its skills by this. If left empty, it is the connection’s name.',
    '任务按这个简称引用它的技能。不填则使用连接的名称。',
  ],
  missing: ['Fill this in.', '请填写此项。'],
  unchanged: ['Nothing was changed.', '没有做任何更改。'],
})

type Source = 'url' | 'file' | 'text'
const form = reactive({
  connection: props.connection,
  source: (props.old && !props.old.url ? 'file' : 'url') as Source,
  url: props.old?.url ?? '',
  text: '',
  name: '',
})
const sources = computed(() => (['url', 'file', 'text'] as const).map((value) => ({ value, label: t[value] })))
const picker = useFileDialog({ multiple: false, accept: '.json,.yaml,.yml,.txt' })
const file = computed(() => picker.files.value?.[0])
const insisting = useInsisting()

async function save() {
  const field = form.source === 'url' ? 'url' : 'document'
  const source = form.source === 'file' ? await file.value?.text() : form[form.source].trim()
  const body = { connection: form.connection, [field]: source }
  const missing = ['connection', field].filter((key) => !body[key])
  if (missing.length) throw refusal(...missing.map((field) => ({ field, message: t.missing })))
  const id = props.old?.id
  if (!id) await api.post('/apis', { body: { ...body, name: form.name.trim() || undefined } })
  else if (!(await insisting((query) => api.put('/apis/{id}', { params: { path: { id }, query }, body }))))
    throw refusal({ field, message: t.unchanged })
  emit('saved')
}
</script>

<template>
  <FormDialog
    :title="old ? t.again(old.title) : t.add"
    :action="t.action"
    :width="540"
    :send="save"
    :field-of="{ name_taken: 'name' }"
    @close="emit('close')"
  >
    <p class="muted">{{ t.about }}</p>
    <FormField v-slot="{ id }" :label="t.connection" field="connection" required :help="t.connectionHelp">
      <ConnectionSelect :id="id" v-model="form.connection" kind="http" />
    </FormField>
    <ChoiceField v-model="form.source" :label="t.source" :choices="sources" />
    <TextField
      v-if="form.source === 'url'"
      v-model="form.url"
      :label="t.address"
      field="url"
      required
      placeholder="/v3/api-docs"
      :help="t.addressHelp"
    />
    <FormField v-else-if="form.source === 'file'" field="document">
      <div class="row">
        <NButton @click="picker.open()">
          <template #icon><Upload :size="15" /></template>
          {{ t.choose }}
        </NButton>
        <span class="clip" :class="{ muted: !file }">{{ file?.name ?? t.formats }}</span>
      </div>
    </FormField>
    <TextField v-else v-model="form.text" :label="t.formats" field="document" type="textarea" required />
    <TextField
      v-if="!old"
      v-model="form.name"
      :label="t.name"
      field="name"
      :placeholder="form.connection"
      :help="t.nameHelp"
    />
  </FormDialog>
</template>
