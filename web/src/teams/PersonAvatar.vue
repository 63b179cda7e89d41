<script setup lang="ts">
import { computed } from 'vue'

const props = defineProps<{ person: { id: string; name: string } }>()

const COLOURS = ['accent', 'violet', 'good', 'warn']
const colour = computed(
  () => COLOURS[[...props.person.id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % COLOURS.length],
)
</script>

<template>
  <span class="avatar" :style="{ color: `var(--${colour})`, background: `var(--${colour}-soft)` }">
    <span aria-hidden="true">{{ [...person.name][0]?.toUpperCase() }}</span>
    <slot />
  </span>
</template>

<style scoped>
.avatar {
  position: relative;
  display: grid;
  flex: none;
  place-items: center;
  width: 32px;
  height: 32px;
  border-radius: 50%;
  font-weight: 600;
}
</style>
