<script setup lang="ts">
import { Bot } from '@lucide/vue'
import { NSelect } from 'naive-ui'
import { computed, shallowRef } from 'vue'
import { api } from '@/api'
import { isAdmin } from '@/api/login'
import { canManage, teamId } from '@/api/space'
import type { Schemas } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import FormField from '@/common/FormField.vue'
import PanelCard from '@/common/PanelCard.vue'
import AddButton from '@/configuration/AddButton.vue'
import { testLabelOf, type Connection } from '@/configuration/connections/connection'
import ConnectionCard from '@/configuration/connections/ConnectionCard.vue'
import ConnectionDialog from '@/configuration/connections/ConnectionDialog.vue'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { words } from '@/language/words'
import { modelWords, providerName } from './models'

const props = defineProps<{ connections: Connection[]; defaults: Schemas['DefaultModels'] }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  title: ['Model connections', '模型连接'],
  add: ['Add a model', '添加模型'],
  none: ['No model yet', '还没有可用的模型'],
  noneHint: [
    'Agents need a language model. Add one that runs on your own network, such as Ollama, or a service such as DeepSeek with its API key.',
    '智能体需要大模型才能工作。可以添加内网中的模型（如 Ollama），也可以凭 API 密钥添加 DeepSeek 等在线服务。',
  ],
  memberHint: ['An administrator can also share one with everyone.', '也可以请管理员设置一个全员默认的模型。'],
  own: ['My default', '我的默认模型'],
  ownHelp: ['For your agents and steps that name no model.', '你的智能体和步骤未指定模型时使用。'],
  sharedHelp: [
    'For users with no default of their own. They spend its key, but never see it.',
    '供没有自己默认模型的用户使用。他们会消耗其密钥的额度，但看不到密钥。',
  ],
  follows: (model: string) => [`Everyone’s default: ${model}`, `全员默认：${model}`],
  unchosen: ['None chosen', '未选择'],
  loss: ['Agents and steps that name it will fail.', '指定了它的智能体和步骤将会失败。'],
})

const { attempt, confirm, success } = useFeedback()
const dialog = shallowRef<{ connection?: Connection; secretOnly?: boolean }>()
const options = computed(() => props.connections.map(({ id, name }) => ({ value: id, label: name })))
const fallback = computed(() => (props.defaults.shared ? t.follows(props.defaults.shared.model) : t.unchosen))

async function choose(connection: string | null, shared = false) {
  await attempt(() => api.put('/models/default', { body: { connection, shared } }), words.saved)
  emit('changed')
}

/** The first model becomes the default, so that chat works at once. */
async function showSaved({ id }: Connection) {
  if (!props.defaults.own && !props.defaults.shared) return choose(id)
  success(words.saved)
  emit('changed')
}

async function remove({ id, name }: Connection) {
  if (!(await confirm(shared.deleteTitle(name), t.loss, words.delete))) return
  await attempt(() => api.delete('/connections/{id}', { params: { path: { id } } }), shared.deleted)
  emit('changed')
}
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <AddButton v-if="canManage" type="primary" @click="dialog = {}">{{ t.add }}</AddButton>
    </template>
    <EmptyState
      v-if="!connections.length && !defaults.shared"
      :icon="Bot"
      :title="t.none"
      :hint="isAdmin ? t.noneHint : `${t.noneHint} ${t.memberHint}`"
    />
    <div v-else class="cells">
      <FormField :label="t.own" :help="t.ownHelp">
        <NSelect
          :value="defaults.own?.connection ?? null"
          :options="options"
          :placeholder="fallback"
          :disabled="!canManage"
          clearable
          @update:value="choose($event)"
        />
      </FormField>
      <FormField v-if="isAdmin && !teamId" :label="modelWords.shared" :help="t.sharedHelp">
        <NSelect
          :value="defaults.shared?.connection ?? null"
          :options="options"
          :placeholder="defaults.shared?.model ?? t.unchosen"
          clearable
          @update:value="choose($event, true)"
        />
      </FormField>
    </div>
    <div v-if="connections.length" class="cells">
      <ConnectionCard
        v-for="connection in connections"
        :key="connection.id"
        :connection="connection"
        :kind-title="providerName(connection.config.provider)"
        :test-label="testLabelOf()"
        @edit="dialog = { connection }"
        @change-secret="dialog = { connection, secretOnly: true }"
        @delete="remove(connection)"
      />
    </div>
    <ConnectionDialog v-if="dialog" v-bind="dialog" kind="model" @saved="showSaved" @close="dialog = undefined" />
  </PanelCard>
</template>

<style scoped>
.cells {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(295px, 100%), 1fr));
  gap: 14px;
}
</style>
