// The server speaks English. zh/ holds its sentences in Chinese, and is fetched only for those who read that.

import { shallowRef, watch } from 'vue'
import { formatTime } from '@/common/format'
import { language } from '..'

const toChinese = shallowRef<(sentence: string) => string>()

async function load() {
  if (language.value !== 'zh') return
  // English is better than nothing, and choosing the language again makes another attempt.
  toChinese.value ??= (await import('./zh').catch(() => undefined))?.toChinese
}
watch(language, load, { immediate: true })

const localTimes = (sentence: string) =>
  sentence.replace(/(?<=\b(?:until|at|by|since) )\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => formatTime(time))

/** A sentence from the server (a problem, a remedy, a run's error, a log line) in the user's language. */
export function translate(sentence: string): string {
  return language.value === 'zh' && toChinese.value ? toChinese.value(sentence) : localTimes(sentence)
}
