<script setup lang="ts">
import { Star } from '@lucide/vue'
import { formatCount } from '@/common/format'
import { plural, texts } from '@/language'
import type { Listing } from './plaza'

defineProps<{ listing: Listing }>()

const t = texts({
  score: (mean: string, count: number) => [
    `${mean} of 5, from ${plural(count, 'rating')}`,
    `${mean} 分，${count} 人评价`,
  ],
})
</script>

<template>
  <span v-if="listing.rating" class="row score" :title="t.score(listing.rating.toFixed(1), listing.ratings)">
    <Star :size="13" />{{ listing.rating.toFixed(1) }} ({{ formatCount(listing.ratings) }})
  </span>
</template>

<style scoped>
.score {
  flex: none;
  gap: 4px;
}
.lucide {
  color: var(--warn);
  fill: currentColor;
}
</style>
