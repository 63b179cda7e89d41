<script setup lang="ts">
import { api } from '@/api'
import SettingRow from '@/common/SettingRow.vue'
import { say, texts, type Pair } from '@/language'
import ChoiceRow from './ChoiceRow.vue'
import GuardTiers from './GuardTiers.vue'
import PatternsField from './PatternsField.vue'
import SectionForm from './SectionForm.vue'

const CHANNELS: Record<string, [title: Pair, explanation: Pair]> = {
  web: [
    ['Denied in the web app', '网页中禁止'],
    ['Chats, and tasks that are run by hand here', '网页上的对话，以及在网页上手动运行的任务'],
  ],
  api: [
    ['Denied on the command line and API', '命令行和 API 中禁止'],
    ['Whatever is asked for with an API key or from a terminal', '用 API 密钥或在终端里发起的对话和任务'],
  ],
  unattended: [
    ['Denied in unattended runs', '无人值守时禁止'],
    ['What a schedule, another trigger or triage starts', '由定时、其他触发条件或自动跟进启动的执行'],
  ],
  openai: [
    ['Denied at the OpenAI-compatible address', 'OpenAI 兼容接口中禁止'],
    ['Other programs that use an agent as their model', '把智能体当作模型使用的其他程序'],
  ],
  mcp: [
    ['Denied to MCP clients', 'MCP 客户端禁止'],
    ['Other programs that use your tasks as tools', '把你的任务当作工具使用的其他程序'],
  ],
}

const t = texts({
  purpose: [
    'The guard checks every call that a model makes or causes, whatever the model was told. Your own tasks are not affected, unless an agent governs them or a model starts them.',
    '模型发起或引起的每一次调用，都由护栏在执行前检查，与提示词无关。你自己的任务不受影响，除非它由智能体管理，或由模型启动。',
  ],
  mode: ['Mode', '模式'],
  modeHelp: [
    'With warnings only, calls go on as if there were no guard, and the run shows what it would have done.',
    '只警告时，调用照常进行，如同没有护栏；执行记录中会显示护栏本来会怎么处理。',
  ],
  tiers: ['Tiers', '分级'],
  tiersHelp: [
    'If several match a skill, the strictest holds. Allowing only spares the approval that a call needs for changing or sending something.',
    '一个技能匹配多个分级时，以最严格的为准。直接放行只免去“修改或发送前审批”，不会增加任何权限。',
  ],
})
const modeNames = texts({ block: ['Block', '拦截'], warn: ['Only warn', '只警告'] })
</script>

<template>
  <SectionForm
    v-slot="{ form }"
    :purpose="t.purpose"
    :read="() => api.get('/harness/guard')"
    :save="(body) => api.put('/harness/guard', { body })"
  >
    <ChoiceRow v-model="form.mode" :title="t.mode" :explanation="t.modeHelp" :names="modeNames" />
    <SettingRow :title="t.tiers" :explanation="t.tiersHelp" />
    <GuardTiers v-model="form.tiers" />
    <SettingRow
      v-for="([title, explanation], channel) in CHANNELS"
      :key="channel"
      :title="say(title)"
      :explanation="`${channel} · ${say(explanation)}`"
    >
      <PatternsField v-model="form.channels[channel]" :field="`channels.${channel}`" :label="say(title)" />
    </SettingRow>
  </SectionForm>
</template>
