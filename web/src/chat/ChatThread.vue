<!-- A conversation's turns, and the box for the next message. Key it by its chat. -->
<script setup lang="ts">
import { ArrowDown, CloudOff, Paperclip } from '@lucide/vue'
import { useDocumentVisibility, useDropZone, whenever } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import { describeError } from '@/api/error'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import { isLive } from '@/common/status'
import { useCompaction } from '@/context/compaction'
import SummaryMark from '@/context/SummaryMark.vue'
import { texts } from '@/language'
import { translate } from '@/language/server'
import { words } from '@/language/words'
import type { Chat } from './chat'
import ChatSettings from './ChatSettings.vue'
import ChatWelcome from './ChatWelcome.vue'
import { loadChoices } from './choices'
import type { Draft } from './kept'
import MessageBox from './MessageBox.vue'
import NoModel from './NoModel.vue'
import ProgressNote from './ProgressNote.vue'
import { useEndInView } from './scroll'
import TurnView from './TurnView.vue'

const { chat } = defineProps<{ chat: Chat }>()

const t = texts({
  turns: ['Messages', '消息记录'],
  earlier: ['Show earlier messages', '查看更早的消息'],
  latest: ['Go to the latest', '回到最新'],
  drop: ['Drop files to attach them', '松开即可添加附件'],
  unsummarised: [
    'Earlier turns could not be summarised. Nothing is lost, and it will be tried again.',
    '较早的对话未能压缩为摘要。内容没有丢失，稍后会重试。',
  ],
  failed: ['This conversation could not be opened', '无法打开这个对话'],
})

const { attempt } = useFeedback()
const [root, box, visibility] = [useTemplateRef('root'), useTemplateRef('box'), useDocumentVisibility()]
const { isEndHidden, follow, keepingPlace } = useEndInView(useTemplateRef('frame'), useTemplateRef('content'))
const { isOverDropZone } = useDropZone(root, {
  checkValidity: (items) => [...items].some(({ kind }) => kind === 'file'),
  onDrop: (files) => files && box.value?.add(files),
})
const isLoadingEarlier = ref(false)
const { state: compaction, summaries } = useCompaction(chat)

const choices = useLoad(loadChoices, { every: 15_000 })
const agent = computed(() => {
  const wanted = chat.settings.agent
  return choices.data?.agents.find((each) => (wanted ? [each.id, each.name].includes(wanted) : each.default))
})
const latest = computed(() => chat.turns.at(-1))
const isAnswering = computed(() => latest.value && isLive(latest.value.status))
const needsModel = computed(() => agent.value && !agent.value.model?.connection && !choices.data?.hasDefaultModel)
whenever(() => visibility.value === 'visible', chat.refresh)

async function send(message: Draft) {
  await chat.send(message)
  follow()
}

async function showEarlier() {
  isLoadingEarlier.value = true
  await attempt(() => keepingPlace(chat.loadEarlier))
  isLoadingEarlier.value = false
}
</script>

<template>
  <div ref="root" class="thread">
    <div ref="frame" class="turns" role="log" tabindex="-1" :aria-label="t.turns">
      <div ref="content" class="column">
        <EmptyState
          v-if="!chat.isLoaded && chat.error"
          role="alert"
          :icon="CloudOff"
          :title="t.failed"
          :hint="describeError(chat.error)"
        >
          <NButton @click="chat.refresh">{{ words.retry }}</NButton>
        </EmptyState>
        <ChatWelcome
          v-else-if="chat.isLoaded && !latest"
          :agent="agent"
          :has-examples="!!agent?.default && chat.settings.mode !== 'plain'"
          @pick="box?.fill"
        />
        <NButton v-if="chat.cursor" quaternary size="small" :disabled="isLoadingEarlier" @click="showEarlier">
          {{ t.earlier }}
        </NButton>
        <template v-for="run in chat.turns" :key="run.id">
          <TurnView :run="run" :can-resume="run === latest" @changed="chat.note" />
          <SummaryMark
            v-if="summaries.has(run.id)"
            :summary="summaries.get(run.id)!"
            :whole="run.id === compaction?.through ? compaction.summary : undefined"
          />
        </template>
        <p v-if="compaction?.error" class="small muted">{{ t.unsummarised }} ({{ translate(compaction.error) }})</p>
      </div>
    </div>
    <div v-if="chat.isLoaded" class="column foot">
      <button v-if="isEndHidden" class="plain row down" :aria-label="t.latest" :title="t.latest" @click="follow">
        <ArrowDown :size="16" />
      </button>
      <NoModel v-if="needsModel && !latest" />
      <ProgressNote v-if="chat.id && latest" :chat="chat" />
      <MessageBox
        ref="box"
        :conversation="chat.id"
        :send="send"
        :stop="isAnswering ? () => chat.stop(latest!) : undefined"
      >
        <ChatSettings
          v-if="choices.data"
          :agents="choices.data.agents"
          :servers="choices.data.servers"
          :settings="chat.settings"
          :agent="agent"
          @change="attempt(() => chat.change($event))"
        />
        <span v-else-if="choices.error" class="small bad">{{ describeError(choices.error) }}</span>
      </MessageBox>
    </div>
    <div v-if="isOverDropZone" class="row drop"><Paperclip :size="18" />{{ t.drop }}</div>
  </div>
</template>

<style scoped>
.thread {
  position: relative;
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  min-height: 0;
}
.turns {
  position: relative;
  overflow: hidden auto;
  outline: none;
  overflow-anchor: none;
}
.column {
  display: flex;
  flex-direction: column;
  width: min(100%, 820px);
  margin: 0 auto;
  padding: 0 var(--gutter, 24px) 16px;
}
.turns .column {
  gap: 18px;
  min-height: 100%;
  padding-top: 16px;
}
.foot {
  position: relative;
  gap: 8px;
}
.down {
  position: absolute;
  top: -42px;
  left: calc(50% - 16px);
  padding: 7px;
  border: 1px solid var(--line);
  border-radius: 50%;
  background: var(--surface);
  box-shadow: 0 2px 8px #0000001a;
}
.drop {
  position: absolute;
  inset: 8px;
  justify-content: center;
  border: 2px dashed var(--accent);
  border-radius: 12px;
  background: var(--surface);
  color: var(--accent);
  font-size: 16px;
  opacity: 0.94;
  pointer-events: none;
}
</style>
