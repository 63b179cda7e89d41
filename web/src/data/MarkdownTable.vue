<script setup lang="ts">
import { useTemplateRef } from 'vue'
import CopyButton from '@/common/CopyButton.vue'
import { toTabbed } from './formats'

const table = useTemplateRef('table')

function copied(): string {
  const [columns = [], ...rows] = [...table.value!.rows].map(({ cells }) => [...cells].map((cell) => cell.innerText))
  return toTabbed({ columns, rows, path: [] })
}
</script>

<template>
  <div class="block table-block">
    <div class="wide">
      <table ref="table">
        <slot />
      </table>
    </div>
    <CopyButton class="copy" :text="copied" />
  </div>
</template>

<style scoped>
.table-block {
  display: flex;
  gap: 2px;
}
.wide {
  overflow-x: auto;
}
.copy {
  flex: none;
  color: var(--faint);
}
</style>
