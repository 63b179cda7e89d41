import { texts } from '@/language'

export const sectionNames = texts({
  basics: ['Basics', '基本信息'],
  triggers: ['When it runs', '何时执行'],
  steps: ['What it does', '执行内容'],
  inputs: ['Inputs', '输入参数'],
  policy: ['Limits and retries', '超时与重试'],
  alerts: ['Alerts', '告警与通知'],
})
