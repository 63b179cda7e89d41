<!-- The most used and the best rated. A plaza that nobody has used or rated shows neither. -->
<script setup lang="ts">
import { Flame, ThumbsUp } from '@lucide/vue'
import { computed } from 'vue'
import { api } from '@/api'
import { useLoad } from '@/common/load'
import PanelCard from '@/common/PanelCard.vue'
import { language, texts } from '@/language'
import { listingPath } from './links'
import { plazaWords, type Plaza } from './plaza'
import StarScore from './StarScore.vue'

const props = defineProps<{ plaza: Plaza }>()

const titles = texts({ popular: ['Popular', '热门推荐'], well_rated: ['Well rated', '好评推荐'] })
const ICONS = { popular: Flame, well_rated: ThumbsUp }
const MOST_SHOWN = 3

const load = useLoad(() => api.get('/templates/picks', { params: { query: { kind: props.plaza } } }), { on: language })
const picks = computed(() => (['popular', 'well_rated'] as const).filter((pick) => load.data?.[pick].length))
</script>

<template>
  <div v-if="picks.length" class="picks">
    <PanelCard v-for="pick in picks" :key="pick" :title="titles[pick]">
      <template #aside><component :is="ICONS[pick]" :size="16" class="faint" /></template>
      <ol class="plain">
        <li v-for="(listing, index) in load.data?.[pick].slice(0, MOST_SHOWN)" :key="listing.id" class="row">
          <span class="small link place">{{ index + 1 }}</span>
          <RouterLink class="plain clip" :to="listingPath(listing)">{{ listing.name }}</RouterLink>
          <span class="grow clip small muted">{{ listing.contributor }}</span>
          <span v-if="pick === 'popular'" class="small muted uses">{{ plazaWords.uses(listing.uses) }}</span>
          <StarScore v-else :listing="listing" class="small muted" />
        </li>
      </ol>
    </PanelCard>
  </div>
</template>

<style scoped>
.picks {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(310px, 100%), 1fr));
  gap: 14px;
}
.panel {
  gap: 4px;
  padding-block: 8px 12px;
}
li {
  height: 28px;
}
.place {
  flex: 0 0 20px;
  border-radius: 5px;
  background: var(--accent-soft);
  font-weight: 600;
  line-height: 20px;
  text-align: center;
}
a:hover {
  color: var(--accent);
}
.uses {
  flex: none;
}
</style>
