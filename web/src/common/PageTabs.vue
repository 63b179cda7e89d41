<!-- Links to the views of one page, which reads the chosen one from `?tab=`, or from the path `under`. -->
<script setup lang="ts">
defineProps<{ label: string; tabs: Record<string, string>; current: string; under?: string }>()
</script>

<template>
  <nav class="row wrap" :aria-label="label">
    <RouterLink
      v-for="(title, tab) in tabs"
      :key="tab"
      :to="under ? `${under}/${tab}` : { query: { tab } }"
      :aria-current="tab === current"
    >
      {{ title }}
    </RouterLink>
  </nav>
</template>

<style scoped>
nav {
  gap: 8px 24px;
  border-bottom: 1px solid var(--line);
}
a {
  margin-bottom: -1px;
  padding-bottom: 8px;
  border-bottom: 2px solid transparent;
  color: var(--muted);
}
a[aria-current='true'] {
  border-color: var(--accent);
  color: var(--accent);
  font-weight: 500;
}
</style>
