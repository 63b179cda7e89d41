<!-- The assistant's report of merges and archives. Nothing changes until it is applied. -->
<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, reactive, watch } from 'vue'
import { api } from '@/api'
import AssistantStatus from '@/assistant/AssistantStatus.vue'
import ProposalView from '@/assistant/ProposalView.vue'
import { useAssistant } from '@/assistant/useAssistant'
import CardDialog from '@/common/CardDialog.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import { plural, texts } from '@/language'
import { words } from '@/language/words'
import type { Rule } from './rules'

const props = defineProps<{ agent: string; rules: Rule[] }>()
const emit = defineEmits<{ applied: []; close: [] }>()

const t = texts({
  title: ['Compress the rules', '压缩规则'],
  working: ['The assistant is looking for repeated and outdated rules…', '配置助手正在查找重复和过时的规则…'],
  nothing: ['The assistant found nothing to merge or archive.', '配置助手没有发现可以合并或归档的规则。'],
  merge: (count: number) => [`Merge ${count} rules`, `合并 ${count} 条规则`],
  archive: ['Archive', '归档'],
  safety: (count: number) => [`Left as they are: ${plural(count, 'safety rule')}.`, `${count} 条安全规则不参与压缩。`],
  kept: ['What is merged or archived stays in the agent’s earlier versions.', '被合并或归档的规则仍保留在历史版本中。'],
  whole: ['Before and after the whole report', '全部采纳前后的对比'],
  again: ['Ask again', '重新生成'],
  apply: ['Apply', '应用'],
})

const asking = useAssistant((signal) => api.post('/assistant/compress-rules', { body: { agent: props.agent }, signal }))
const report = computed(() => asking.answer?.compression)
const entries = computed(() => [...(report.value?.merges ?? []), ...(report.value?.archives ?? [])])
const declined = reactive(new Set<object>())
const isTaken = (entry: object) => !declined.has(entry)
const textOf = (id: string) => props.rules.find((rule) => rule.id === id)?.text

void asking.ask()
watch(
  () => asking.phase === 'idle' && !asking.answer,
  (isStopped) => isStopped && emit('close'),
)

async function apply() {
  const { version, merges = [], archives = [] } = report.value!
  const body = { version, merges: merges.filter(isTaken), archives: archives.filter(isTaken) }
  const params = { path: { id: props.agent }, query: { source: 'assistant' } } as const
  await api.post('/agents/{id}/rules/compression', { params, body })
  emit('applied')
  emit('close')
}
</script>

<template>
  <CardDialog :title="t.title" :width="760" :mask-closable="false" @close="emit('close')">
    <SubmitForm :key="asking.phase" :send="apply">
      <AssistantStatus :asking="asking" :working="t.working" />
      <template v-if="asking.answer">
        <p v-if="!entries.length">{{ t.nothing }}</p>
        <ul v-else class="plain stack">
          <li v-for="(entry, index) in entries" :key="index">
            <NCheckbox :checked="isTaken(entry)" @update:checked="declined.delete(entry) || declined.add(entry)">
              {{ 'rules' in entry ? t.merge(entry.rules.length) : t.archive }}
            </NCheckbox>
            <p v-for="id in 'rules' in entry ? entry.rules : [entry.rule]" :key="id" class="muted">
              <component :is="isTaken(entry) ? 'del' : 'span'">{{ textOf(id) }}</component>
            </p>
            <p v-if="'rules' in entry" :class="{ muted: !isTaken(entry) }">→ {{ entry.text }}</p>
            <p v-else class="small">{{ entry.reason }}</p>
          </li>
        </ul>
        <p class="small muted">
          <template v-if="asking.answer.skipped_safety">{{ t.safety(asking.answer.skipped_safety) }}</template>
          {{ entries.length ? t.kept : '' }}
        </p>
        <template v-if="entries.length">
          <h3>{{ t.whole }}</h3>
          <ProposalView :proposal="asking.answer" />
        </template>
      </template>
      <template #actions="{ isBusy }">
        <div class="row">
          <NButton v-if="asking.answer" quaternary @click="asking.ask">{{ t.again }}</NButton>
          <span class="grow" />
          <NButton @click="emit('close')">{{ entries.length ? words.cancel : words.close }}</NButton>
          <NButton
            v-if="entries.length"
            type="primary"
            attr-type="submit"
            :disabled="!entries.some(isTaken)"
            :loading="isBusy"
          >
            {{ t.apply }}
          </NButton>
        </div>
      </template>
    </SubmitForm>
  </CardDialog>
</template>

<style scoped>
.n-checkbox {
  font-weight: 500;
}
li p {
  padding-left: 24px;
  white-space: pre-wrap;
}
</style>
