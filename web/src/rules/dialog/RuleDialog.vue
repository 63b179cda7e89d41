<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, reactive, ref } from 'vue'
import ConflictsDialog from '@/agents/conflicts/ConflictsDialog.vue'
import { useConflicts } from '@/agents/conflicts/useConflicts'
import { api } from '@/api'
import { isAdmin } from '@/api/login'
import { refusal } from '@/api/refusal'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import { useSkills } from '@/common/skills'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import OwnPassword from '@/signin/OwnPassword.vue'
import { describeTerms } from '../describe'
import { aboutCategory, categoryName, ruleWords, SAFETY, VERDICTS, type Category, type Rule } from '../rules'
import CapFields from './CapFields.vue'
import ConditionFields from './ConditionFields.vue'
import { draftOf, gapsIn, termsOfDraft } from './draft'
import ProposalNote from './ProposalNote.vue'
import RulePart from './RulePart.vue'
import TargetFields from './TargetFields.vue'

/** It edits `rule`, or begins a new one with `proposal` or `text`. With no `agent`, the rule is for all agents. */
const props = defineProps<{
  agent?: string
  categories?: Category[]
  rule?: Rule
  proposal?: Schemas['RuleProposal']
  text?: string
}>()
const emit = defineEmits<{ saved: [] }>()

const t = texts({
  edit: ['Edit rule', '编辑规则'],
  confirm: ['Confirm the rule', '确认规则'],
  text: ['The rule in words', '规则内容'],
  textHelp: [
    'The model is told this, and a run that it stops says it.',
    '模型会看到这句话；被它终止的执行也会显示这句话。',
  ],
  enforce: ['What is enforced', '强制执行的内容'],
  deny: ['Refuse some calls', '禁止某些调用'],
  ask: ['Ask a person before some calls', '某些调用须经审批'],
  warn: ['Warn about some calls', '对某些调用发出警告'],
  cap: ['Set limits', '设置上限'],
  capHint: ['Time, retries, tokens, memory, concurrency', '时长、重试、token、内存、并发'],
  applies: ['When it applies', '生效条件'],
  when: ['Only on a condition', '仅在特定条件下生效'],
  whenHint: ['All that you fill in must hold', '所填条件须同时满足'],
  enabled: ['In use', '启用'],
  readBack: ['What it will do', '实际效果'],
  drifted: [
    'You changed what it does. Do its words still say the same?',
    '实际效果已改变，请核对规则内容是否仍然相符。',
  ],
  adopt: ['Use this as its words', '用这句话作为规则内容'],
  passwordHelp: [
    'A safety rule can be changed later, but never deleted or switched off.',
    '安全规则保存后可以修改，但不能删除或停用。',
  ],
  adminOnly: [
    'Only an administrator can set a safety rule. Choose another category.',
    '只有管理员可以设置安全规则，请选择其他类别。',
  ],
})

const [{ titleOf }, { success }] = [useSkills(), useFeedback()]
const start = props.rule ?? props.proposal?.rule ?? { category: 'execution', text: props.text ?? '' }
const draft = reactive(draftOf(props.agent ? start : { ...start, category: SAFETY }))
const password = ref('')

const category = computed(() => props.categories?.find(({ name }) => name === draft.category))
const isSafety = computed(() => draft.category === SAFETY)
const canDisable = computed(() => !isSafety.value && category.value?.can_disable !== false)
const terms = computed(() => termsOfDraft({ ...draft, enabled: draft.enabled || !canDisable.value }))
const choices = computed(() =>
  props.categories?.map(({ name }) => ({
    value: name,
    label: categoryName(name),
    disabled: name === SAFETY && !isAdmin.value,
  })),
)

const readBack = computed(() => describeTerms(terms.value, titleOf))
const hasDrifted = computed(
  () => !!start.text && draft.text === start.text && readBack.value !== describeTerms(start, titleOf),
)
const conflicts = useConflicts(() => ({ agent: props.agent, rule: terms.value, rule_id: props.rule?.id }))

