<script setup lang="ts">
import { NInput } from 'naive-ui'
import { api } from '@/api'
import FormField from '@/common/FormField.vue'
import SettingRow from '@/common/SettingRow.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import ConnectionSelect from '@/schema/ConnectionSelect.vue'
import ChoiceRow from './ChoiceRow.vue'
import NumberRow from './NumberRow.vue'
import SectionForm from './SectionForm.vue'

const t = texts({
  purpose: [
    'A second model can judge an agent’s plan, meaning the tool calls of one reply, before any of them runs. It can be wrong, so put what must never happen in the guard.',
    '智能体的计划（一次回复中的全部工具调用）执行之前，可以先由另一个模型审核。模型也会判断错，绝不允许发生的事请写进护栏。',
  ],
  plans: ['Plans to check', '审核哪些计划'],
  plansHelp: [
    'Each check is one more call of a model, and counts against budgets. If there is no verdict, nothing runs.',
    '每次审核多调用一次模型，并计入预算。没有得到结论时，计划不会执行。',
  ],
  model: ['Checker', '审核模型'],
  modelHelp: [
    'It reads the request, the latest turns and the plan. A small model is a poor judge.',
    '它会看到用户的要求、最近几轮对话和计划本身。太小的模型判断不可靠。',
  ],
  connection: ['Model connection', '模型连接'],
  own: ['Each agent’s own model', '各智能体自己的模型'],
  name: ['Another model on that server', '改用该服务器上的其他模型'],
  nameHint: ['As the connection says', '按连接的设置'],
  instructions: ['What to look out for', '审核要点'],
  instructionsHelp: [
    'It always checks that the plan does what the user asked for. Add your own points here.',
    '它总会检查计划是否符合用户的要求。其他要点可以写在这里。',
  ],
  example: ['For example: nothing in the folder “contracts” is changed', '例如：不得修改“合同”文件夹中的文件'],
  revisions: ['Further tries', '允许修改的次数'],
  revisionsHelp: [
    'A rejection goes back to the agent with its reason, so many times in a row. One more fails the turn.',
    '被驳回的计划会连同原因退回给智能体。连续驳回超过这个次数，本轮对话即告失败。',
  ],
})
const planNames = texts({
  none: ['None', '不审核'],
  writing: ['Those that change or send something', '会修改或发送的计划'],
  all: ['All', '全部'],
})
</script>

<template>
  <SectionForm
    v-slot="{ form }"
    :purpose="t.purpose"
    :read="() => api.get('/harness/checker')"
    :save="(body) => api.put('/harness/checker', { body })"
  >
    <ChoiceRow v-model="form.plans" :title="t.plans" :explanation="t.plansHelp" :names="planNames" />
    <SettingRow :title="t.model" :explanation="t.modelHelp">
      <div class="stack">
        <FormField v-slot="{ id }" field="connection" :label="t.connection">
          <ConnectionSelect :id="id" v-model="form.connection" kind="model" :placeholder="t.own" />
        </FormField>
        <TextField v-model="form.model" field="model" :label="t.name" :placeholder="t.nameHint" />
      </div>
    </SettingRow>
    <SettingRow :title="t.instructions" :explanation="t.instructionsHelp">
      <FormField field="instructions">
        <NInput
          v-model:value="form.instructions"
          type="textarea"
          :placeholder="t.example"
          :input-props="{ 'aria-label': t.instructions }"
        />
      </FormField>
    </SettingRow>
    <NumberRow v-model="form.revisions" field="revisions" :title="t.revisions" :explanation="t.revisionsHelp" />
  </SectionForm>
</template>
