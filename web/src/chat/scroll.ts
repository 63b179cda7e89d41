import { useEventListener, useResizeObserver } from '@vueuse/core'
import { nextTick, ref, type ShallowRef } from 'vue'

type Part = Readonly<ShallowRef<HTMLElement | null>>
const NEAR = 24

/** Keeps the end of growing content in view, until the reader scrolls up or opens something. */
export function useEndInView(frame: Part, content: Part) {
  const isEndHidden = ref(false)
  let [isFollowing, top] = [true, 0]

  const distance = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement) => scrollHeight - scrollTop - clientHeight

  function follow() {
    isFollowing = true
    isEndHidden.value = false
    frame.value?.scrollTo(0, frame.value.scrollHeight)
    top = frame.value?.scrollTop ?? 0
  }

  function noteScroll() {
    const { scrollTop } = frame.value!
    if (scrollTop < top && distance(frame.value!) > 1) isFollowing = false
    else if (distance(frame.value!) < NEAR) isFollowing = true
    isEndHidden.value = !isFollowing
    top = scrollTop
  }

  useEventListener(frame, 'scroll', noteScroll, { passive: true })
  useResizeObserver([frame, content], () => {
    // The event of a scroll may be yet to come.
    if (frame.value) noteScroll()
    if (isFollowing) follow()
  })
  useEventListener(
    content,
    'click',
    ({ target }) => (target as Element).closest('[aria-expanded=false]') && (isFollowing = false),
    { capture: true },
  )

  /** The reader's place stays while `add` puts more above it. */
  async function keepingPlace(add: () => Promise<unknown>) {
    const first = content.value?.querySelector('article')
    const placeOf = () => first?.offsetTop ?? 0
    const before = placeOf()
    await add()
    await nextTick()
    frame.value?.scrollBy(0, placeOf() - before)
  }

  return { isEndHidden, follow, keepingPlace }
}
