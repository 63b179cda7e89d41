<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { texts } from '@/language'
import { jsonLines } from './jsonLines'
import { isScalar, startOf } from './shape'

const props = defineProps<{ value: unknown }>()

const t = texts({
  none: ['no value', '空值'],
  more: ['more', '展开'],
  rest: ['(the rest is in the download)', '（其余内容请下载查看）'],
})

const [SHORT, LONG] = [160, 10_000]
const length = ref(SHORT)

/** Each line of JSON has a character at least, so as many lines as characters are enough. */
const text = computed(() => {
  if (isScalar(props.value)) return String(props.value ?? '')
  const { lines } = jsonLines(props.value, length.value + 1)
  return lines.map(({ key, value, omitted, comma }) => key + value + (omitted ? '…' : '') + (comma && ', ')).join('')
})
watch(
  () => props.value,
  () => (length.value = SHORT),
)
</script>

<template>
  <i v-if="value === null" class="none small">{{ t.none }}</i>
  <span v-else :class="{ mono: !isScalar(value) }">
    {{ startOf(text, length) }}
    <template v-if="text.length > length">
      …
      <button v-if="length === SHORT" type="button" class="plain more" @click="length = LONG">{{ t.more }}</button>
      <span v-else class="muted">{{ t.rest }}</span>
    </template>
  </span>
</template>

<style scoped>
span {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.none {
  padding: 0 5px;
  border-radius: 3px;
  background: var(--idle-soft);
  color: var(--muted);
  font-style: normal;
  white-space: nowrap;
}
.more {
  color: var(--accent);
}
</style>
