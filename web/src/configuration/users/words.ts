import { texts } from '@/language'

export const userWords = texts({
  add: ['Add a user', '添加用户'],
  name: ['Full name', '姓名'],
  jobTitle: ['Job title', '职务'],
  role: ['Role', '角色'],
  clearance: ['Clearance', '涉密等级'],
  successor: ['Successor', '接手人'],
  folders: ['Granted folders', '授权文件夹'],
  reset: ['Reset password', '重置密码'],
})
