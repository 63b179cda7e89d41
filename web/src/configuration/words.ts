// Words that several configuration pages share.

import { texts } from '@/language'

export const shared = texts({
  state: ['State', '状态'],
  active: ['Active', '正常'],
  disabled: ['Disabled', '已停用'],
  disable: ['Disable', '停用'],
  enable: ['Enable', '启用'],
  created: ['Created', '创建时间'],
  deleted: ['Deleted', '已删除'],
  noMatch: ['Nothing matches your search', '没有符合条件的结果'],
  deleteTitle: (name: string) => [`Delete “${name}”?`, `删除“${name}”？`],
})
