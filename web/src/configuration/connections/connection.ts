import { Bot, Database, Globe, Plug } from '@lucide/vue'
import type { Component } from 'vue'
import { api } from '@/api'
import { writeJson } from '@/api/json'
import type { Schemas } from '@/api/types'

export type Connection = Schemas['Connection']
export type Kind = Schemas['ConnectionKind']
export type Config = Connection['config']

const ICONS: Record<string, Component> = { http: Globe, sql: Database, model: Bot }

export function iconOf(kind: string): Component {
  return ICONS[kind] ?? Plug
}

export async function loadKinds(): Promise<Kind[]> {
  return (await api.get('/connection-kinds')).items
}

export function addressOf({ config }: Connection): string {
  return String(config.base_url ?? config.url ?? '')
}

export function isSameConfig(one: Config, other: Config): boolean {
  return Object.keys({ ...one, ...other }).every((key) => writeJson(one[key]) === writeJson(other[key]))
}
