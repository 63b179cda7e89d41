// The catalogue is data, because the server reads it too, for the alerts that it sends.

import { createTranslator, type Catalogue } from '../translator'
import { kinds } from './kinds'

/** One file to an area. Each key is a string in the Rust sources, letter for letter. */
export const own = Object.values(import.meta.glob<Catalogue>('./own/*.json', { eager: true, import: 'default' }))
/** What the server puts together from several strings, and what libraries and other systems say. */
export const others = Object.values(import.meta.glob<Catalogue>('./others/*.json', { eager: true, import: 'default' }))

export const toChinese = createTranslator(Object.assign({}, ...own, ...others), kinds)
