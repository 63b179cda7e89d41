import { api } from '@/api'

export const FILE_NAMES = ['soul.md', 'memory.md'] as const
export type FileName = (typeof FILE_NAMES)[number]

export const readFile = (id: string, name: FileName) =>
  api.get('/agents/{id}/files/{file}', { params: { path: { id, file: name } } })

/** Notepad on a Chinese Windows saves in GBK or UTF-16, and ends lines with CR LF. */
export function decode(bytes: Uint8Array): string {
  const read = (encoding: string) => new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n/g, '\n')
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return read('utf-16le')
  try {
    return read('utf-8')
  } catch {
    return read('gb18030')
  }
}
