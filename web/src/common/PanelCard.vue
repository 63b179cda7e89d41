<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <section class="card panel" :aria-label="title">
    <header class="row">
      <h2 class="grow">{{ title }}</h2>
      <slot name="aside" />
    </header>
    <slot />
  </section>
</template>

<style scoped>
.panel {
  display: flex;
  flex-direction: column;
  gap: 10px;
  min-width: 0;
  padding-top: 12px;
}
header {
  min-height: 28px;
}
</style>
