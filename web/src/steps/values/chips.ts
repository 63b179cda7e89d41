// Text and chips in an editable element. A place in it counts each chip as one character.

import { tidy, type Part } from './template'

export type Span = [start: number, end: number]

/** Browsers cannot keep a caret beside a chip unless there is text, so each has this blank on both sides. */
const PAD = '\u200B'

export function toUnits(parts: Part[]): Part[] {
  return parts.flatMap((part): Part[] => (typeof part === 'string' ? part.split('') : [part]))
}

function unitsIn(node: Node): Part[] {
  if (node instanceof Text) return node.data.replaceAll(PAD, '').split('')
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
    return [PAD, chip, PAD]
  }
  box.replaceChildren(...parts.flatMap(draw), document.createElement('br'))
  box.normalize()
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
  for (const node of box.childNodes) {
    const { length } = unitsIn(node)
    if (node instanceof Text && place <= length)
      return getSelection()?.collapse(node, Math.max(place, 0) + Number(node.data.startsWith(PAD)))
    place -= length
  }
  getSelection()?.collapse(box, box.childNodes.length - 1)
}

/** Moves or extends the selection by one character or chip, passing over the blanks. */
export function stepSelection(box: HTMLElement, how: 'move' | 'extend', isForward: boolean): void {
  const before = String(readSelection(box))
  for (let tries = 0; tries < 3 && String(readSelection(box)) === before; tries++)
    getSelection()?.modify(how, isForward ? 'forward' : 'backward', 'character')
}
