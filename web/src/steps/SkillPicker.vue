<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import { computed, ref } from 'vue'
import type { Skill } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { useSkills } from '@/common/skills'
import { say, texts } from '@/language'
import SkillSets from './SkillSets.vue'
import SkillTiles from './SkillTiles.vue'

const emit = defineEmits<{ pick: [skill: Skill] }>()

const t = texts({
  search: ['Search skills', '搜索技能'],
  none: ['No skill matches', '没有匹配的技能'],
})

const GROUPS: Skill['group'][] = ['data', 'files', 'network', 'ai', 'code', 'flow']

const { load, offered } = useSkills()
const query = ref('')
const found = computed(() =>
  offered(query.value)
    .filter(({ name, title, description, set }) =>
      [name, title.en, title.zh, say(description), set?.title]
        .join(' ')
        .toLowerCase()
        .includes(query.value.trim().toLowerCase()),
    )
    .sort((one, other) => GROUPS.indexOf(one.group) - GROUPS.indexOf(other.group)),
)
const builtIn = computed(() => found.value.filter(({ set }) => !set))
</script>

<template>
  <div class="skill-picker">
    <SearchBox v-model="query" :label="t.search" @keydown.enter.prevent="query && found[0] && emit('pick', found[0])" />
    <LoadState :load="load">
      <SkillTiles v-if="builtIn.length" :skills="builtIn" @pick="emit('pick', $event)" />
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
</style>
