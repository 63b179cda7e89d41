import { api, everything } from '@/api'
import type { Schemas } from '@/api/types'
import { formatCount } from '@/common/format'
import { plural, texts } from '@/language'

export type Collection = Schemas['Collection']
export type Document = Schemas['Document']
export type FoundPassage = Schemas['FoundPassage']

export const knowledgeWords = texts({
  documents: (count: number) => [plural(count, 'document'), `${formatCount(count)} 篇文档`],
  passages: (count: number) => [plural(count, 'passage'), `${formatCount(count)} 个段落`],
  passage: (position: number) => [`Passage ${position + 1}`, `第 ${position + 1} 段`],
  keywordOnly: ['Search is by keyword alone for now', '目前仅按关键词检索'],
})

export function loadCollections(): Promise<Collection[]> {
  return everything((query) => api.get('/knowledge', { params: { query } }))
}

export function linkToPassage({ collection_id, document_id, position }: FoundPassage) {
  return { path: `/knowledge/${collection_id}`, query: { document: document_id, passage: position } }
}

/** Whether passages are being given their vectors just now. */
export function isEmbedding({ embedded, passages, keyword_only }: Collection): boolean {
  return !keyword_only && (embedded ?? passages) < passages
}
