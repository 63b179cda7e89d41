import type { Component } from 'vue'
import type { Pair } from '@/language'
import AssistantTab from '@/assistant/AssistantTab.vue'
import CheckerTab from './CheckerTab.vue'
import ContextTab from './ContextTab.vue'
import ExperienceTab from './ExperienceTab.vue'
import GuardTab from './GuardTab.vue'
import MemoryTab from './MemoryTab.vue'
import ProgressTab from './ProgressTab.vue'
import SearchTab from './SearchTab.vue'

export const tabs: { name: string; title: Pair; component: Component }[] = [
  { name: 'search', title: ['Search', '检索'], component: SearchTab },
  { name: 'context', title: ['Context', '上下文'], component: ContextTab },
  { name: 'guard', title: ['Guard', '护栏'], component: GuardTab },
  { name: 'checker', title: ['Checker', '计划审核'], component: CheckerTab },
  { name: 'memory', title: ['Memory', '记忆'], component: MemoryTab },
  { name: 'progress', title: ['Progress and triage', '任务进度与巡检'], component: ProgressTab },
  { name: 'experience', title: ['Experience', '经验沉淀'], component: ExperienceTab },
  { name: 'assistant', title: ['Assistant', '配置助手'], component: AssistantTab },
]
