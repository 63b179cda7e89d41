<script lang="ts">
import { texts } from '@/language'

// Made once, since a page has a thousand cells.
const t = texts({
  none: ['no value', '空值'],
  more: ['more', '展开'],
  rest: ['(the rest is in the download)', '（其余内容请下载查看）'],
})
const LONGEST = 10_000
</script>

<script setup lang="ts">
import { computed, ref } from 'vue'
import { jsonLines } from './jsonLines'
import { isScalar, startOf } from './shape'

/** `oneLine` keeps a row low until it is opened, since what makes it tall may be out of view. */
const props = defineProps<{ value: unknown; oneLine?: boolean }>()

const isOpen = ref(false)
const length = computed(() => (isOpen.value ? LONGEST : props.oneLine ? 48 : 200))

/** Each line of JSON has a character at least, so as many lines as characters are enough. */
const text = computed(() => {
  if (isScalar(props.value)) return String(props.value ?? '')
  const { lines } = jsonLines(props.value, length.value + 1)
  return lines.map(({ key, value, omitted, comma }) => key + value + (omitted ? '…' : '') + (comma && ', ')).join('')
})
</script>

<template>
  <div v-if="value === null">
    <span class="none small">{{ t.none }}</span>
  </div>
  <div v-else :class="{ mono: !isScalar(value), line: oneLine && !isOpen, open: oneLine && isOpen }">
    <span>{{ startOf(text, length) }}</span>
    <template v-if="text.length > length">
      <span v-if="isOpen" class="muted">… {{ t.rest }}</span>
      <button v-else type="button" class="plain more" @click="isOpen = true">… {{ t.more }}</button>
    </template>
  </div>
</template>

<style scoped>
div {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.line {
  white-space: nowrap;
}
.open {
  min-width: 24em;
}
.none {
  padding: 0 5px;
  border-radius: 3px;
  background: var(--idle-soft);
  color: var(--muted);
  white-space: nowrap;
}
.more {
  color: var(--accent);
}
</style>
