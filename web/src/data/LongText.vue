<script setup lang="ts">
import { computed, ref } from 'vue'
import { formatCount } from '@/common/format'
import { texts } from '@/language'
import CutNotice from './CutNotice.vue'
import { startOf } from './shape'

const props = defineProps<{ text: string }>()

const t = texts({
  cut: (shown: string, all: string) => [
    `Showing the first ${shown} of ${all} characters.`,
    `共 ${all} 个字符，这里只显示前 ${shown} 个。`,
  ],
})

const STEP = 20_000
const length = ref(STEP)
const shown = computed(() => startOf(props.text, length.value))
</script>

<template>
  <div>
    <slot :shown="shown" />
    <CutNotice
      v-if="text.length > length"
      :text="t.cut(formatCount(length), formatCount(text.length))"
      :can-grow="length < 10 * STEP"
      @more="length += STEP"
    />
  </div>
</template>
