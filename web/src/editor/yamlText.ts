import { useTimeoutFn } from '@vueuse/core'
import { proxyRefs, shallowRef, watch } from 'vue'
import type { TaskDocument } from '@/api/types'
import { isSame } from '@/graph/values'
import { readYaml, writeYaml, type YamlFault } from './yaml'

/** The YAML view's text. It stays as it was typed for as long as it means the document, or cannot be read at all. */
export function useYamlText(document: () => TaskDocument, isShown: () => boolean, change: (to: TaskDocument) => void) {
  const text = shallowRef('')
  const fault = shallowRef<YamlFault>()
  let meaning: TaskDocument | undefined

  function read() {
    const outcome = readYaml(text.value)
    fault.value = 'fault' in outcome ? outcome.fault : undefined
    if ('document' in outcome && !isSame((meaning = outcome.document), document())) change(meaning)
  }
  const { start, stop, isPending } = useTimeoutFn(read, 300, { immediate: false })

  function type(typed: string) {
    text.value = typed
    start()
  }

  /** Takes in what was just typed, and tells whether the document now holds all of it. */
  function settle(): boolean {
    if (isPending.value) read()
    stop()
    return !fault.value
  }

  function rewrite() {
    stop()
    fault.value = undefined
    text.value = writeYaml((meaning = document()))
  }
  watch([document, isShown], () => {
    if (isShown() && !fault.value && !isPending.value && !isSame(meaning, document())) rewrite()
  })

  return proxyRefs({ text, fault, isPending, type, settle, rewrite })
}
