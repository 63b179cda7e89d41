import { api, everything } from '@/api'
import type { Schemas } from '@/api/types'

/** Steps know a connection by its name or its id. The answer has the id. */
export async function loadTables(connection: unknown): Promise<{ id: string; items: Schemas['DatabaseTable'][] }> {
  const all = await everything((query) => api.get('/connections', { params: { query } }))
  const id = all.find(({ id, name }) => connection === name || connection === id)?.id
  const found = id && (await api.get('/connections/{id}/tables', { params: { path: { id } } }))
  return { id: id ?? '', items: found ? found.items : [] }
}

export function selectFrom(table: Schemas['DatabaseTable'], columns: string[]): string {
  return `select ${columns.join(', ') || '*'}\nfrom ${table.quoted}`
}
