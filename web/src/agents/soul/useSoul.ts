import { computed, reactive, ref, shallowRef, watch, type Ref } from 'vue'
import { writeJson } from '@/api/json'
import type { AgentDocument } from '../agents'
import { partsOf, readSoul, writeSoul, type SoulParts } from './soul'

/** A document's soul, which can also be edited as Markdown. What is typed there reaches the document on `commit`. */
export function useSoul(document: Ref<AgentDocument>) {
  const parts = computed(() => partsOf(document.value))
  const setParts = (parts: SoulParts) => void (document.value = { ...document.value, ...partsOf(parts) })
  /** It is unset while the form is shown. */
  const markdown = ref<string>()
  /** The last text and parts that were known to say the same. */
  const agreed = shallowRef({ markdown: '', parts: '' })
  const isTypedIn = computed(() => markdown.value !== undefined && markdown.value !== agreed.value.markdown)

  async function showMarkdown(): Promise<void> {
    const sent = writeJson(parts.value)
    const text = await writeSoul(parts.value)
    if (isTypedIn.value) return
    if (sent !== writeJson(parts.value)) return showMarkdown()
    ;[markdown.value, agreed.value] = [text, { markdown: text, parts: sent }]
  }

  /** It throws if the Markdown cannot be read, which then stays as it is. */
  async function commit(): Promise<void> {
    while (isTypedIn.value) {
      const text = markdown.value!
      const read = await readSoul(text, parts.value)
      if (text !== markdown.value) continue
      agreed.value = { markdown: text, parts: writeJson(read) }
      setParts(read)
    }
  }

  async function showForm(): Promise<void> {
    await commit()
    markdown.value = undefined
  }

  // Markdown that cannot follow a proposal or a rollback gives way to the form, rather than show the old soul.
  watch(
    () => writeJson(parts.value),
    (now) => {
      if (markdown.value === undefined || now === agreed.value.parts) return
      showMarkdown().catch(() => isTypedIn.value || (markdown.value = undefined))
    },
  )

  const type = (text: string) => void (markdown.value = text)
  return reactive({ parts, setParts, markdown, type, isTypedIn, showMarkdown, showForm, commit })
}

export type Soul = ReturnType<typeof useSoul>
