<!-- Opens a preview of the table file in a form's `path`, in which its `sheet` and `header_row` are picked. -->
<script setup lang="ts">
import { ScanSearch } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, defineAsyncComponent, ref } from 'vue'
import { texts } from '@/language'
import type { Values } from './fields'

const LayoutDialog = defineAsyncComponent(() => import('@/configuration/files/LayoutDialog.vue'))

const values = defineModel<Values | null>()

const t = texts({ open: ['Preview, and pick the sheet and header', '预览并选择工作表和表头'] })

const isOpen = ref(false)
const isFixed = computed(
  () => typeof values.value?.path === 'string' && !values.value.path.includes('{{') && !values.value.connection,
)
</script>

<template>
  <div v-if="values && isFixed">
    <NButton size="small" aria-haspopup="dialog" @click="isOpen = true">
      <template #icon><ScanSearch :size="15" /></template>
      {{ t.open }}
    </NButton>
    <LayoutDialog v-if="isOpen" :values="values" @pick="values = $event" @close="isOpen = false" />
  </div>
</template>
