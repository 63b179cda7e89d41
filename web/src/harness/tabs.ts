import type { Pair } from '@/language'

/** What an agent knows, in the menu's order; then how it works; then what holds it back. */
export const TABS = {
  search: ['Search', '检索'],
  memory: ['Memory', '记忆'],
  experience: ['Experience', '经验'],
  context: ['Context', '上下文'],
  progress: ['Progress and triage', '进度与跟进'],
  guard: ['Guard', '护栏'],
  checker: ['Checker', '计划审核'],
  assistant: ['Assistant', '配置助手'],
} satisfies Record<string, Pair>

export type Tab = keyof typeof TABS
