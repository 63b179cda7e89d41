<!-- Edits an agent, or makes one: from nothing, or `?like=` another. -->
<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { computed, shallowRef, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { api, everything } from '@/api'
import { writeJson } from '@/api/json'
import { useFeedback } from '@/common/feedback'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import { guardUnsaved } from '@/common/unsaved'
import { texts } from '@/language'
import { words } from '@/language/words'
import { keyOf } from '@/tasks/keyOf'
import type { AgentDocument } from '../agents'
import CollectionFields from './CollectionFields.vue'
import ConnectionFields from './ConnectionFields.vue'
import LimitFields from './LimitFields.vue'
import ModelFields from './ModelFields.vue'
import PackFields from './PackFields.vue'
import SkillFields from './SkillFields.vue'

const props = defineProps<{ id?: string }>()

const t = texts({
  who: ['Who it is', '基本信息'],
  nameExample: ['Such as: Equipment analyst', '例如：设备分析员'],
  renamed: [
    'Saved tasks follow. Programs and YAML files that use the old name will fail until you change them.',
    '已保存的任务不受影响。按旧名称调用它的程序和 YAML 文件需要随之修改，否则会失败。',
  ],
  description: ['Description', '描述'],
  descriptionHint: ['What it is for, so that a colleague can tell', '写明用途，方便同事了解'],
  soul: ['Standing instructions', '角色设定'],
  soulHelp: [
    'Its soul: the model reads this before every message.',
    '即它的“灵魂”：模型在处理每条消息之前都会先读到。',
  ],
  soulExample: [
    'Such as: You watch over our equipment. Look up figures before you answer, and put the conclusion first.',
    '例如：你负责监测厂里的设备。回答之前先查数据，先说结论，再列依据。',
  ],
  skills: ['Skills that it may use', '可用的技能'],
  reach: ['What it may reach', '可用的资源'],
  model: ['Model', '模型'],
  limits: ['Approval and limits', '审批与限额'],
  copy: (name?: string) => [`${name} (copy)`, `${name}（副本）`],
  applies: ['Changes apply at once, also to work under way.', '修改会立即生效，包括正在进行的工作。'],
})

const [route, router, { success }] = [useRoute(), useRouter(), useFeedback()]
const read = (id: string) => api.get('/agents/{id}', { params: { path: { id } } })

const load = useLoad(async (): Promise<AgentDocument> => {
  if (props.id) return read(props.id)
  const model = route.query.like && (await read(String(route.query.like)))
  return model ? { ...model, name: t.copy(model.name) } : {}
})
const connections = useLoad(() => everything((query) => api.get('/connections', { params: { query } })))

const agent = shallowRef<AgentDocument>({})
let saved = writeJson({})
watch(
  () => load.data,
  (loaded = {}) => ([agent.value, saved] = [loaded, writeJson(loaded)]),
)
guardUnsaved(() => writeJson(agent.value) !== saved)

const name = keyOf(agent, 'name', '')
const description = keyOf(agent, 'description', '')
const soul = keyOf(agent, 'soul', '')
const skills = keyOf(agent, 'skills', [])
const model = keyOf(agent, 'model', {})
const isRenamed = computed(() => props.id && name.value !== load.data?.name)

async function save() {
  const [id, body] = [props.id, { ...agent.value, name: name.value.trim() }]
  await (id ? api.put('/agents/{id}', { params: { path: { id } }, body }) : api.post('/agents', { body }))
  saved = writeJson(agent.value)
  success(words.saved)
  await router.push('/agents')
}
</script>

<template>
  <div class="page">
    <LoadState :load="load">
      <SubmitForm :send="save" :field-of="{ name_taken: 'name' }">
        <div class="columns">
          <div class="stack">
            <PanelCard :title="t.who">
              <TextField
                v-model="name"
                field="name"
                required
                :label="words.name"
                :placeholder="t.nameExample"
                :help="isRenamed ? t.renamed : undefined"
              />
              <TextField
                v-model="description"
                field="description"
                :label="t.description"
                :placeholder="t.descriptionHint"
              />
              <FormField v-slot="{ id: input }" field="soul" :label="t.soul" :help="t.soulHelp">
                <NInput
                  v-model:value="soul"
                  type="textarea"
                  :autosize="{ minRows: 5, maxRows: 18 }"
                  :placeholder="t.soulExample"
                  :input-props="{ id: input }"
                />
              </FormField>
            </PanelCard>
            <PanelCard :title="t.model"><ModelFields v-model="model" :connections="connections" /></PanelCard>
            <PanelCard :title="t.limits"><LimitFields v-model="agent" /></PanelCard>
          </div>
          <div class="stack">
            <PanelCard :title="t.skills"><SkillFields v-model="skills" /></PanelCard>
            <PanelCard :title="t.reach">
              <ConnectionFields v-model="agent" :connections="connections" />
              <CollectionFields v-model="agent" />
              <PackFields v-model="agent" />
            </PanelCard>
          </div>
        </div>
        <template #actions="{ isBusy }">
          <footer class="card row">
            <span class="grow small muted">{{ id ? t.applies : '' }}</span>
            <NButton quaternary @click="router.push('/agents')">{{ words.cancel }}</NButton>
            <NButton type="primary" attr-type="submit" :loading="isBusy">{{ words.save }}</NButton>
          </footer>
        </template>
      </SubmitForm>
    </LoadState>
  </div>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr));
  gap: 14px;
}
.page :deep(:is(.faulty, [role='alert'])) {
  scroll-margin-block: 80px;
}
footer {
  position: sticky;
  z-index: 2;
  bottom: 0;
  padding-block: 10px;
}
</style>
