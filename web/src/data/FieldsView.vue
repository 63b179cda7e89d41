<script setup lang="ts">
import CellValue from './CellValue.vue'
import { startOf, type Fields } from './shape'

defineProps<{ fields: Fields; labelOf?: (key: string) => string }>()
</script>

<template>
  <table>
    <tbody>
      <tr v-for="(value, key) in fields" :key="key">
        <th scope="row">
          <div>{{ startOf(labelOf?.(key) ?? key, 200) }}</div>
        </th>
        <td><CellValue :value="value" /></td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  width: 100%;
  border-spacing: 0;
  font-size: 13px;
}
th,
td {
  padding: 5px 10px;
  text-align: start;
  vertical-align: top;
}
th {
  width: 1px;
  background: var(--sunken);
  color: var(--muted);
  font-weight: 400;
}
th div {
  width: max-content;
  min-width: 5em;
  max-width: 11em;
  overflow-wrap: anywhere;
}
tr + tr > * {
  border-top: 1px solid var(--line);
}
</style>
