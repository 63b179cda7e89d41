import {
  Bird,
  Bot,
  Cable,
  Cloud,
  Database,
  FolderOpen,
  Globe,
  KeyRound,
  Mail,
  MessageCircle,
  MessagesSquare,
  Plug,
  RadioTower,
  Search,
  Send,
  Server,
  Webhook,
} from '@lucide/vue'
import type { Component } from 'vue'
import { api } from '@/api'
import { writeJson } from '@/api/json'
import type { Schemas } from '@/api/types'
import { say } from '@/language'
import { fieldsOf } from '@/schema/fields'

export type Connection = Schemas['Connection']
export type Kind = Schemas['ConnectionKind']
export type Config = Connection['config']

const ICONS: Record<string, Component> = {
  http: Globe,
  sql: Database,
  model: Bot,
  agent: Bot,
  mcp: Cable,
  ssh: Server,
  folder: FolderOpen,
  s3: Cloud,
  mqtt: RadioTower,
  searxng: Search,
  variable: KeyRound,
  email: Mail,
  feishu: Bird,
  dingtalk: MessageCircle,
  wecom: MessagesSquare,
  telegram: Send,
  webhook: Webhook,
}

/** The kinds that messages are sent through. */
export const CHANNELS = ['email', 'feishu', 'dingtalk', 'wecom', 'telegram', 'webhook']

export function iconOf(kind: string): Component {
  return ICONS[kind] ?? Plug
}

export async function loadKinds(): Promise<Kind[]> {
  return (await api.get('/connection-kinds')).items
}

export function addressOf({ config }: Connection): string {
  if (config.from ?? config.chat_id) return String(config.from ?? config.chat_id)
  if (config.host && config.username) return `${String(config.username)}@${String(config.host)}:${String(config.port)}`
  if (config.transport === 'stdio') return [config.command, config.args].flat().join(' ')
  if (config.bucket) return [config.endpoint, config.bucket, config.prefix].filter(Boolean).join('/')
  return String(config.base_url ?? config.url ?? config.path ?? '')
}

/** How a secret of many lines is asked for, if these settings call for one. */
export function longSecretOf({ schema }: Kind, config: Config): Kind['secret'] | undefined {
  const long = schema['x-long-secret'] as (Kind['secret'] & { when: Config }) | undefined
  return long && Object.entries(long.when).every(([key, value]) => config[key] === value) ? long : undefined
}

/** It is asked for apart, and kept after the first with a space between. */
export function secondSecretOf({ schema }: Kind): Kind['secret'] | undefined {
  return schema['x-second-secret'] as Kind['secret'] | undefined
}

/** What its test button says, since some can be tested only by sending something. */
export function testLabelOf(kind?: Kind): string {
  return say(kind?.schema['x-test-sends'] ? ['Send a test message', '发送测试消息'] : ['Test connection', '测试连接'])
}

/** A list that has default entries starts with them, so that adding one does not replace them all. */
export function usualLists({ schema }: Kind): Config {
  const lists = fieldsOf(schema).filter(({ property }) => Array.isArray(property.default) && property.default.length)
  return Object.fromEntries(lists.map(({ key, property }) => [key, property.default]))
}

export function isSameConfig(one: Config, other: Config): boolean {
  return Object.keys({ ...one, ...other }).every((key) => writeJson(one[key]) === writeJson(other[key]))
}
