// A request's messages, in either protocol, as text to read.

import { writeJson } from '@/api/json'

export type Role = 'system' | 'user' | 'assistant' | 'tool'

interface Piece {
  text?: string
  image_url?: { url: string }
}

interface WireMessage {
  role: Role
  content: string | Piece[]
  images?: string[]
  tool_calls?: { function: { name: string; arguments: unknown } }[]
}

export interface Body {
  messages: WireMessage[]
  tools?: { function: { name: string } }[]
}

export function textOf({ content, images = [], tool_calls = [] }: WireMessage): string {
  const pieces = typeof content === 'string' ? [content] : content.map(({ text, image_url }) => text ?? image_url?.url)
  const calls = tool_calls.map(
    ({ function: { name, arguments: values } }) =>
      `→ ${name} ${typeof values === 'string' ? values : writeJson(values)}`,
  )
  return [...images, ...pieces, ...calls].filter(Boolean).join('\n')
}
