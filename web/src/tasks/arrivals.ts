// Real files to try a file trigger's task with.

import { api, everything } from '@/api'
import type { Schemas, TaskDocument } from '@/api/types'
import { entriesOf } from './entries'

export type FileWatch = Schemas['FileTrigger']
export type Arrival = Omit<Schemas['FileEntry'], 'kind'>

export function fileWatches({ triggers }: TaskDocument): FileWatch[] {
  return entriesOf(triggers).flatMap(({ file }) => file ?? [])
}

/** A pattern with a `/` is for the path inside the folder, and any other for the name. */
function fits(patterns: string, inside: string, name: string): boolean {
  const globs = patterns.split(/[;；]/).flatMap((glob) => glob.trim() || [])
  const source = (glob: string) =>
    glob
      .replace(/[.+^${}()|[\]\\]/g, '\\$&')
      .replaceAll('?', '.')
      .replace(/\*+/g, '.*')
  const holds = (glob: string) => new RegExp(`^${source(glob)}$`, 'iu').test(glob.includes('/') ? inside : name)
  return !globs.length || globs.some(holds)
}

async function filesOf(watch: FileWatch): Promise<Arrival[]> {
  const folder = String(watch.folder ?? '').replace(/\/$/, '')
  const query = { folder, recursive: watch.recursive }
  const entries = await everything((paging) => api.get('/files', { params: { query: { ...paging, ...query } } }))
  const inside = (path: string) => (folder ? path.slice(folder.length + 1) : path)
  return entries
    .filter(({ kind, path, name }) => kind === 'file' && fits(String(watch.pattern ?? ''), inside(path), name))
    .map(({ path, name, size, modified_at }) => ({ path, name, size, modified_at }))
}

/** Those in the space's own folders, the newest first. A folder that is not there yet has none. */
export async function watchedFiles(watches: FileWatch[]): Promise<Arrival[]> {
  const own = watches.filter(({ connection }) => !connection)
  const lists = await Promise.all(own.map((watch) => filesOf(watch).catch(() => [])))
  const files = new Map(lists.flat().map((file) => [file.path, file]))
  return [...files.values()].sort((one, other) => Date.parse(other.modified_at) - Date.parse(one.modified_at))
}
