import { texts } from '@/language'

export const keyWords = texts({
  create: ['Create a key', '创建密钥'],
  key: ['Key', '密钥'],
  expires: ['Expires', '有效期'],
  access: ['Allowed to', '权限'],
  full: ['Do everything', '全部操作'],
  run: ['Read and run', '查看和执行'],
  read: ['Read only', '只读'],
  never: ['Never', '永久有效'],
})
