// Text and chips in an editable element. A place in it counts each chip as one character.

import { tidy, type Part } from './template'

export type Span = [start: number, end: number]

export function toUnits(parts: Part[]): Part[] {
  return parts.flatMap((part): Part[] => (typeof part === 'string' ? part.split('') : [part]))
}

function unitsIn(node: Node): Part[] {
  if (node instanceof Text) return node.data.split('')
  if (node instanceof HTMLElement && node.dataset.tag) return [{ tag: node.dataset.tag }]
  return node instanceof HTMLBRElement ? ['\n'] : [...node.childNodes].flatMap(unitsIn)
}

/** A last line break only holds its line open. */
export function readParts(box: HTMLElement): Part[] {
  const units = unitsIn(box)
  return tidy(units.at(-1) === '\n' ? units.slice(0, -1) : units)
}

export function drawParts(box: HTMLElement, parts: Part[], dress: (chip: HTMLElement, tag: string) => void): void {
  const draw = (part: Part) => {
    if (typeof part === 'string') return part
    const chip = Object.assign(document.createElement('span'), { contentEditable: 'false' })
    chip.dataset.tag = part.tag
    dress(chip, part.tag)
    return chip
  }
  box.replaceChildren(...parts.map(draw), document.createElement('br'))
}

export function readSelection(box: HTMLElement): Span | undefined {
  const selection = getSelection()
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined
  if (!range || !box.contains(range.commonAncestorContainer)) return undefined
  const placeOf = (node: Node, offset: number) => {
    const before = new Range()
    before.setStart(box, 0)
    before.setEnd(node, offset)
    return unitsIn(before.cloneContents()).length
  }
  return [placeOf(range.startContainer, range.startOffset), placeOf(range.endContainer, range.endOffset)]
}

/** For a box that has just been drawn. */
export function placeCaret(box: HTMLElement, place: number): void {
  for (const [index, node] of [...box.childNodes].entries()) {
    if (node instanceof Text && place <= node.length) return getSelection()?.collapse(node, place)
    if (place <= 0 || node === box.lastChild) return getSelection()?.collapse(box, index)
    place -= node instanceof Text ? node.length : 1
  }
}
