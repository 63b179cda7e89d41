<!-- Naive's select with a name for screen readers, which it can take only on its search box. -->
<script setup lang="ts">
import { NSelect } from 'naive-ui'

defineProps<{ id?: string; label?: string; placeholder?: string }>()
</script>

<template>
  <NSelect
    filterable
    :placeholder="placeholder ?? ''"
    :consistent-menu-width="false"
    :input-props="{ id, 'aria-label': label, autocomplete: 'off' }"
  >
    <template v-if="$slots.empty" #empty><slot name="empty" /></template>
  </NSelect>
</template>
