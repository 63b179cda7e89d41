<script setup lang="ts">
import { Check } from '@lucide/vue'
import { computed, onMounted, ref, useTemplateRef } from 'vue'
import { useRoute } from 'vue-router'
import { hrefIn, space, spaces } from '@/api/space'
import { useLoad } from '@/common/load'
import SearchBox from '@/common/SearchBox.vue'
import { matches } from '@/configuration/search'
import { texts } from '@/language'
import LevelTag from '@/teams/LevelTag.vue'
import SpaceMark from '@/teams/SpaceMark.vue'
import { asTree, nameOf, standingIn } from '@/teams/spaces'
import { refreshSpaces } from './spaces'

defineEmits<{ close: [] }>()

const t = texts({
  spaces: ['Spaces', '空间'],
  search: ['Find a team', '查找团队'],
  teams: ['All teams and invitations', '全部团队与邀请'],
})

const [route, search, list] = [useRoute(), ref(''), useTemplateRef('list')]
useLoad(refreshSpaces)
onMounted(() => list.value?.querySelector<HTMLElement>('input, a')?.focus({ preventScroll: true }))

const shown = computed(() => asTree(spaces.value).filter(({ item }) => matches(search.value, nameOf(item))))

/** Every space has the pages in the menu, but not this one's tasks and agents. */
const page = computed(() => (route.meta.order ? route.path : '/'))
</script>

<template>
  <div ref="list" class="spaces" role="group" :aria-label="t.spaces">
    <SearchBox v-if="spaces.length > 8" v-model="search" :label="t.search" />
    <div class="scroll">
      <a
        v-for="{ item, depth } in shown"
        :key="item.id"
        class="row entry"
        :style="{ paddingLeft: `${8 + depth * 14}px` }"
        :href="hrefIn(item.id, item.id === space?.id ? route.fullPath : page)"
        :aria-current="item.id === space?.id"
        @click="$emit('close')"
      >
        <SpaceMark :space="item" />
        <span class="grow which">
          <span class="clip">{{ nameOf(item) }}</span>
          <span class="clip small muted">{{ standingIn(item) }}</span>
        </span>
        <LevelTag :level="item.level" />
        <Check v-if="item.id === space?.id" :size="15" class="link" />
      </a>
    </div>
    <RouterLink to="/teams" class="all small" @click="$emit('close')">{{ t.teams }}</RouterLink>
  </div>
</template>

<style scoped>
.spaces {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  width: min(300px, 90vw);
  padding: 6px;
}
.scroll {
  max-height: 60vh;
  overflow: auto;
}
.entry {
  padding: 6px 8px;
  border-radius: 6px;
  color: inherit;
  outline-offset: -2px;
}
.entry:hover {
  background: var(--idle-soft);
}
.which {
  display: grid;
  line-height: 1.3;
}
.all {
  padding: 8px 8px 2px;
  border-top: 1px solid var(--line);
}
</style>
