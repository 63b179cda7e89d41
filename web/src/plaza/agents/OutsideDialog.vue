<!-- Lists an agent that another program serves, or the next version of such a listing. -->
<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { api } from '@/api'
import { isRecord, parseJson, writeJson } from '@/api/json'
import { refusal } from '@/api/refusal'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import ChoiceField from '@/configuration/ChoiceField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import FieldRow from '@/tasks/settings/FieldRow.vue'
import { plazaWords, type ListingDetail } from '../plaza'
import CardFields from '../publish/CardFields.vue'
import PlacementFields from '../publish/PlacementFields.vue'
import { cardOf, type Placement } from '../publish/publication'
import { usePublished } from '../publish/published'

const props = defineProps<{ replaces?: ListingDetail }>()
const emit = defineEmits<{ published: [] }>()

const t = texts({
  about: [
    'List an agent that another system serves. Its address is shown to all who can find it. Enter no key: each user brings their own.',
    '登记由其他系统提供的智能体。能找到它的人都能看到接口地址。请不要填写密钥，每位用户使用自己的。',
  ],
  url: ['Address', '接口地址'],
  protocol: ['It speaks', '接口类型'],
  openai: ['OpenAI’s API', 'OpenAI 兼容'],
  json: ['Its own JSON', '自定义 JSON'],
  auth: ['Authentication', '鉴权方式'],
  none: ['None', '无'],
  bearer: ['Bearer token', 'Bearer 令牌'],
  header: ['A header', '请求头'],
  headerName: ['The header’s name', '请求头名称'],
  model: ['Its model’s name there', '对方的模型名称'],
  example: ['An example request', '请求示例'],
  notJson: ['Write one JSON object, such as {"query": "Hello"}.', '请填写一个 JSON 对象，例如 {"query": "你好"}。'],
  message: ['The field for the message', '放置问题的字段'],
  answer: ['The field of the answer', '存放回答的字段'],
  whole: ['The whole reply', '整个响应'],
})

const showListing = usePublished()
const old = props.replaces?.template.outside
const card = ref(cardOf(props.replaces ?? {}))
const placement = ref<Placement>(props.replaces ? { replaces: props.replaces.id, team: props.replaces.team } : {})
const form = reactive({
  url: old?.url ?? '',
  protocol: old?.protocol ?? 'openai',
  auth: old?.auth ?? 'bearer',
  header: old?.header ?? '',
  model: String(old?.example?.model ?? ''),
  example: writeJson(old?.example ?? { query: 'Hello' }, 2),
  message: old?.message ?? 'query',
  answer: old?.answer ?? '',
})
const protocols = computed(() => (['openai', 'json'] as const).map((value) => ({ value, label: t[value] })))
const auths = computed(() => (['none', 'bearer', 'header'] as const).map((value) => ({ value, label: t[value] })))

function readExample(): Record<string, unknown> {
  try {
    const example = parseJson(form.example)
    if (isRecord(example)) return example
  } catch {
    // It is refused below, as any other value is.
  }
  throw refusal({ field: 'example', message: t.notJson })
}

async function send() {
  const { contributor: provider, ...rest } = card.value
  const { url, protocol, auth, header, model, message, answer } = form
  const shape = protocol === 'openai' ? { model } : { example: readExample(), message, answer }
  const access = { url: url.trim(), protocol, auth, header: auth === 'header' ? header.trim() : undefined }
  const listing = await api.post('/templates/outside', {
    body: { ...rest, provider, ...access, ...shape, ...placement.value },
  })
  emit('published')
  await showListing(listing)
}
</script>

<template>
  <FormDialog :title="plazaWords.register" :action="words.publish" :width="680" :send="send">
    <p class="muted">{{ t.about }}</p>
    <CardFields v-model="card" kind="outside" />
    <TextField v-model="form.url" :label="t.url" field="url" required placeholder="https://agents.example.org/v1" />
    <FieldRow>
      <ChoiceField v-model="form.protocol" :label="t.protocol" field="protocol" :choices="protocols" />
      <ChoiceField v-model="form.auth" :label="t.auth" field="auth" :choices="auths" />
    </FieldRow>
    <TextField
      v-if="form.auth === 'header'"
      v-model="form.header"
      :label="t.headerName"
      field="header"
      required
      placeholder="X-API-Key"
    />
    <TextField v-if="form.protocol === 'openai'" v-model="form.model" :label="t.model" field="model" required />
    <template v-else>
      <TextField
        v-model="form.example"
        :label="t.example"
        field="example"
        type="textarea"
        required
        spellcheck="false"
      />
      <FieldRow>
        <TextField v-model="form.message" :label="t.message" field="message" required placeholder="input.text" />
        <TextField v-model="form.answer" :label="t.answer" field="answer" :placeholder="t.whole" />
      </FieldRow>
    </template>
    <PlacementFields v-model="placement" kind="outside" :earlier="replaces" />
  </FormDialog>
</template>
