<!-- It opens by itself when `useConflicts` has a question. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import AssistantNotice from '@/assistant/AssistantNotice.vue'
import AssistantStatus from '@/assistant/AssistantStatus.vue'
import { useAssistantState } from '@/assistant/useAssistant'
import CardDialog from '@/common/CardDialog.vue'
import ToneTag from '@/common/ToneTag.vue'
import { plural, texts } from '@/language'
import { words } from '@/language/words'
import ConflictList from './ConflictList.vue'
import { without } from './conflicts'
import type { Conflicts } from './useConflicts'

const props = defineProps<{ conflicts: Conflicts }>()

const t = texts({
  title: ['Conflicts', '冲突检测'],
  none: ['No conflicts were found.', '没有发现冲突。'],
  look: ['Have the assistant look for more', '请配置助手进一步检查'],
  looking: ['The assistant is looking for more…', '配置助手正在进一步检查…'],
  nothingMore: ['The assistant found nothing more.', '配置助手没有发现其他冲突。'],
  fix: (count: number) => [`Take away ${plural(count, 'skill')}`, `移除这 ${count} 个技能`],
  fixed: ['Fixed', '已修正'],
  audited: ['Saving with a conflict is written to the audit log.', '带冲突保存会记入审计日志。'],
  back: ['Go back and edit', '返回修改'],
  anyway: ['Save anyway', '仍然保存'],
})

const { isReady } = useAssistantState()
const isUnasked = computed(() => props.conflicts.asking.phase === 'idle' && !props.conflicts.asking.answer)
const isClear = computed(() => !without(props.conflicts.all, props.conflicts.fixed).length)
const answer = (goesOn: boolean) => props.conflicts.question?.answer(goesOn)
</script>

<template>
  <CardDialog v-if="conflicts.question" :title="t.title" :width="620" @close="answer(false)">
    <div class="stack">
      <ConflictList v-if="conflicts.all.length" v-slot="{ conflict }" :conflicts="conflicts.all">
        <ToneTag v-if="conflicts.fixed.includes(conflict)" tone="good">{{ t.fixed }}</ToneTag>
        <NButton
          v-else-if="conflicts.fix && conflict.remove_skills.length"
          size="small"
          @click="conflicts.fix(conflict)"
        >
          {{ t.fix(conflict.remove_skills.length) }}
        </NButton>
      </ConflictList>
      <p v-else>{{ t.none }}</p>
      <AssistantNotice />
      <AssistantStatus :asking="conflicts.asking" :working="t.looking" />
      <p v-if="isReady && isUnasked">
        <button type="button" class="plain link" @click="conflicts.asking.ask">{{ t.look }}</button>
      </p>
      <p v-else-if="conflicts.asking.answer?.length === 0" class="small muted">{{ t.nothingMore }}</p>
    </div>
    <template #footer>
      <div v-if="conflicts.question.isSaving" class="row wrap actions">
        <span v-if="!isClear" class="small muted note">{{ t.audited }}</span>
        <NButton @click="answer(false)">{{ t.back }}</NButton>
        <NButton :type="isClear ? 'primary' : 'warning'" @click="answer(true)">
          {{ isClear ? words.save : t.anyway }}
        </NButton>
      </div>
      <div v-else class="row actions">
        <NButton @click="answer(false)">{{ words.close }}</NButton>
      </div>
    </template>
  </CardDialog>
</template>

<style scoped>
.actions {
  justify-content: end;
}
.note {
  flex: 1 1 260px;
}
</style>
