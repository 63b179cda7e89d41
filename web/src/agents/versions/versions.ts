import type { Schemas } from '@/api/types'
import { texts, type Pair } from '@/language'

export type Version = Schemas['AgentVersion']

export const versionWords = texts({
  version: (number: number) => [`Version ${number}`, `第 ${number} 版`],
  prune: ['Delete old versions', '清理旧版本'],
})

export const sourceNames = texts({
  user: ['By hand', '手动修改'],
  assistant: ['With the assistant', '配置助手'],
  system: ['By the system', '系统自动'],
} satisfies Record<Version['source'], Pair>)
