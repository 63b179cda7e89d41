import './chip.css'
import { unwrap } from './expression'
import { nameValue } from './names'
import type { Scope } from './scope'
import { previewOf } from './tree'

/** How a chip is shown: by its name, or as its source if it has none. */
export function lookOf(source: string, scope?: Scope) {
  const name = scope && nameValue(source, scope.document())
  const textContent = name ?? unwrap(source)
  const title = [textContent, previewOf(scope?.sampleOf(source))].join('\n').trim()
  return { textContent, className: name ? 'value-chip' : 'value-chip source', title }
}
