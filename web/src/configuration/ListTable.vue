<!-- A plain table in a card. The slot holds its rows; a last cell of class `actions` holds a row's buttons. -->
<script setup lang="ts">
import { texts } from '@/language'

defineProps<{ headings: string[]; hasActions?: boolean }>()
const t = texts({ actions: ['Actions', '操作'] })
</script>

<template>
  <div class="card list-table">
    <table>
      <thead>
        <tr>
          <th v-for="heading in headings" :key="heading" scope="col">{{ heading }}</th>
          <th v-if="hasActions" scope="col" class="actions">{{ t.actions }}</th>
        </tr>
      </thead>
      <tbody>
        <slot />
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.list-table {
  padding: 0;
  overflow: auto hidden;
}
table {
  width: 100%;
  border-collapse: collapse;
}
th {
  padding: 8px 12px;
  background: var(--sunken);
  color: var(--muted);
  font-size: 12px;
  font-weight: 500;
  text-align: start;
  white-space: nowrap;
}
:deep(td) {
  height: 42px;
  padding: 6px 12px;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
:deep(tr:hover td) {
  background: var(--sunken);
}
:deep(:is(.whole, .actions)) {
  white-space: nowrap;
}
:deep(.actions) {
  width: 1px;
  text-align: end;
}
:deep(.actions > *) {
  vertical-align: middle;
}
:deep(.actions .lucide) {
  color: var(--muted);
}
</style>
