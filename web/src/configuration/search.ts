import { ref, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'

/** The text of a page's search box, kept in the address as `?q=`. */
export function useSearch() {
  const [route, router] = [useRoute(), useRouter()]
  const inAddress = () => String(route.query.q ?? '')
  const text = ref(inAddress())
  watch(inAddress, (q) => (text.value = q))
  watch(text, (q) => q !== inAddress() && router.replace({ query: { ...route.query, q: q || undefined } }))
  return text
}

/** Whether each word searched for is in one of the texts. */
export function matches(search: string, ...texts: (string | null | undefined)[]): boolean {
  const all = texts.join('\n').toLowerCase()
  const wanted = search.toLowerCase().split(/\s+/)
  return wanted.every((word) => all.includes(word))
}
