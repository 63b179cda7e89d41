// Alerts, and what people write on them and on approvals.

import type { Catalogue } from '../translator'

export const alerts: Catalogue = {
  'needed by {}, but {why}': '未能在 {0} 前完成：{why:said}',
  'the task is stopped': '任务处于停止状态',
  'its slot was skipped': '这一次定时被跳过了',
  'its run had not started': '届时还没有开始执行',
  'its run had not ended': '届时还没有执行完',
  'its run failed': '执行失败了',
  'a run has succeeded again': '任务已恢复，最近一次执行成功',
  'the run succeeded': '执行成功',
  'this alert has been closed': '这条告警已经关闭',
  'that user cannot see this alert': '这位用户看不到这条告警',
  "Choose one of this space's members.": '请选择这个空间的成员。',
  'the {field} is too long': '{field:remark}太长',
  'Keep it within {LONGEST_REMARK} characters.': '请不要超过 {LONGEST_REMARK} 个字。',
  'deadlines could not be checked, and will be tried again: {error}': '无法检查最晚完成时间，稍后会重试：{error:said}',
  "the dashboard's tallies could not be folded: {error}": '无法汇总工作台的统计数据：{error:said}',
}
