import { expect, test, vi } from 'vitest'
import { shallowRef } from 'vue'
import type { AgentDocument } from '../agents'
import { useSoul } from './useSoul'

// A file of two lines: the name, and perhaps the duties.
vi.mock('@/api', () => ({
  api: {
    async post(path: string, { body }: { body: Record<string, string> }) {
      if (path === '/souls/markdown') return { markdown: `# ${body.name}\n${body.duties}` }
      const [, name, duties] = /^# (.*)\n?(.*)/.exec(body.markdown!) ?? []
      if (!name) throw new Error('no heading')
      return { name: name.trim(), ...(duties && { duties }) }
    },
  },
}))

async function inMarkdown() {
  const document = shallowRef<AgentDocument>({ name: 'Clerk', duties: 'Count', skills: ['file.read'] })
  const soul = useSoul(document)
  await soul.showMarkdown()
  return { document, soul }
}

test('a part that is taken out of the Markdown is cleared, and the rest of the agent stays', async () => {
  const { document, soul } = await inMarkdown()
  soul.type('# Archivist')
  await soul.showForm()
  expect(soul.markdown).toBeUndefined()
  expect(document.value).toMatchObject({ name: 'Archivist', duties: '', skills: ['file.read'] })
})

test('Markdown that cannot be read stays, and changes nothing', async () => {
  const { document, soul } = await inMarkdown()
  soul.type('Archivist')
  await expect(soul.showForm()).rejects.toThrow('no heading')
  expect([soul.markdown, soul.isTypedIn, document.value.name]).toEqual(['Archivist', true, 'Clerk'])
})

test('what is typed while the Markdown is being read is read too, and is not reformatted', async () => {
  const { document, soul } = await inMarkdown()
  soul.type('# Arch')
  const committed = soul.commit()
  soul.type('# Archivist  ')
  await committed
  expect([soul.markdown, document.value.name]).toEqual(['# Archivist  ', 'Archivist'])
})

test('the Markdown follows a change from elsewhere, unless it is being typed in', async () => {
  const { soul } = await inMarkdown()
  soul.setParts({ name: 'Clerk', duties: 'Weigh' })
  await expect.poll(() => soul.markdown).toBe('# Clerk\nWeigh')
  soul.type('# Mine')
  soul.setParts({ name: 'Theirs' })
  await soul.showMarkdown()
  expect(soul.markdown).toBe('# Mine')
})
