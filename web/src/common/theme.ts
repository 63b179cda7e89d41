// One palette feeds the style sheet (as `var(--name)`), the components and the charts.

import { usePreferredDark, useStorage } from '@vueuse/core'
import { computed } from 'vue'

/** Each also has a `-soft` variable, for backgrounds. */
export type Tone = 'accent' | 'good' | 'warn' | 'bad' | 'idle'

const LIGHT = {
  page: '#f4f6f9',
  surface: '#ffffff',
  sunken: '#f7f8fa',
  line: '#e3e7ed',
  text: '#1d2433',
  muted: '#626c7e',
  faint: '#9aa3b2',
  accent: '#2f5fd0',
  good: '#15804f',
  warn: '#a86409',
  bad: '#cc3340',
  idle: '#687385',
  violet: '#7a45c4',
}

const DARK: typeof LIGHT = {
  page: '#101319',
  surface: '#191d26',
  sunken: '#14171f',
  line: '#2b313d',
  text: '#e2e6ee',
  muted: '#9aa4b6',
  faint: '#667083',
  accent: '#7ba1f5',
  good: '#4cc38a',
  warn: '#e5ad55',
  bad: '#f27d85',
  idle: '#98a2b3',
  violet: '#b794f0',
}

export const appearance = useStorage<'system' | 'light' | 'dark'>('lingshu.appearance', 'system')
const prefersDark = usePreferredDark()
export const isDark = computed(() => (appearance.value === 'system' ? prefersDark.value : appearance.value === 'dark'))
export const palette = computed(() => (isDark.value ? DARK : LIGHT))