function save() {
  const [id, rule] = [props.agent, props.rule?.id]
  const source = props.proposal ? ('assistant' as const) : undefined
  const body = { ...terms.value, source, password: isSafety.value ? password.value : undefined }
  if (!id) return rule ? api.put('/rules/{rule}', { params: { path: { rule } }, body }) : api.post('/rules', { body })
  return rule
    ? api.put('/agents/{id}/rules/{rule}', { params: { path: { id, rule } }, body })
    : api.post('/agents/{id}/rules', { params: { path: { id } }, body })
}

async function send() {
  const gaps = gapsIn(draft)
  if (isSafety.value && !isAdmin.value) throw refusal({ field: 'category', message: t.adminOnly })
  if (gaps.length) throw refusal(...gaps)
  if (props.agent && !(await conflicts.settle())) return false
  const { id } = await save()
  success(words.saved)
  emit('saved')
  if (props.agent) void conflicts.followUp(props.agent, { rule: terms.value, rule_id: id })
}
</script>

<template>
  <FormDialog
    :title="rule ? t.edit : proposal ? t.confirm : ruleWords.add"
    :width="720"
    :send="send"
    :field-of="{ password_needed: 'password', bad_login: 'password' }"
  >
    <ProposalNote v-if="proposal" :proposal="proposal" />
    <TextField v-model="draft.text" field="text" type="textarea" :label="t.text" :help="t.textHelp" />
    <FormField
      v-if="agent"
      v-slot="{ id }"
      field="category"
      :label="ruleWords.category"
      :help="category && aboutCategory(category)"
      :error="isSafety && !isAdmin ? t.adminOnly : undefined"
    >
      <ChoiceSelect :id="id" v-model:value="draft.category" :options="choices" :disabled="rule && !rule.may.delete" />
    </FormField>
    <FormField field="enforce" :label="t.enforce">
      <RulePart
        v-for="verdict in VERDICTS"
        :key="verdict"
        v-model="draft.does[verdict]"
        :title="t[verdict]"
        :field="`enforce.${verdict}`"
      >
        <TargetFields v-model="draft[verdict]" :field="`enforce.${verdict}`" />
      </RulePart>
      <RulePart v-model="draft.does.cap" field="enforce.cap" :title="t.cap" :hint="t.capHint">
        <CapFields v-model="draft.cap" />
      </RulePart>
    </FormField>
    <FormField :label="t.applies">
      <RulePart v-model="draft.isConditional" field="when" :title="t.when" :hint="t.whenHint">
        <ConditionFields v-model="draft.when" />
      </RulePart>
    </FormField>
    <div class="read-back" :class="{ enforced: terms.enforce }" role="status" :aria-label="t.readBack">
      <h3>{{ terms.enforce ? ruleWords.enforced : ruleWords.advice }}</h3>
      <p>{{ readBack }}</p>
      <p v-if="terms.enforce && (hasDrifted || !draft.text)" class="small adopt">
        <span v-if="hasDrifted">{{ t.drifted }}</span>
        <button type="button" class="plain link" @click="draft.text = readBack">{{ t.adopt }}</button>
      </p>
    </div>
    <OwnPassword v-if="isSafety && isAdmin" v-model="password" :help="t.passwordHelp" />
    <ConflictsDialog :conflicts="conflicts" />
    <template #aside>
      <NCheckbox v-if="canDisable" v-model:checked="draft.enabled">{{ t.enabled }}</NCheckbox>
    </template>
  </FormDialog>
</template>

<style scoped>
.read-back {
  padding: 10px 14px;
  border-radius: 6px;
  background: var(--idle-soft);
}
.enforced {
  background: var(--accent-soft);
}
.adopt {
  display: flex;
  flex-wrap: wrap;
  gap: 0 8px;
  margin-top: 6px;
}
</style>
