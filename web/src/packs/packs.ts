import { api, everything } from '@/api'
import type { Schemas } from '@/api/types'
import { downloadFromServer } from '@/configuration/download'
import { texts } from '@/language'

export type Pack = Schemas['Pack']
export type PackDetail = Schemas['PackDetail']

export const MAIN_FILE = 'SKILL.md'

export const packWords = texts({
  export: ['Export', '导出'],
  versions: ['Versions', '历史版本'],
  version: (number: number) => [`Version ${number}`, `第 ${number} 版`],
  builtIn: ['Built in', '内置'],
  writer: ['Teaches agents to write or change a skill pack.', '教智能体编写或修改技能包。'],
})

/** A pack's own description is for models, and the one that ships is in English. */
export function describePack({ built_in, name, description }: Pack): string {
  return built_in && name === 'pack-writer' ? packWords.writer : description
}

export function loadPacks(): Promise<Pack[]> {
  return everything((query) => api.get('/packs', { params: { query } }))
}

export function exportPack(id: string, version: number): Promise<void> {
  return downloadFromServer(`/packs/${id}/export`, { version: String(version) })
}

/** A file as the API takes it, byte for byte. */
export function contentOf(file: Blob): Promise<{ base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve({ base64: String(reader.result).split(',')[1] ?? '' })
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })
}
