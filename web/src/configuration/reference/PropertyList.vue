<script setup lang="ts">
import type { Property, Schemas } from './openapi'
import PropertyRow from './PropertyRow.vue'
import ProseText from './ProseText.vue'

defineProps<{ title: string; note?: string; properties: Property[]; schemas: Schemas }>()
</script>

<template>
  <section :aria-label="title">
    <header class="row wrap">
      <h3>{{ title }}</h3>
      <ProseText v-if="note" class="small muted" :text="note" />
    </header>
    <ul class="plain">
      <PropertyRow v-for="(property, index) in properties" :key="index" :property="property" :schemas="schemas" />
    </ul>
  </section>
</template>

<style scoped>
header {
  margin-bottom: 4px;
}
h3 {
  font-size: 13px;
}
</style>
