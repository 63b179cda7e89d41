<!-- One picked value, which a click exchanges for another. The slot is for buttons beside it. -->
<script setup lang="ts">
import { computed } from 'vue'
import { lookOf } from './look'
import PickButton from './PickButton.vue'
import { useScope } from './scope'
import { previewOf } from './tree'
import ValueBox from './ValueBox.vue'

defineProps<{ isForLoop?: boolean }>()
const source = defineModel<string>({ required: true })

const scope = useScope()
const look = computed(() => lookOf(source.value, scope))
</script>

<template>
  <ValueBox>
    <PickButton v-slot="{ open }" :is-for-loop="isForLoop" is-at-start @pick="source = $event">
      <button type="button" class="plain row grow" :title="look.title" aria-haspopup="dialog" @click="open">
        <span :class="look.className">{{ look.textContent }}</span>
        <span class="small muted clip grow">{{ previewOf(scope?.sampleOf(source)) }}</span>
      </button>
    </PickButton>
    <slot />
  </ValueBox>
</template>

<style scoped>
button.row {
  gap: 4px;
  min-height: 30px;
  padding: 0 4px;
}
</style>
