// Every text is written beside its translation, so the type checker finds one that is missing.

import { useStorage } from '@vueuse/core'
import type { Schemas } from '@/api/types'

export type Language = Schemas['Language']
export type Pair = readonly [en: string, zh: string]

const preferred = globalThis.navigator?.language.startsWith('zh') ? 'zh' : 'en'
export const language = useStorage<Language>('lingshu.language', preferred)

export function say(text: Pair | Schemas['Bilingual']): string {
  const [en, zh] = 'en' in text ? [text.en, text.zh] : text
  return language.value === 'zh' ? zh : en
}

type Entry = Pair | ((...values: never[]) => Pair)
type Texts<T> = {
  readonly [K in keyof T]: T[K] extends (...values: infer V) => Pair ? (...values: V) => string : string
}

/** `t.save` and `t.deleted(3)` give the text in the language of the moment. */
export function texts<T extends Record<string, Entry>>(entries: T): Texts<T> {
  const read = (entry: Entry) =>
    typeof entry === 'function' ? (...values: never[]) => say(entry(...values)) : say(entry)
  const getters = Object.entries(entries).map(([key, entry]) => [key, { get: () => read(entry), enumerable: true }])
  return Object.defineProperties({}, Object.fromEntries(getters)) as Texts<T>
}

/** An English count, such as `1 task` or `2 tasks`. */
export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}
