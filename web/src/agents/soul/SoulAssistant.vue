<!-- Has the assistant rewrite or compress the soul. An accepted proposal goes into the form, unsaved. -->
<script setup lang="ts">
import { Sparkles } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import AssistantNotice from '@/assistant/AssistantNotice.vue'
import AssistantStatus from '@/assistant/AssistantStatus.vue'
import ProposalView from '@/assistant/ProposalView.vue'
import { useAssistant, useAssistantState } from '@/assistant/useAssistant'
import { useFeedback } from '@/common/feedback'
import { merge } from '@/editor/merge'
import { texts } from '@/language'
import { hasText, partsOf } from './soul'
import type { Soul } from './useSoul'

const props = defineProps<{ soul: Soul }>()
const emit = defineEmits<{ accepted: [] }>()

const t = texts({
  title: ['Assistant', '配置助手'],
  instruction: ['How should the soul change?', '希望怎样修改角色定位？'],
  example: ['Such as: Make it a strict data analyst', '例如：改成严谨的数据分析师'],
  rewrite: ['Rewrite', '改写'],
  compress: ['Compress', '压缩'],
  compressHelp: ['Say the same in fewer words', '意思不变，说得更精练'],
  edited: [
    'You have edited the soul since you asked. Where you both changed a part, yours is kept.',
    '提交之后你又修改过角色定位。双方都改动的项目，将保留你的写法。',
  ],
  discard: ['Discard', '放弃'],
  accept: ['Accept', '采纳'],
  accepted: ['Accepted. Save to keep it.', '已采纳，保存后生效。'],
})

const [{ isReady }, { attempt }] = [useAssistantState(), useFeedback()]
const instruction = ref('')
let isCompressing = false

const asking = useAssistant(async (signal) => {
  await props.soul.commit()
  const soul = props.soul.parts
  const proposal = await (isCompressing
    ? api.post('/assistant/compress-soul', { body: { soul }, signal })
    : api.post('/assistant/rewrite-soul', { body: { soul, instruction: instruction.value }, signal }))
  return { proposal, sent: soul }
})
const canAsk = computed(() => isReady.value && asking.phase !== 'working')
const canRewrite = computed(() => canAsk.value && !!instruction.value.trim())
const canCompress = computed(() => canAsk.value && (props.soul.isTypedIn || hasText(props.soul.parts)))
const outcome = computed(
  () => asking.answer && merge(asking.answer.sent, props.soul.parts, partsOf(asking.answer.proposal.soul)),
)

function ask(compress: boolean) {
  isCompressing = compress
  void asking.ask()
}

function onEnter(event: KeyboardEvent) {
  if (event.isComposing) return
  event.preventDefault()
  if (canRewrite.value) ask(false)
}

async function accept() {
  await props.soul.commit()
  if (!outcome.value) return
  props.soul.setParts(outcome.value.merged)
  asking.drop()
  emit('accepted')
}
</script>

<template>
  <section class="stack assistant" :aria-label="t.title">
    <h3 class="row">
      <Sparkles :size="15" class="link" />{{ t.title }}<span class="small muted clip">{{ t.instruction }}</span>
    </h3>
    <div class="row wrap">
      <NInput
        v-model:value="instruction"
        :placeholder="t.example"
        :input-props="{ 'aria-label': t.instruction, autocomplete: 'off' }"
        @keydown.enter="onEnter"
      />
      <NButton secondary type="primary" :disabled="!canRewrite" @click="ask(false)">{{ t.rewrite }}</NButton>
      <NButton :title="t.compressHelp" :disabled="!canCompress" @click="ask(true)">{{ t.compress }}</NButton>
    </div>
    <AssistantNotice />
    <AssistantStatus :asking="asking" />
    <template v-if="asking.answer">
      <ProposalView :proposal="asking.answer.proposal" />
      <p v-if="outcome?.clashes" class="small bad">{{ t.edited }}</p>
      <div class="row">
        <span class="grow" />
        <NButton @click="asking.drop">{{ t.discard }}</NButton>
        <NButton type="primary" @click="attempt(accept, t.accepted)">{{ t.accept }}</NButton>
      </div>
    </template>
  </section>
</template>

<style scoped>
.assistant {
  gap: 8px;
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
h3 {
  gap: 6px;
  font-size: 13px;
  font-weight: 500;
  white-space: nowrap;
}
h3 > span {
  font-weight: 400;
}
.n-input {
  flex: 1 1 220px;
}
</style>
