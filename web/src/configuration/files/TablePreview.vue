<!-- A table file as a step would read it. The slot is for what stands between its sheets and its rows. -->
<script setup lang="ts">
import { NAlert, NTab, NTabs } from 'naive-ui'
import type { Schemas } from '@/api/types'
import DataView from '@/data/DataView.vue'
import { translate } from '@/language/server'

defineProps<{ preview: Schemas['FilePreview']; name: string; maxHeight: string }>()
defineEmits<{ sheet: [name: string] }>()
</script>

<template>
  <NTabs
    v-if="preview.layout && preview.layout.sheets.length > (preview.layout.sheet ? 1 : 0)"
    type="line"
    size="small"
    :value="preview.layout.sheet ?? ''"
    @update:value="$emit('sheet', $event)"
  >
    <NTab v-for="sheet in preview.layout.sheets" :key="sheet" :name="sheet">
      <button type="button" class="plain" :aria-pressed="sheet === preview.layout.sheet">
        {{ sheet }}
      </button>
    </NTab>
  </NTabs>
  <slot />
  <NAlert v-if="preview.layout?.problem" type="warning" :show-icon="false">
    {{ translate(preview.layout.problem) }}
  </NAlert>
  <DataView
    v-if="(preview.table ?? preview.text) !== null"
    :key="preview.layout?.sheet ?? ''"
    :value="preview.table ?? preview.text"
    :name="`${name}-preview`"
    :max-height="maxHeight"
    style="overflow-wrap: break-word"
  />
  <ul v-if="preview.layout?.notes.length" class="plain notes">
    <li v-for="note in preview.layout.notes" :key="note">{{ translate(note) }}</li>
  </ul>
</template>

<style scoped>
.notes {
  max-height: 76px;
  overflow: auto;
  color: var(--muted);
  font-size: 12px;
}
</style>
