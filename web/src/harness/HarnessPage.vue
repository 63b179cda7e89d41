<!-- The tab is in the address, so that other pages can link to it and leaving it asks about unsaved changes. -->
<script setup lang="ts">
import { NTab, NTabs } from 'naive-ui'
import { computed } from 'vue'
import { say } from '@/language'
import { tabs } from './tabs'

const props = defineProps<{ tab?: string }>()
const shown = computed(() => tabs.find(({ name }) => name === props.tab) ?? tabs[0]!)
</script>

<template>
  <div class="page harness">
    <section class="card stack" :aria-label="say(shown.title)">
      <NTabs type="line" role="tablist" :value="shown.name">
        <NTab v-for="{ name, title } in tabs" :key="name" :name="name" @click="$router.push(`/harness/${name}`)">
          <RouterLink role="tab" :aria-selected="name === shown.name" :to="`/harness/${name}`" @click.stop>
            {{ say(title) }}
          </RouterLink>
        </NTab>
      </NTabs>
      <component :is="shown.component" :key="shown.name" />
    </section>
  </div>
</template>

<style scoped>
.harness {
  max-width: 1040px;
}
.card {
  grid-template-columns: minmax(0, 1fr);
  padding-top: 6px;
}
[role='tab'] {
  color: inherit;
  text-decoration: none;
}
</style>
