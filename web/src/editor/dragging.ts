import { proxyRefs, shallowRef } from 'vue'
import type { Graph } from '@/graph/model'
import type { Piece, useActions } from './actions'
import { canMove } from './edits'

type Pointer = { clientX: number; clientY: number }

/** The topmost node or edge under the pointer that `accepts`. */
function placeUnder({ clientX, clientY }: Pointer, accepts: (place: string) => boolean): string | undefined {
  const keys = document
    .elementsFromPoint(clientX, clientY)
    .map((hit) => hit.closest<HTMLElement>('[data-key]')?.dataset.key)
  return keys.find((key) => key && accepts(key))
}

/** Dragging a piece from the palette, or a step that is already on the canvas. */
export function useDragging(graph: () => Graph | undefined, actions: ReturnType<typeof useActions>) {
  const piece = shallowRef<Piece>()
  const target = shallowRef<string>()
  const isDragging = shallowRef(false)

  function hold(held?: Piece) {
    piece.value = held
    target.value = undefined
    isDragging.value = Boolean(held)
  }

  function hover(event: DragEvent) {
    if (!piece.value) return
    event.preventDefault()
    target.value = placeUnder(event, (place) => piece.value !== 'loop' || graph()?.get(place)?.kind === 'step')
  }

  function dropPiece(event: DragEvent) {
    hover(event)
    if (piece.value) actions.add(piece.value, target.value)
    hold()
  }

  function dragStep(key: string, pointer: Pointer) {
    isDragging.value = true
    target.value = placeUnder(pointer, (place) => canMove(key, place))
  }

  function dropStep(key: string) {
    if (target.value) actions.move(key, target.value)
    hold()
  }

  return proxyRefs({ target, isDragging, hold, hover, dropPiece, dragStep, dropStep })
}
