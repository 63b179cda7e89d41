<!-- Shows itself while `draft.conflict` is set. Emits `saved` once my changes are saved on top of theirs. -->
<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import type { Task } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import { useFeedback } from '@/common/feedback'
import { formatTime } from '@/common/format'
import { texts } from '@/language'
import { words } from '@/language/words'
import { documentOf } from './document'
import DocumentDiff from './DocumentDiff.vue'
import type { Conflict, TaskDraft } from './draft'

const props = defineProps<{ draft: TaskDraft }>()
const emit = defineEmits<{ saved: [task: Task] }>()

const t = texts({
  title: ['Someone else has saved this task', '其他人已保存过此任务'],
  when: ({ savedBy, theirs: { version, updated_at } }: Conflict) => [
    `${savedBy} saved version ${version} at ${formatTime(updated_at)}, while you were editing. Your changes are not saved yet.`,
    `在你编辑期间，${savedBy} 于 ${formatTime(updated_at)} 保存了第 ${version} 版。你的修改尚未保存。`,
  ],
  theirs: ['What they changed', '对方的修改'],
  mine: ['What I changed', '我的修改'],
  apart: [
    'You changed different things, so keeping yours keeps theirs too.',
    '双方修改的内容互不重叠，保留你的修改时，对方的修改也会保留。',
  ],
  clashes: [
    'You both changed some of the same things. If you keep yours, it replaces theirs there; their version stays in the history.',
    '双方修改的内容有重叠。保留你的修改时，重叠处以你的为准；对方的版本仍留在历史版本中。',
  ],
  stops: ['The task is running, and saving it as a draft will stop it.', '任务正在运行，存为草稿会使它停止。'],
  takeTheirs: ['Discard mine, take theirs', '放弃我的，采用对方的'],
  saveCopy: ['Save mine as a copy', '把我的另存为副本'],
  keepMine: ['Keep mine on top of theirs', '在对方的基础上保留我的'],
  copied: ['Saved as a copy, which you are now editing', '已另存为副本，现在编辑的是副本'],
})

const router = useRouter()
const { attempt } = useFeedback()
const isCopying = ref(false)

const keepMine = (conflict: Conflict) =>
  attempt(async () => emit('saved', await props.draft.keepMine(conflict)), words.saved)

async function saveCopy(conflict: Conflict) {
  isCopying.value = true
  await attempt(async () => {
    const copy = await props.draft.saveCopy(conflict)
    await router.push(router.currentRoute.value.path.replace(conflict.theirs.id, copy.id))
  }, t.copied)
  isCopying.value = false
}
</script>

<template>
  <CardDialog
    v-if="draft.conflict"
    :title="t.title"
    :mask-closable="false"
    :width="1040"
    @close="draft.dismissConflict"
  >
    <div class="stack">
      <p>{{ t.when(draft.conflict) }}</p>
      <div class="sides">
        <h3>{{ t.theirs }}</h3>
        <h3>{{ t.mine }}</h3>
        <DocumentDiff :before="draft.saved" :after="documentOf(draft.conflict.theirs)" :label="t.theirs" />
        <DocumentDiff :before="draft.saved" :after="draft.document" :label="t.mine" />
      </div>
      <NAlert :type="draft.clashes ? 'warning' : 'info'">
        {{ draft.clashes ? t.clashes : t.apart }}
        <template v-if="draft.conflict.draft && draft.conflict.theirs.state === 'started'">{{ t.stops }}</template>
      </NAlert>
      <div class="row wrap">
        <NButton @click="draft.dismissConflict">{{ words.cancel }}</NButton>
        <span class="grow" />
        <NButton :disabled="isCopying" @click="draft.adopt(draft.conflict.theirs)">{{ t.takeTheirs }}</NButton>
        <NButton :loading="isCopying" @click="saveCopy(draft.conflict)">{{ t.saveCopy }}</NButton>
        <NButton type="primary" :disabled="isCopying" @click="keepMine(draft.conflict)">{{ t.keepMine }}</NButton>
      </div>
    </div>
  </CardDialog>
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 6px 12px;
}
.diff {
  max-height: 48vh;
}
</style>
