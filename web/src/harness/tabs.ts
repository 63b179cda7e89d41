import type { Component } from 'vue'
import type { Pair } from '@/language'
import ProgressTab from './ProgressTab.vue'

export const tabs: { name: string; title: Pair; component: Component }[] = [
  { name: 'progress', title: ['Progress and triage', '任务进度与巡检'], component: ProgressTab },
]
