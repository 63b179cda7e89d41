<script setup lang="ts">
import CodeSheet from '@/common/CodeSheet.vue'
import ValueBox from '@/steps/values/ValueBox.vue'

defineProps<{ id: string; label: string; placeholder?: string }>()
const text = defineModel<string | null>()
</script>

<template>
  <ValueBox class="code">
    <CodeSheet
      :id="id"
      :text="text ?? ''"
      :least-lines="5"
      :aria-label="label"
      :placeholder="placeholder"
      @type="text = $event"
    />
  </ValueBox>
</template>

<style scoped>
.code {
  --gutter: 36px;
  padding: 0;
  overflow: clip;
}
</style>
