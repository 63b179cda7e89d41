import { texts } from '@/language'

export const keyWords = texts({
  create: ['Create a key', '创建密钥'],
  key: ['Key', '密钥'],
  expires: ['Expires', '有效期'],
  never: ['Never', '永久有效'],
})
