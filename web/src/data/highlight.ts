import { common, createLowlight } from 'lowlight'
import { h, type VNodeChild } from 'vue'

/** A grammar may take quadratic time. */
const LONGEST = 20_000

const lowlight = createLowlight(common)
type Piece = ReturnType<typeof lowlight.highlight>['children'][number]

function draw(piece: Piece): VNodeChild {
  if (piece.type === 'element') return h('span', { class: piece.properties.className }, piece.children.map(draw))
  return piece.type === 'text' ? piece.value : null
}

/** Code in a language that is not known stays plain. */
export function highlight(code: string, language: string): VNodeChild[] {
  if (code.length > LONGEST || !lowlight.registered(language)) return [code]
  return lowlight.highlight(language, code).children.map(draw)
}
