<!-- One trigger or input in its list. -->
<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import type { Component } from 'vue'
import FormField from '@/common/FormField.vue'
import IconButton from '@/common/IconButton.vue'
import { words } from '@/language/words'

defineProps<{ icon: Component; title: string; field: string }>()
defineEmits<{ remove: [] }>()
</script>

<template>
  <div class="item-box" role="group" :aria-label="title">
    <div class="row">
      <component :is="icon" :size="15" class="muted" />
      <strong class="grow clip">{{ title }}</strong>
      <IconButton :icon="Trash2" :label="words.remove" @click="$emit('remove')" />
    </div>
    <div class="stack"><slot /></div>
    <FormField :field="field" />
  </div>
</template>

<style scoped>
.item-box {
  padding: 6px 12px 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--sunken);
}
.row {
  margin: 0 -6px 4px 0;
}
strong {
  font-size: 13px;
  font-weight: 600;
}
.faulty {
  margin-top: 8px;
}
</style>
