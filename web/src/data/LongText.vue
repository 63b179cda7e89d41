<script setup lang="ts">
import { computed, ref } from 'vue'
import { formatCount } from '@/common/format'
import { texts } from '@/language'
import CutNotice from './CutNotice.vue'
import { startOf } from './shape'

/** `step` is how many characters are shown at first, and added by each click. */
const { text, step = 20_000 } = defineProps<{ text: string; step?: number }>()

const t = texts({
  cut: (shown: string, all: string) => [
    `Showing the first ${shown} of ${all} characters.`,
    `共 ${all} 个字符，这里只显示前 ${shown} 个。`,
  ],
})

const length = ref(step)
const shown = computed(() => startOf(text, length.value))
</script>

<template>
  <div>
    <slot :shown="shown" />
    <CutNotice
      v-if="text.length > length"
      :text="t.cut(formatCount(length), formatCount(text.length))"
      :can-grow="length < 10 * step"
      @more="length += step"
    />
  </div>
</template>
