// What can be wrong with a task's document, its templates and its inputs.

import type { Catalogue } from '../translator'

export const documents: Catalogue = {
  'Did you mean `{nearest}`?': '是不是想写“{nearest}”？',
  'Use one of: {}.': '可以使用：{0}。',
  'Remove it: there are none to choose from.': '目前没有可选项，请删去它。',
  '`{key}` is not a key here': '这里没有“{key}”这一项',
  '`{key}` is missing': '缺少“{key:key}”',
  'Add `{key}`.': '请补上这一项。',
  '{found} is not {wanted}': '{found} 不是{wanted:type}',
  'Give {wanted}{hint}.': '请填写{wanted:type}。',
  '{found} is not one of the choices': '{found} 不在可选范围内',
  '{found} is not a length of time of up to 366 days': '{found} 不是有效的时长（最长 366 天）',
  '{} is not a length of time of up to 366 days': '{0} 不是有效的时长（最长 366 天）',
  'Write it like 30s, 10m, 2h or 1d.': '请写成“30秒”“10分钟”“2小时”或“1天”。',
  '{found} is not a date': '{found} 不是有效的日期',
  'Write it like 2027-01-31.': '请写成 2027-01-31 这样。',
  'Keep it within that limit.': '请按要求修改。',
  'Mend that value.': '请修改这个值。',
  '`{}` is not a time of day': '“{0}”不是有效的时刻',
  'Write it like 08:30.': '请写成 08:30 这样。',
  'not an id': '不是有效的编号',

  // Steps
  'a task document is at most {} MiB': '一个任务的定义不能超过 {0} MB',
  'a task has at most {MOST_STEPS} steps': '一个任务最多有 {MOST_STEPS} 个步骤',
  'Use `for_each`, or move some to a sub-task.': '请改用“逐项处理”，或把一部分步骤移到子任务中。',
  'the task has no name': '任务还没有名称',
  'Add `name`.': '请填写名称。',
  'it holds a control character': '其中含有换行符或不可见字符',
  'Keep it to one line.': '请写在一行内。',
  'the task has no steps': '任务还没有步骤',
  'Add at least one.': '请至少添加一个。',
  'the step has no id': '这个步骤还没有名称',
  'Add `id`, a short name such as `fetch`.': '请起一个简短的名称，例如“读取台账”。',
  '`{id}` cannot be an id': '“{id}”不能用作步骤名称',
  'Use letters, digits, _ and -.': '只能使用汉字、字母、数字、_ 和 -。',
  'two steps are called `{id}`': '有两个步骤都叫“{id}”',
  'Rename one of them.': '请给其中一个改名。',
  'a time limit of zero leaves no time': '超时时间不能为零',
  'there is no step `{}` in this list of steps': '这组步骤中没有“{0}”',
  'these steps wait for each other in a cycle: {}': '这些步骤互相等待，都无法开始：{0}',
  'Remove one of those needs. A step without `needs` waits for the one above it.':
    '请去掉其中一条连线。没有指定前置步骤时，会等待排在它前面的那一步。',
  '`concurrency` has no meaning without `for_each`': '没有设置“逐项处理”，“同时处理几项”不起作用',
  'Remove it, or add `for_each`.': '请删去它，或设置“逐项处理”。',
  'the step names no skill': '这个步骤还没有选择技能',
  'there is no skill `{}`': '没有名为“{0}”的技能',
  'Add it before the task runs.': '请在任务执行前添加它。',

  // Triggers, and other tasks
  'nobody is there to give `{name}` when a trigger starts this task': '任务自动触发时，没有人来填写“{name}”',
  'Give it a `default`.': '请给它设置默认值。',
  'a trigger is of one kind': '每个触发方式只能是一种类型',
  'Give exactly one of `schedule`, `webhook: true`, `after`, `file` and `mqtt`.':
    '每个触发条件只能是定时、Webhook、前置任务、新文件或 MQTT 消息中的一种。',
  '`{key}` goes with `{owner}`': '“{key:key}”只能和“{owner:key}”一起使用',
  'Remove it.': '请删去它。',
  'these tasks would start one another for ever': '这些任务会互相触发，永不停止',
  'Remove one of their `after` triggers.': '请去掉其中一个“在另一任务之后”的触发方式。',
  'there is no task `{}`': '没有名为“{0}”的任务',
  'several tasks are called `{name}`': '有多个任务都叫“{name}”',
  'Name it by its id.': '请从列表中选择，或填写任务的编号。',

  // Templates
  'Mend the template; to write braces as text, use {% raw %}…{% endraw %}.':
    '请修改这里引用的内容；如果花括号只是普通文字，请写在 {% raw %}…{% endraw %} 之间。',
  'a template here would let data become code': '这里不能引用其他数据，否则数据可能被当成指令执行',
  'Write it out in full. In SQL, write :name for a value and give it under `params`.':
    '请直接写出完整内容。在查询语句中，可以用“:名称”代表一个值，再到“参数”中填写。',
  'the template is past the limit of {} KiB': '内容超过了 {0} KB 的上限',
  'the template engine crashed': '计算引用的内容时发生内部错误',
  'the value is past the limit on size or depth': '这个值太大，或嵌套层数太多',
  '`{left}` cannot be compared with `{right}`': '“{left}”和“{right}”无法比较大小',
  'it uses a value from a step that is not in this task': '这里用到的值来自一个已不在任务中的步骤',
  'Pick another value, or put that step back.': '请另选一个值，或恢复那个步骤。',
  'each item would overwrite the file of the one before': '每一项都会覆盖上一项写入的文件',
  'Put a value of the current item in the name, or write the whole list in one step.':
    '请在文件名中插入当前项的值，或取消循环、一次写入整个列表。',
  '`{variable}` does not exist here': '这里无法引用“{variable}”',
  'An id with a dash is written steps["{dashed}"].': '名称中带“-”的步骤要写成 steps["{dashed}"]。',
  '`{id}` has not run by then: move it up, or list it under `needs`.':
    '那时“{id}”还没有执行，请把它移到前面，或连线到这一步。',
  'Only steps under `on_failure` have it.': '只有失败后执行的步骤才能引用它。',
  'Only a step with `for_each` has it.': '只有设置了“逐项处理”的步骤才能引用它。',
  'Did you mean `steps.{name}.output`?': '是不是想写“steps.{name}.output”？',
  "`{}` would step out of the URL's path": '“{0}”会使网址跳出原来的路径',
  "`{}` is past the limit on a template's work": '“{0}”的计算量超过了上限',
  '{} in `{}`': '{0:known}（位于“{1}”）',
  '`{}` has no value; check the name, or give a fall-back with `| default(…)`':
    '“{0}”没有值，请检查名称是否正确，或用“| default(…)”给出备用值',

  // YAML
  'line {number}: {remedy}': '第 {number:number} 行：{remedy:said}',
  'line {number}: this key is given twice. Keep one.': '第 {number} 行：这一项写了两次，请只保留一个。',
  'line {number}: this number is too long to stay exact. Put it in quotes.':
    '第 {number} 行：这个数字太长，无法精确保存，请加上引号。',
  '{said}. Check the indentation, and put text with special characters in quotes.':
    '{said:said}。请检查缩进，并给含有特殊字符的文本加上引号。',
  'a value that starts with {{, {%, * or @ is not read as text. Put it in quotes.':
    '以 {{、{%、* 或 @ 开头的值不会被当作文本，请加上引号。',
  'there is a full-width colon or an unusual space here. Type a plain `:` and a plain space.':
    '这里有全角冒号或特殊空格，请改用半角的“:”和普通空格。',
  'there is a tab here. Indent with spaces.': '这里有制表符，请用空格缩进。',
}
