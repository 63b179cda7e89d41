<script setup lang="ts">
import { ChevronsUpDown } from '@lucide/vue'
import { NPopover } from 'naive-ui'
import { computed, defineAsyncComponent, ref } from 'vue'
import { space } from '@/api/space'
import { texts } from '@/language'
import SpaceMark from '@/teams/SpaceMark.vue'
import { nameOf, standingIn } from '@/teams/spaces'

const SpaceList = defineAsyncComponent(() => import('./SpaceList.vue'))

defineProps<{ isFolded: boolean }>()

const t = texts({ choose: (name: string) => [`Space: ${name}`, `空间：${name}`] })
const isOpen = ref(false)
const name = computed(() => nameOf(space.value))
</script>

<template>
  <NPopover v-model:show="isOpen" trigger="click" placement="bottom-start" :show-arrow="false" style="padding: 0">
    <template #trigger>
      <button
        class="plain row switcher"
        :aria-label="t.choose(name)"
        :title="name"
        :aria-expanded="isOpen"
        @keydown.esc="isOpen = false"
      >
        <SpaceMark :space="space" />
        <template v-if="!isFolded">
          <span class="grow which">
            <span class="clip">{{ name }}</span>
            <span class="clip small muted">{{ standingIn(space) }}</span>
          </span>
          <ChevronsUpDown :size="14" class="muted" />
        </template>
      </button>
    </template>
    <SpaceList @close="isOpen = false" @keydown.esc="isOpen = false" />
  </NPopover>
</template>

<style scoped>
.switcher {
  flex: none;
  height: 44px;
  margin-bottom: 10px;
  padding: 0 6px 0 5px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--sunken);
}
.switcher:hover {
  background: var(--idle-soft);
}
.which {
  display: grid;
  font-size: 13px;
  font-weight: 500;
  line-height: 1.3;
}
.small {
  font-weight: 400;
}
</style>
