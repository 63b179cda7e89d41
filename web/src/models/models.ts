import type { Pair } from '@/language'
import { say, texts } from '@/language'

const PROVIDERS: Record<string, Pair> = {
  ollama: ['Ollama', 'Ollama'],
  deepseek: ['DeepSeek', 'DeepSeek'],
  dashscope: ['DashScope', '阿里云百炼'],
  vllm: ['vLLM', 'vLLM'],
  llamacpp: ['llama.cpp', 'llama.cpp'],
}

export const providerName = (provider: unknown) =>
  say(PROVIDERS[String(provider)] ?? ['OpenAI-compatible', 'OpenAI 兼容'])

/** An OpenAI-compatible server may be either. */
export const mayBeLocal = (provider: unknown) => provider !== 'deepseek' && provider !== 'dashscope'

export const modelWords = texts({
  model: ['Model', '模型'],
  calls: ['Calls', '调用次数'],
  tokens: ['Tokens', 'Token 数'],
  budgets: ['Budgets', '预算'],
  shared: ['Everyone’s default', '全员默认'],
  noLimit: ['No limit', '不限'],
})
