// Who is logged in. The token itself is in a cookie that scripts cannot read.

import { until } from '@vueuse/core'
import { computed, ref, shallowRef } from 'vue'
import { language } from '@/language'
import type { Schemas } from './types'

export const user = shallowRef<Schemas['User']>()
export const isAdmin = computed(() => user.value?.role === 'admin')
export const isAuditor = computed(() => user.value?.role === 'auditor')
export const isExpired = ref(false)

/** The server's zone, in which times are shown. */
export const timezone = ref('Asia/Shanghai')

/** Another site cannot send the first header, and the second stops this tab acting as someone who logged in elsewhere. */
export function sessionHeaders(): Record<string, string> {
  const who = user.value && { 'X-Lingshu-User': user.value.id }
  return { 'X-Requested-With': 'lingshu', ...who, 'Accept-Language': language.value }
}

export async function loginRenewed(): Promise<void> {
  isExpired.value = true
  await until(isExpired).toBe(false)
}
