<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import { computed, ref } from 'vue'
import { useGovernedSkills } from '@/agents/governed'
import GovernedNote from '@/agents/GovernedNote.vue'
import type { Skill } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { groupNames } from '@/common/skills'
import { say, texts } from '@/language'
import SkillSets from './SkillSets.vue'
import SkillTiles from './SkillTiles.vue'

const props = defineProps<{ agent?: string | null }>()
const emit = defineEmits<{ pick: [skill: Skill] }>()

const t = texts({
  search: ['Search skills', '搜索技能'],
  none: ['No skill matches', '没有匹配的技能'],
})

const { load, offered, governor } = useGovernedSkills(() => props.agent)
const query = ref('')
const found = computed(() =>
  offered(query.value).filter(({ name, title, description, set }) =>
    [name, title.en, title.zh, say(description), set?.title]
      .join(' ')
      .toLowerCase()
      .includes(query.value.trim().toLowerCase()),
  ),
)
const groups = computed(() =>
  Object.entries(groupNames)
    .map(([key, name]) => ({ name, skills: found.value.filter(({ group, set }) => group === key && !set) }))
    .filter(({ skills }) => skills.length),
)
</script>

<template>
  <div class="skill-picker">
    <SearchBox v-model="query" :label="t.search" @keydown.enter.prevent="query && found[0] && emit('pick', found[0])" />
    <GovernedNote v-if="governor" :agent="governor" />
    <LoadState :load="load">
      <div class="skill-picker groups">
        <template v-for="{ name, skills } in groups" :key="name">
          <h3 class="small muted">{{ name }}</h3>
          <SkillTiles :skills="skills" @pick="emit('pick', $event)" />
        </template>
      </div>
      <SkillSets v-slot="{ skills }" :skills="found" :is-searching="!!query.trim()">
        <SkillTiles :skills="skills" @pick="emit('pick', $event)" />
      </SkillSets>
      <EmptyState v-if="!found.length" :icon="SearchX" :title="t.none" />
    </LoadState>
  </div>
</template>

<style scoped>
.skill-picker {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
}
.groups {
  max-height: 440px;
  overflow-y: auto;
}
</style>
