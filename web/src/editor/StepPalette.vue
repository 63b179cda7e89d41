<script setup lang="ts">
import { Repeat, Split } from '@lucide/vue'
import { createReusableTemplate } from '@vueuse/core'
import { computed, ref, type Component } from 'vue'
import { useGovernedSkills } from '@/agents/governed'
import GovernedNote from '@/agents/GovernedNote.vue'
import type { Skill } from '@/api/types'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { groupNames, useSkills } from '@/common/skills'
import { graphWords } from '@/graph/describe'
import { say, texts } from '@/language'
import { iconOf } from '@/steps/skillIcons'
import SkillSets from '@/steps/SkillSets.vue'
import type { Piece } from './actions'
import { savedWords, useSavedSteps, type SavedStep } from './saved/saved'
import SavedStepsDialog from './saved/SavedStepsDialog.vue'

const props = defineProps<{ agent?: string | null }>()
const emit = defineEmits<{ add: [piece: Piece]; drag: [piece: Piece | undefined] }>()

const t = texts({
  label: ['Steps to add', '可添加的步骤'],
  search: ['Search skills', '搜索技能'],
  none: ['No skill matches', '没有匹配的技能'],
  manage: ['Manage', '管理'],
  logic: ['Branch and repeat', '分支与循环'],
  branch: ['Go one way if a condition holds, and another if not.', '条件满足时走一条路，否则走另一条。'],
  loop: ['Repeat a step for each item of a list.', '对列表中的每一项重复执行某个步骤。'],
})

interface Item {
  piece: Piece
  group: string
  icon: Component
  title: string
  hint: string
  /** More words that find it. */
  also: string
}

const { load, offered, governor } = useGovernedSkills(() => props.agent)
const [saved, { titleOf }] = [useSavedSteps(), useSkills()]
const [query, isManaging] = [ref(''), ref(false)]

const itemOf = (skill: Skill): Item => ({
  piece: skill,
  group: skill.set?.title ?? groupNames[skill.group],
  icon: iconOf(skill.name),
  title: say(skill.title),
  hint: say(skill.description),
  also: `${skill.name} ${skill.title.en} ${skill.title.zh}`,
})

const savedItemOf = (step: SavedStep): Item => ({
  piece: step,
  group: savedWords.mine,
  icon: iconOf(step.skill),
  title: step.name,
  hint: step.description || titleOf(step.skill),
  also: `${step.skill} ${step.id}`,
})
const isOffered = ({ skill }: SavedStep) => offered(skill).some(({ name }) => name === skill)

const items = computed((): Item[] => [
  ...(saved.data ?? []).filter(isOffered).map(savedItemOf),
  { piece: 'branch', group: t.logic, icon: Split, title: graphWords.branch, hint: t.branch, also: 'if branch' },
  { piece: 'loop', group: t.logic, icon: Repeat, title: graphWords.loop, hint: t.loop, also: 'for each loop' },
  ...offered(query.value).map(itemOf),
])

const found = computed(() => {
  const wanted = query.value.trim().toLowerCase()
  return items.value.filter(({ group, title, hint, also }) =>
    [group, title, hint, also].join().toLowerCase().includes(wanted),
  )
})
const isImported = (piece: Piece): piece is Skill => typeof piece === 'object' && 'set' in piece && !!piece.set
const builtIn = computed(() => found.value.filter(({ piece }) => !isImported(piece)))
const imported = computed(() => found.value.map(({ piece }) => piece).filter(isImported))
const [DefinePieces, Pieces] = createReusableTemplate<{ items: Item[] }>({ inheritAttrs: false })
const groups = computed(() => [...new Set(builtIn.value.map(({ group }) => group))])

function startDrag(event: DragEvent, piece: Piece) {
  // Firefox starts no drag without data.
  event.dataTransfer?.setData('application/x-step', 'step')
  emit('drag', piece)
}
</script>

<template>
  <aside class="palette" :aria-label="t.label">
    <DefinePieces v-slot="{ items: listed }">
      <div
        v-for="{ piece, icon, title, hint, also } in listed"
        :key="also"
        class="row item"
        role="button"
        tabindex="0"
        draggable="true"
        :aria-label="title"
        :title="`${title}\n${hint}`"
        @click="emit('add', piece)"
        @keydown.enter.space.prevent="emit('add', piece)"
        @dragstart="startDrag($event, piece)"
        @dragend="emit('drag', undefined)"
      >
        <component :is="icon" :size="16" />
        <span class="clip">{{ title }}</span>
      </div>
    </DefinePieces>
    <SearchBox
      v-model="query"
      size="small"
      data-own-undo
      :label="t.search"
      @keydown.enter="query && found[0] && emit('add', found[0].piece)"
    />
    <GovernedNote v-if="governor" :agent="governor" />
    <LoadState :load="load">
      <div v-for="group in groups" :key="group" role="group" :aria-label="group">
        <h3 class="row muted">
          <span class="grow">{{ group }}</span>
          <button v-if="group === savedWords.mine" class="plain link" @click="isManaging = true">{{ t.manage }}</button>
        </h3>
        <Pieces :items="builtIn.filter((item) => item.group === group)" />
      </div>
      <SkillSets v-slot="{ skills }" :skills="imported" :is-searching="!!query.trim()">
        <Pieces :items="skills.map(itemOf)" />
      </SkillSets>
      <p v-if="!found.length" class="small muted">{{ t.none }}</p>
    </LoadState>
    <SavedStepsDialog v-if="isManaging" @close="isManaging = false" />
  </aside>
</template>

<style scoped>
.palette {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 10px;
  width: 196px;
  padding: 10px;
  overflow: hidden auto;
  border-right: 1px solid var(--line);
  background: var(--surface);
}
h3,
p {
  padding: 2px 8px;
  font-size: 12px;
  font-weight: 400;
}
.item {
  height: 32px;
  padding: 0 8px;
  border-radius: 6px;
  font-size: 13px;
  cursor: grab;
}
.item:hover {
  background: var(--accent-soft);
}
.item .lucide {
  color: var(--accent);
}
@container editor (width < 940px) {
  .crowded {
    width: 45px;
    padding: 10px 6px;
  }
  .crowded :deep(:is(.n-input, h3, p, .clip)) {
    display: none;
  }
}
</style>
