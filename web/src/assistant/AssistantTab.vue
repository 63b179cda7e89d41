<script setup lang="ts">
import { api } from '@/api'
import FormField from '@/common/FormField.vue'
import SettingRow from '@/common/SettingRow.vue'
import SectionForm from '@/harness/SectionForm.vue'
import { texts } from '@/language'
import ConnectionSelect from '@/schema/ConnectionSelect.vue'
import DurationInput from '@/schema/DurationInput.vue'
import AssistantNotice from './AssistantNotice.vue'
import { useAssistantState } from './useAssistant'

const t = texts({
  purpose: [
    'On an agent’s page, the assistant rewrites and compresses souls, turns sentences into rules, tidies rules and looks for conflicts. It only proposes: nothing changes until you accept.',
    '配置助手在智能体的配置中心里改写和压缩角色定位、把一句话变成规则、整理规则并检测冲突。它只提建议，采纳之前不会改动任何内容。',
  ],
  model: ['Model', '模型'],
  modelHelp: [
    'If over half of its calls in five minutes fail, the assistant switches off until this model answers again.',
    '五分钟内超过一半的调用失败时，配置助手会暂时停用，直到模型恢复。',
  ],
  connection: ['Model connection', '模型连接'],
  usual: ['The default model', '默认模型'],
  limits: ['Time limits', '时限'],
  limitsHelp: [
    'A model on a machine with no graphics card needs far longer.',
    '在没有显卡的机器上运行的模型，需要长得多的时限。',
  ],
  short_timeout: ['For a simple job, such as reading a sentence', '简单操作（如识别一句话）'],
  long_timeout: ['For a long job, such as compressing', '复杂操作（如压缩）'],
})
const USUAL_LIMITS = { short_timeout: '10s', long_timeout: '30s' }

const { load } = useAssistantState()
</script>

<template>
  <SectionForm
    v-slot="{ form }"
    :purpose="t.purpose"
    :read="() => api.get('/harness/assistant')"
    :save="(body) => api.put('/harness/assistant', { body })"
    @saved="load.reload"
  >
    <AssistantNotice />
    <SettingRow :title="t.model" :explanation="t.modelHelp">
      <FormField v-slot="{ id }" field="connection" :label="t.connection">
        <ConnectionSelect :id="id" v-model="form.connection" kind="model" :placeholder="t.usual" />
      </FormField>
    </SettingRow>
    <SettingRow :title="t.limits" :explanation="t.limitsHelp">
      <div class="stack">
        <FormField v-for="(usual, key) in USUAL_LIMITS" :key="key" v-slot="{ id }" :field="key" :label="t[key]">
          <DurationInput
            :id="id"
            :model-value="form[key]"
            :placeholder="usual"
            @update:model-value="form[key] = $event || usual"
          />
        </FormField>
      </div>
    </SettingRow>
  </SectionForm>
</template>
