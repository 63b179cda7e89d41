<!-- Edits the agent with this `id`, or makes one. If `start` changes, it follows and keeps what was typed. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, shallowRef, watch } from 'vue'
import { api, everything } from '@/api'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import PanelCard from '@/common/PanelCard.vue'
import { useSkills } from '@/common/skills'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import { guardUnsaved } from '@/common/unsaved'
import { merge } from '@/editor/merge'
import { isSame } from '@/graph/values'
import { texts } from '@/language'
import { words } from '@/language/words'
import { keyOf } from '@/tasks/keyOf'
import { createAgent, documentOf, type Agent, type AgentDocument } from '../agents'
import ConflictsDialog from '../conflicts/ConflictsDialog.vue'
import { useConflicts } from '../conflicts/useConflicts'
import { PASSWORD_REFUSALS } from '../password'
import { forbid } from '../permits'
import { hasText, partsOf } from '../soul/soul'
import SoulAssistant from '../soul/SoulAssistant.vue'
import SoulPanel from '../soul/SoulPanel.vue'
import { useSoul } from '../soul/useSoul'
import CollectionFields from './CollectionFields.vue'
import ConnectionFields from './ConnectionFields.vue'
import LimitFields from './LimitFields.vue'
import ModelFields from './ModelFields.vue'
import PackFields from './PackFields.vue'
import SkillFields from './SkillFields.vue'

const props = defineProps<{
  id?: string
  start: AgentDocument
  /** Makes a new agent in the place of the plain request. */
  create?: (document: AgentDocument) => Promise<Agent>
}>()
const emit = defineEmits<{ saved: [] }>()

const t = texts({
  renamed: [
    'Saved tasks follow the new name. Programs and YAML files that use the old one will fail until you change them.',
    '改名不影响已保存的任务。按旧名称调用它的程序和 YAML 文件需要随之修改，否则会失败。',
  ],
  description: ['Description', '描述'],
  descriptionHint: ['What it is for, so that a colleague can tell', '写明用途，方便同事了解'],
  skills: ['Skills that it may use', '可用的技能'],
  reach: ['What it may reach', '可用的资源'],
  model: ['Model', '模型'],
  limits: ['Approval and limits', '审批与限额'],
  applies: ['Changes apply at once, also to work under way.', '修改会立即生效，包括正在进行的工作。'],
  unsaved: ['You have unsaved changes.', '有尚未保存的修改。'],
  check: ['Check for conflicts', '检测冲突'],
})

const [{ attempt, success }, catalogue] = [useFeedback(), useSkills().load]
const connections = useLoad(() => everything((query) => api.get('/connections', { params: { query } })))

const stored = shallowRef(documentOf(props.start))
const agent = shallowRef(stored.value)
const soul = useSoul(agent)
const description = keyOf(agent, 'description', '')
const skills = keyOf(agent, 'skills', [])
const model = keyOf(agent, 'model', {})
const isChanged = computed(() => soul.isTypedIn || !isSame(agent.value, stored.value))
const isRenamed = computed(() => props.id && agent.value.name !== stored.value.name)
const hasProposal = shallowRef(false)
guardUnsaved(() => isChanged.value)

function follow(from: AgentDocument, to: AgentDocument) {
  stored.value = documentOf(to)
  agent.value = merge(from, agent.value, stored.value).merged
}
watch(
  () => props.start,
  (now) => isSame(documentOf(now), stored.value) || follow(stored.value, now),
)

const draft = () => ({ ...agent.value, name: agent.value.name?.trim() ?? '' })
const conflicts = useConflicts(
  () => ({ agent: props.id, document: draft() }),
  (unwanted) => (skills.value = forbid(skills.value, unwanted, catalogue.data?.map(({ name }) => name) ?? [])),
)
const review = () => attempt(() => soul.commit().then(conflicts.review))
const roleOf = (document: AgentDocument) => [partsOf(document), document.skills]

async function save() {
  await soul.commit()
  if (!(await conflicts.settle())) return
  const [{ id }, sent, body] = [props, agent.value, draft()]
  const query = hasProposal.value ? ({ source: 'assistant' } as const) : {}
  const saved = await (id
    ? api.put('/agents/{id}', { params: { path: { id }, query }, body })
    : (props.create ?? createAgent)(body))
  if (hasText(saved) && (!id || !isSame(roleOf(saved), roleOf(stored.value)))) void conflicts.followUp(saved.id)
  follow(sent, saved)
  hasProposal.value = false
  success(words.saved)
  emit('saved')
}
</script>

<template>
  <SubmitForm :send="save" needs="editor" :field-of="{ name_taken: 'name', ...PASSWORD_REFUSALS }">
    <slot />
    <div class="columns">
      <div class="stack">
        <SoulPanel :soul="soul">
          <p v-if="isRenamed" class="small muted">{{ t.renamed }}</p>
          <TextField
            v-model="description"
            field="description"
            :label="t.description"
            :placeholder="t.descriptionHint"
          />
          <SoulAssistant :soul="soul" @accepted="hasProposal = true" />
        </SoulPanel>
        <PanelCard :title="t.model"><ModelFields v-model="model" :connections="connections" /></PanelCard>
      </div>
      <div class="stack">
        <PanelCard :title="t.skills">
          <template #aside>
            <NButton size="small" quaternary type="primary" @click="review">{{ t.check }}</NButton>
          </template>
          <SkillFields v-model="skills" :categories="agent.categories" />
        </PanelCard>
        <PanelCard :title="t.reach">
          <ConnectionFields v-model="agent" :connections="connections" />
          <CollectionFields v-model="agent" />
          <PackFields v-model="agent" />
        </PanelCard>
        <PanelCard :title="t.limits"><LimitFields v-model="agent" /></PanelCard>
      </div>
    </div>
    <template #actions="{ isBusy }">
      <footer class="card row">
        <span class="small muted note">{{ id && (isChanged ? t.unsaved : t.applies) }}</span>
        <NButton quaternary @click="$router.push('/agents')">{{ words.cancel }}</NButton>
        <NButton type="primary" attr-type="submit" :loading="isBusy">{{ words.save }}</NButton>
      </footer>
    </template>
  </SubmitForm>
  <ConflictsDialog :conflicts="conflicts" />
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr));
  gap: 14px;
}
.columns :deep(:is(.faulty, [role='alert'])),
.columns + :deep([role='alert']) {
  scroll-margin-block: 80px;
}
footer {
  position: sticky;
  z-index: 2;
  bottom: 0;
  justify-content: end;
  padding-block: 10px;
}
.note {
  margin-right: auto;
}
@media (max-width: 600px) {
  .note {
    display: none;
  }
}
</style>
