<script setup lang="ts">
defineProps<{ title: string; explanation: string }>()
</script>

<template>
  <div class="setting" role="group" :aria-label="title">
    <div>
      <h3>{{ title }}</h3>
      <p class="small muted">{{ explanation }}</p>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.setting {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr));
  gap: 8px 40px;
  padding-top: 14px;
  border-top: 1px solid var(--line);
}
h3 {
  margin-bottom: 2px;
  font-weight: 500;
}
</style>
