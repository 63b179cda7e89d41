<script setup lang="ts">
defineProps<{ figures: Record<string, string> }>()
</script>

<template>
  <dl>
    <div v-for="(figure, title) in figures" :key="title" role="group" :aria-label="title">
      <dt class="small muted">{{ title }}</dt>
      <dd>{{ figure }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(110px, 1fr));
  gap: 10px 14px;
}
dd {
  font-size: 20px;
  font-weight: 600;
  line-height: 1.35;
}
</style>
