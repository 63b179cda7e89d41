<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import { computed, ref } from 'vue'
import type { Skill } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { useSkills } from '@/common/skills'
import { say, texts } from '@/language'
import { iconOf } from './skillIcons'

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
    .filter(({ name, title, description }) =>
      [name, title.en, title.zh, say(description)].join(' ').toLowerCase().includes(query.value.trim().toLowerCase()),
    )
    .sort((one, other) => GROUPS.indexOf(one.group) - GROUPS.indexOf(other.group)),
)
</script>

<template>
  <div class="skill-picker">
    <SearchBox v-model="query" :label="t.search" @keydown.enter.prevent="query && found[0] && emit('pick', found[0])" />
    <LoadState :load="load">
      <div v-if="found.length" class="skills">
        <button
          v-for="skill in found"
          :key="skill.name"
          type="button"
          class="plain row skill"
          :aria-label="say(skill.title)"
          :aria-description="say(skill.description)"
          @click="emit('pick', skill)"
        >
          <span class="icon"><component :is="iconOf(skill.name)" :size="17" /></span>
          <span class="grow">
            <strong>{{ say(skill.title) }}</strong>
            <span class="small muted">{{ say(skill.description) }}</span>
          </span>
        </button>
      </div>
      <EmptyState v-else :icon="SearchX" :title="t.none" />
    </LoadState>
  </div>
</template>

<style scoped>
.skill-picker {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
}
.skills {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(230px, 100%), 1fr));
  gap: 8px;
}
.skill {
  gap: 10px;
  padding: 8px 10px;
  border: 1px solid var(--line);
  border-radius: 8px;
}
.skill:hover {
  border-color: var(--accent);
  background: var(--accent-soft);
}
.icon {
  display: flex;
  padding: 8px;
  border-radius: 7px;
  background: var(--accent-soft);
  color: var(--accent);
}
.grow > * {
  display: block;
  line-height: 1.4;
}
strong {
  font-weight: 500;
}
</style>
