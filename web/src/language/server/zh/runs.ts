// A run's log, its errors and its notifications.

import type { Catalogue } from '../translator'

export const runs: Catalogue = {
  'run {status}: {error}': '任务{status:status}：{error:said}',
  '{}: {error}': '{0:status}：{error:said}',
  '{} in {} ms': '{0:status}，用时 {1:number} 毫秒',
  'step `{id}`: {}': '步骤“{id}”：{0:said}',
  'item {index}: {}': '第 {index:place} 项：{0:said}',
  'attempt {failures} failed: {message}': '第 {failures} 次尝试失败：{message:said}',
  'working through {items} items': '开始逐项处理，共 {items} 项',
  'waiting ({reason}){until}': '等待{reason:wait}{until:said}',
  ' until {time}': '，直到 {time:time}',
  resumed: '已继续执行',
  "skipped by a person's decision": '已由人工决定跳过',
  "marked as failed by a person's decision": '已由人工标记为失败',
  '{dropped} more lines came too fast to be kept': '日志产生得太快，另有 {dropped} 行未能保存',
  "The output held the connection's secret, which was replaced with [secret].":
    '输出中含有连接的密钥，已替换为 [secret]。',

  // Why a step failed
  'when: {why}': '执行条件：{why:said}',
  'with: {error}': '步骤的参数：{error:said}',
  'for_each: {why}': '逐项处理：{why:said}',
  'for_each: `{}` is not a list': '逐项处理：“{0}”不是列表',
  'for_each: the list is past the limit of {MOST_ITEMS} items': '逐项处理：列表超过了 {MOST_ITEMS} 项的上限',
  'for_each: the list is not the one that this step began with': '逐项处理：列表与这一步开始时的不一样了',
  "the items' outputs are together past the limit of {limit} MiB": '各项的输出合计超过了 {limit} MB 的上限',
  'there is no skill `{skill}`': '没有名为“{skill}”的技能',
  "the step's input: {why}": '步骤的输入：{why:said}',
  'it is past the limit of {} MiB': '超过了 {0} MB 的上限',
  'the JSON has more than the limit of {MOST_VALUES} values': 'JSON 中的值超过了 {MOST_VALUES} 个的上限',
  'the step was done, but its output was not kept: {why}': '步骤已完成，但输出未能保存：{why:said}',
  'the step broke off: {error}': '步骤意外中断：{error:said}',
  'the skill crashed': '技能发生内部错误',
  '{message} (the failure handler failed too: {also})': '{message:said}（失败后的处理也没有成功：{also:said}）',
  'the user whose rights this run has is disabled': '这次执行所用的账号已被停用',
  'the run cannot go on: {cause}': '无法继续执行：{cause:said}',
  'run {} cannot go on: {cause}': '执行 {0} 无法继续：{cause:said}',
  'run {} cannot be marked as failed either: {error}': '执行 {0} 也无法标记为失败：{error:said}',
  'the task has been deleted': '任务已被删除',
  'the task cannot run as it is saved: {problem}': '任务按当前保存的内容无法执行：{problem:said}',

  // Limits, cancellations and restarts
  'the run passed its time limit of {:?}': '整个任务超过了 {0:span}的时间限制',
  'the step passed its time limit of {:?}': '这一步超过了 {0:span}的时间限制',
  'cancelled by {}': '由 {0} 取消',
  'a step was cancelled': '有一个步骤被取消了',
  'another step failed': '另一个步骤失败了',
  'stopped early, because the run had failed': '任务已经失败，因此提前停止',
  'replaced by a later run': '已被新的一次执行取代',
  'the task was deleted': '任务已被删除',
  'the server stopped during this step': '服务器在这一步执行期间停止了',
  'the server stopped during this step, which is safe to do again': '服务器在这一步执行期间停止了，这一步可以放心重做',
  'the server has stopped during this step more than {MOST_RESTARTS} times':
    '服务器在这一步执行期间已停止超过 {MOST_RESTARTS} 次',
  '{message}; the write may or may not have taken place, so it was not repeated':
    '{message:said}；无法确定这次写入是否已经生效，因此没有重做',
  'step `{}` was cut short ({reason}); its write may or may not have taken place':
    '步骤“{0}”被中途打断（{reason:said}），无法确定它的写入是否已经生效',

  // Sub-tasks and approvals
  'sub-task `{}`: {}': '子任务“{0}”：{1:said}',
  "the sub-task's {}": '子任务的{0:said}',
  'the sub-task has been deleted': '子任务已被删除',
  'the sub-task has been deleted, or is a draft': '子任务已被删除，或还是草稿',
  'this space has too many live runs': '这个空间中未结束的执行太多了',
  'more than {DEEPEST} runs led from one to the next; do the tasks form a loop?':
    '已连续触发超过 {DEEPEST} 次执行，这些任务是否在循环调用？',
  'rejected by {}{comment}': '被 {0} 拒绝',
  'nobody approved it before it expired': '审批期限已过，没有人批准',
  'this approval has expired, or has been decided or withdrawn': '这项审批已过期、已处理或已撤回',

  // Starting, cancelling and resuming
  'this task is a draft; save it without `draft` first': '这个任务还是草稿，请先正式保存',
  'this space has {MOST_LIVE_RUNS} live runs, which is the limit':
    '这个空间已有 {MOST_LIVE_RUNS} 次未结束的执行，达到了上限',
  'this run has already ended, as {}': '这次执行已经结束，结果是“{0:status}”',
  'a run that is {} cannot be resumed': '状态为“{0:status}”的执行不能继续',
  "this is a sub-task's run; resume run {}": '这是子任务的执行，请从上级任务的执行（{0}）继续',
  '`fail` is for a whole run that has an uncertain write': '只有存在结果不明的写入时，才能把整次执行标记为失败',
  'Use `retry` or `skip`.': '请选择重做或跳过。',
  '`{}` is not an uncertain step': '“{0}”不是结果不明的步骤',
  'nobody knows whether the write of `{}` took place': '无法确定“{0:names}”的写入是否已经生效',
  'Check the other system, then say `retry` to do it again, `skip` to go on without it, or `fail`.':
    '请先到对方系统核实，再选择重做、跳过或标记为失败。',

  // Trying one step
  'there is no step `{}`': '没有名为“{0}”的步骤',
  'the step cannot run: {}': '这一步无法执行：{0:said}',
  'this step reads `{step}`, of which there is no sample': '这一步用到了“{step}”的结果，但它还没有示例数据',
  'Test `{step}` first.': '请先测试“{step}”。',
  "a trial's samples are at most {} MiB together": '测试用的示例数据合计不能超过 {0} MB',
  'an example of an error, for this trial': '供这次测试使用的示例错误',
  'a trial lasts for a day at most': '一次测试最长只能持续一天',
  'a trial is not resumed; test the step again': '测试不能继续执行，请重新测试这一步',
  'the trial has been removed': '这次测试已被清除',
  'old trials could not be removed: {error}': '无法清除过期的测试：{error:said}',
}
