<script setup lang="ts">
import { CalendarClock, Ellipsis, Hand, Puzzle, Tag, Zap } from '@lucide/vue'
import { NCheckbox, NDropdown } from 'naive-ui'
import { computed } from 'vue'
import AgentName from '@/agents/AgentName.vue'
import { canChange, canEdit } from '@/api/space'
import type { Task } from '@/api/types'
import IconButton from '@/common/IconButton.vue'
import { useSkills } from '@/common/skills'
import TaskStateTag from '@/common/TaskStateTag.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { iconOf } from '@/steps/skillIcons'
import { canMarkCritical, markWords } from '@/teams/marks'
import MarkTags from '@/teams/MarkTags.vue'
import { entriesOf } from '../entries'
import StartStopButton from '../StartStopButton.vue'
import TriggerSummary from '../TriggerSummary.vue'
import TaskFacts from './TaskFacts.vue'

export type MenuAction = 'run' | 'publish' | 'copy' | 'critical' | 'archive' | 'unarchive' | 'delete' | 'definition'

const props = defineProps<{ task: Task; isSelected: boolean }>()
const emit = defineEmits<{
  select: [task: Task, isSelected: boolean]
  act: [task: Task, action: MenuAction]
  changed: []
}>()

const t = texts({
  select: (name?: string) => [`Select ${name}`, `选择${name}`],
  arrange: ['Arrange', '编排'],
  monitor: ['Monitor', '监控'],
  more: ['More', '更多'],
  run: ['Run now', '立即执行'],
  noSteps: ['No steps yet', '尚无步骤'],
  several: (first: string, count: number) => [`${first} and ${count - 1} more`, `${first}等 ${count} 步`],
})

const { titleOf } = useSkills()
const skills = computed(() => entriesOf(props.task.steps).map(({ skill }) => titleOf(skill)))
const skillsInShort = computed(() => {
  const [first = t.noSteps, ...rest] = skills.value
  return rest.length ? t.several(first, rest.length + 1) : first
})
const triggerIcon = computed(() =>
  props.task.schedules.length ? CalendarClock : props.task.triggers?.length ? Zap : Hand,
)
const archival = computed(() => (props.task.archived ? 'unarchive' : 'archive'))
const menu = computed(() => [
  { key: 'run', label: t.run, disabled: props.task.state === 'draft', show: !props.task.archived },
  { key: 'copy', label: words.copy },
  {
    key: 'critical',
    label: props.task.critical ? markWords.unmarkCritical : markWords.markCritical,
    show: canMarkCritical.value,
  },
  { key: archival.value, label: markWords[archival.value], show: canChange(props.task) },
  { key: 'delete', label: words.delete, show: canChange(props.task) },
])
const choose = (action: MenuAction) => emit('act', props.task, action)
</script>

<template>
  <li class="card task" :class="{ selected: isSelected }" :aria-label="task.name">
    <NCheckbox
      :disabled="!canEdit"
      :checked="isSelected"
      :aria-label="t.select(task.name)"
      @update:checked="emit('select', task, $event)"
    />
    <span class="icon"><component :is="iconOf(task.steps?.[0]?.skill)" :size="18" /></span>
    <div class="about">
      <div class="row">
        <RouterLink class="name clip" :to="`/tasks/${task.id}`" :title="task.name">{{ task.name }}</RouterLink>
        <TaskStateTag v-if="!task.archived" :state="task.state" />
        <MarkTags :of="task" />
        <span v-if="task.description" class="grow clip small muted" :title="task.description">{{
          task.description
        }}</span>
      </div>
      <div class="row small muted traits">
        <span class="row"><component :is="triggerIcon" :size="13" /><TriggerSummary :task="task" /></span>
        <span class="row" :title="skills.slice(0, 20).join(' → ')"
          ><Puzzle :size="12" /><span class="clip">{{ skillsInShort }}</span></span
        >
        <AgentName v-if="task.agent" :named="task.agent" />
        <span v-if="task.category" class="row"
          ><Tag :size="12" /><span class="clip">{{ task.category }}</span></span
        >
      </div>
    </div>
    <TaskFacts :task="task" class="facts" />
    <div class="row actions">
      <StartStopButton :task="task" size="small" @changed="emit('changed')" />
      <template v-if="canChange(task)">
        <RouterLink :to="`/tasks/${task.id}/edit`">{{ words.edit }}</RouterLink>
        <RouterLink :to="`/tasks/${task.id}/arrange`">{{ t.arrange }}</RouterLink>
      </template>
      <button v-else class="plain" @click="choose('definition')">{{ words.definition }}</button>
      <RouterLink :to="`/tasks/${task.id}`">{{ t.monitor }}</RouterLink>
      <button v-if="canEdit" class="plain" :disabled="task.state === 'draft'" @click="choose('publish')">
        {{ words.publish }}
      </button>
      <NDropdown
        v-if="canEdit"
        trigger="click"
        placement="bottom-end"
        :options="menu"
        :menu-props="() => ({ role: 'menu' })"
        :node-props="() => ({ role: 'menuitem' })"
        @select="choose"
      >
        <IconButton :icon="Ellipsis" :label="t.more" aria-haspopup="menu" />
      </NDropdown>
    </div>
  </li>
</template>

<style scoped>
.task {
  display: grid;
  grid-template-columns: auto auto minmax(0, 1fr) auto auto;
  gap: 6px 12px;
  align-items: center;
  padding: 10px 10px 10px 14px;
  content-visibility: auto;
  contain-intrinsic-size: auto 44px;
}
.selected {
  border-color: var(--accent);
}
.icon {
  display: flex;
  padding: 9px;
  border-radius: 8px;
  background: var(--accent-soft);
  color: var(--accent);
}
.about {
  display: grid;
  padding-right: 12px;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
}
.name {
  color: var(--text);
  font-weight: 600;
}
.name:hover {
  color: var(--accent);
}
.traits {
  gap: 14px;
}
.traits > .row {
  gap: 4px;
  min-width: 0;
}
.actions {
  gap: 0;
}
.actions > .n-button:first-child {
  min-width: 72px;
  margin-right: 6px;
}
.actions > :is(a, .plain) {
  padding: 0 8px;
  border-radius: 6px;
  color: var(--text);
  font-size: 13px;
  line-height: 28px;
}
.actions > :is(a, .plain):hover {
  background: var(--idle-soft);
}
.actions > .plain:disabled {
  color: var(--faint);
  pointer-events: none;
}

@container (max-width: 1040px) {
  .task {
    grid-template-columns: auto auto minmax(0, 1fr) auto;
    contain-intrinsic-size: auto 92px;
  }
  .facts {
    grid-area: 2 / 3;
  }
  .about {
    grid-area: 1 / 3 / 2 / 5;
  }
  .actions {
    grid-area: 2 / 4;
  }
}
@container (max-width: 760px) {
  .facts {
    grid-column: 1 / 4;
    grid-template-columns: repeat(2, minmax(0, 172px));
  }
}
@container (max-width: 520px) {
  .traits {
    flex-wrap: wrap;
    row-gap: 0;
  }
  .facts {
    grid-column: 1 / 5;
  }
  .actions {
    grid-area: 3 / 1 / 4 / 5;
  }
}
</style>
