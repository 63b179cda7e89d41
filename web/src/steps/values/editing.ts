// The browser does plain typing, so input methods work as they do anywhere. All other edits are made here.

import { useEventListener } from '@vueuse/core'
import { watch, type Ref } from 'vue'
import { writeJson } from '@/api/json'
import { drawParts, placeCaret, readParts, readSelection, stepSelection, toUnits, type Span } from './chips'
import { readTemplate, tidy, writeTemplate, type Part } from './template'

interface Options {
  isMultiline(): boolean
  /** A chip's text, its class and its tooltip. */
  look(tag: string): { textContent: string; className: string; title: string }
}

/** Chips that are cut or copied in one field can be pasted in another. */
const CHIPS = 'application/x-lingshu-template'
const MOST_UNDOS = 200

export function useEditing(
  element: Readonly<Ref<HTMLElement | null>>,
  parts: Ref<Part[]>,
  { isMultiline, look }: Options,
) {
  let [shown, isComposing] = [parts.value, false]
  let selected: Span | undefined
  const [undos, redos]: [Part[][], Part[][]] = [[], []]

  const selection = (): Span => (element.value && readSelection(element.value)) ?? selected ?? [Infinity, Infinity]
  const draw = () => element.value && drawParts(element.value, shown, (chip, tag) => Object.assign(chip, look(tag)))

  function show(next: Part[], caret: number) {
    parts.value = shown = next
    draw()
    element.value?.focus()
    if (element.value) placeCaret(element.value, caret)
  }

  function remember() {
    if (undos.push(shown) > MOST_UNDOS) undos.shift()
    redos.length = 0
  }

  function insert(added: Part[], [start, end] = selection()) {
    const units = toUnits(shown)
    const fitted = toUnits(added).map((unit) => (unit === '\n' && !isMultiline() ? ' ' : unit))
    remember()
    show(tidy([...units.slice(0, start), ...fitted, ...units.slice(end)]), start + fitted.length)
  }

  function erase(isForward: boolean) {
    const isEmpty = ([start, end] = selection()) => start === end
    if (isEmpty()) stepSelection(element.value!, 'extend', isForward)
    if (!isEmpty()) insert([])
  }

  /** Redrawing spoils the browser's own history. */
  function travel(from: Part[][], to: Part[][]) {
    const next = from.pop()
    if (!next) return
    to.push(shown)
    show(next, selection()[1] + toUnits(next).length - toUnits(shown).length)
  }

  function typed() {
    const next = element.value && !isComposing ? readParts(element.value) : shown
    if (writeJson(next) === writeJson(shown)) return
    remember()
    parts.value = shown = next
  }

  useEventListener(element, 'input', (event) => {
    typed()
    // Deleting a word or a line may have taken a chip's blanks.
    if (!isComposing && (event as InputEvent).inputType?.startsWith('delete')) show(shown, selection()[0])
  })
  useEventListener(element, 'compositionstart', () => (isComposing = true))
  useEventListener(element, 'compositionend', () => {
    isComposing = false
    typed()
  })
  useEventListener(element, 'blur', () => (selected = selection()))

  useEventListener(element, 'beforeinput', (event) => {
    const { inputType, data } = event
    if (/^deleteContent(Back|For)ward$/.test(inputType)) erase(inputType.endsWith('Forward'))
    else if (/Paragraph|LineBreak/.test(inputType) && isMultiline()) insert(['\n'])
    else if (inputType === 'insertText' && data?.includes('\n')) insert([data.replaceAll('\r', '')])
    else if (inputType === 'historyUndo') travel(undos, redos)
    else if (inputType === 'historyRedo') travel(redos, undos)
    else if (!/^format|Paragraph|LineBreak|Drop|Drag/.test(inputType)) return
    event.preventDefault()
  })

  useEventListener(element, 'keydown', (event) => {
    const { shiftKey, altKey } = event
    const key = (event.ctrlKey || event.metaKey ? '^' : altKey ? '!' : '') + event.key.toLowerCase()
    if (key === '^z' && !shiftKey) travel(undos, redos)
    else if (key === '^z' || key === '^y') travel(redos, undos)
    else if (key !== 'arrowleft' && key !== 'arrowright') return
    else stepSelection(element.value!, shiftKey ? 'extend' : 'move', key === 'arrowright')
    event.preventDefault()
    event.stopPropagation()
  })

  // A click on a chip would leave the caret inside it, where nothing can be typed.
  useEventListener(element, 'mousedown', (event) => {
    const chip = (event.target as Element).closest('[data-tag]')
    if (!chip?.nextSibling) return
    event.preventDefault()
    element.value?.focus()
    getSelection()?.collapse(chip.nextSibling, chip.nextSibling instanceof Text ? 1 : 0)
  })

  useEventListener(element, 'paste', (event) => {
    event.preventDefault()
    const [chips, text = ''] = [CHIPS, 'text/plain'].map((type) => event.clipboardData?.getData(type))
    const lines = text.replace(/\r\n?/g, '\n')
    insert(chips ? readTemplate(chips) : [isMultiline() ? lines : lines.replace(/^\n+|\n+$/g, '')])
  })

  useEventListener(element, ['copy', 'cut'], (event) => {
    const taken = tidy(toUnits(shown).slice(...selection()))
    if (!taken.length) return
    event.preventDefault()
    const words = taken.map((part) => (typeof part === 'string' ? part : look(part.tag).textContent))
    event.clipboardData?.setData('text/plain', words.join(''))
    event.clipboardData?.setData(CHIPS, writeTemplate(taken))
    if (event.type === 'cut') insert([])
  })

  watch(element, draw, { flush: 'post' })
  watch(parts, (next) => {
    if (writeJson(next) === writeJson(shown)) return
    shown = next
    undos.length = redos.length = 0
    selected = undefined
    draw()
  })

  // Names and samples change under a chip, which is dressed afresh without disturbing the caret.
  watch(
    () => writeJson(parts.value.map((part) => typeof part === 'object' && look(part.tag))),
    () =>
      element.value
        ?.querySelectorAll<HTMLElement>('[data-tag]')
        .forEach((chip) => Object.assign(chip, look(chip.dataset.tag!))),
  )

  return { insert }
}
