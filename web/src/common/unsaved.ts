import { useEventListener } from '@vueuse/core'
import { onBeforeRouteLeave, onBeforeRouteUpdate } from 'vue-router'
import { texts } from '@/language'
import { useFeedback } from './feedback'

const t = texts({
  title: ['Leave without saving?', '不保存就离开？'],
  loss: ['Your changes on this page will be lost.', '本页的修改将会丢失。'],
  leave: ['Leave', '离开'],
})

/** Asks before the user leaves a page that has unsaved changes. */
export function guardUnsaved(isChanged: () => boolean): void {
  const { confirm } = useFeedback()
  const mayLeave = () => !isChanged() || confirm(t.title, t.loss, t.leave)
  onBeforeRouteLeave(mayLeave)
  onBeforeRouteUpdate((to, from) => to.path === from.path || mayLeave())
  useEventListener('beforeunload', (event) => isChanged() && event.preventDefault())
}
