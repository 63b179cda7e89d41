<script setup lang="ts">
import { UserRound } from '@lucide/vue'

defineProps<{ space?: { name: string; kind?: string }; size?: number }>()
</script>

<template>
  <span
    class="mark"
    :class="{ team: space && space.kind !== 'private' }"
    :style="{ '--size': `${size ?? 28}px` }"
    aria-hidden="true"
  >
    <template v-if="space && space.kind !== 'private'">{{ [...space.name][0]?.toUpperCase() }}</template>
    <UserRound v-else :size="16" />
  </span>
</template>

<style scoped>
.mark {
  display: grid;
  flex: none;
  place-items: center;
  width: var(--size);
  height: var(--size);
  border-radius: calc(var(--size) / 4.5);
  background: var(--accent-soft);
  color: var(--accent);
  font-size: calc(var(--size) / 2.1);
  font-weight: 600;
}
.team {
  background: var(--violet-soft);
  color: var(--violet);
}
</style>
