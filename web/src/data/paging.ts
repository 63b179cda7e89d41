import { computed, reactive, ref } from 'vue'

/** One page of a range's indexes. It stays in the range when that shrinks. */
export function useRange(count: () => number, size: number) {
  const wanted = ref(0)
  const last = computed(() => Math.max(Math.ceil(count() / size) - 1, 0))
  const page = computed({ get: () => Math.min(wanted.value, last.value), set: (page) => (wanted.value = page) })
  const start = computed(() => page.value * size)
  const end = computed(() => Math.min(start.value + size, count()))
  const indexes = computed(() => Array.from({ length: end.value - start.value }, (_, index) => start.value + index))
  return reactive({ page, last, start, end, indexes })
}
