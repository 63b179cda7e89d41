import { api, everything } from '@/api'

/** What a conversation can be set to. */
export async function loadChoices() {
  const [agents, connections, { own, shared }] = await Promise.all([
    everything((query) => api.get('/agents', { params: { query } })),
    everything((query) => api.get('/connections', { params: { query } })),
    api.get('/models/default'),
  ])
  const servers = connections.filter(({ kind }) => kind === 'mcp').map(({ name }) => name)
  return { agents, servers, hasDefaultModel: !!(own ?? shared) }
}
