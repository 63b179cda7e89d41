<script setup lang="ts">
import { Search } from '@lucide/vue'
import { onKeyStroke } from '@vueuse/core'
import { defineAsyncComponent, ref } from 'vue'
import { words } from '@/language/words'

const SearchDialog = defineAsyncComponent(() => import('./SearchDialog.vue'))
const isOpen = ref(false)

onKeyStroke('k', (event) => {
  if (!event.ctrlKey && !event.metaKey) return
  event.preventDefault()
  isOpen.value = true
})
</script>

<template>
  <button class="plain row search" aria-keyshortcuts="Control+K" :aria-label="words.searchAll" @click="isOpen = true">
    <Search :size="15" />
    <span class="grow">{{ words.search }}</span>
    <kbd class="small">Ctrl K</kbd>
  </button>
  <SearchDialog v-if="isOpen" @close="isOpen = false" />
</template>

<style scoped>
.search {
  width: clamp(140px, 18vw, 240px);
  height: 30px;
  margin-right: 4px;
  padding: 0 10px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--sunken);
  color: var(--muted);
  font-size: 13px;
}
kbd {
  color: var(--faint);
  font-family: inherit;
}
@media (max-width: 760px) {
  .search {
    flex: none;
    justify-content: center;
    width: 30px;
    margin: 0;
    padding: 0;
  }
  span,
  kbd {
    display: none;
  }
}
</style>
