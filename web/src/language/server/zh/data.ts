// Tables between steps, and the operations on them.

import type { Catalogue } from '../translator'

export const data: Catalogue = {
  'the step was stopped': '这一步已被停止',
  'this is not a table. Give the rows of an earlier step, or a list of objects':
    '这不是表格。请选择前面步骤的数据行，或提供一个由对象组成的列表',
  'the list has too many different keys: it is past {MOST_LISTED_CELLS} cells':
    '列表中不同的字段太多，超过了 {MOST_LISTED_CELLS} 个单元格的上限',
  'row {row} is over the limit of {limit} MiB for one row': '第 {row} 行超过了单行 {limit} MiB 的上限',
  'the rows are over the table size limit of {limit} GiB. Take fewer rows or columns at a time':
    '数据超过了表格 {limit} GiB 的上限。请减少每次处理的行数或列数',
  "the rows could not be written to the server's disk: {error}": '无法把数据行写入服务器的磁盘：{error:said}',
  "the table's rows could not be read back: {error}": '无法读回表格的数据行：{error:said}',
  'the table is over the limit of {MOST_LOADED_CELLS} cells or {size} MiB for use outside table steps. Filter or group it first, or write it to a file':
    '在表格类步骤之外使用时，表格不能超过 {MOST_LOADED_CELLS} 个单元格或 {size} MiB。请先筛选、汇总，或把它写入文件',
  'the tables read here are together over the limit of {MOST_LOADED} values':
    '这里读取的各个表格加起来超过了 {MOST_LOADED} 个值的上限',
  'the output is not passed on to `{}`: {}': '输出没有传给任务“{0}”：{1:said}',
  'this step would have to remember more than the limit of {limit} MiB. Filter the rows, or use fewer columns':
    '这一步需要记住的内容超过了 {limit} MiB 的上限。请先筛选行，或少用几列',
  '`{cell}` in row {row} of column `{column}` is not a number. Mend it, or filter such rows out first':
    '“{column}”列第 {row} 行的“{cell}”不是数字。请改正它，或先筛掉这样的行',
  '`{cell}` in row {row} of column `{column}` is not a date. Mend it, or filter such rows out first':
    '“{column}”列第 {row} 行的“{cell}”不是日期。请改正它，或先筛掉这样的行',
  'the condition on `{column}` needs `{key}`': '“{column}”列的条件需要填写“{key}”',
  'the condition on `{column}` has nothing to compare with': '“{column}”列的条件没有填写用来比较的值',
  '`{cell}` in column `{column}` cannot be compared with the value. Write both as plain numbers, or as dates that begin with the year':
    '“{column}”列中的“{cell}”无法与条件的值比较。请把两者都写成纯数字，或以年份开头的日期',
  'row {number} is a total (`{}`), which would count twice. Leave it out with a filter, or with `skip_last` when reading':
    '第 {number} 行是合计行（“{0}”），会被重复计算。请先用“筛选行”去掉它，或在读取表格时设置“忽略末尾行数”',
  'Cells such as `{cell}` in column `{column}` cannot be compared with the value, and did not match.':
    '“{column}”列中有“{cell}”这样的单元格，无法与条件的值比较，已按不满足条件处理。',
  'Some rows, such as `{key}`, match several, and appear once for each.':
    '有些行（如“{key}”）匹配到了多行，每个匹配各占一行。',
  'a share needs a condition, which says what rows to count': '计算占比需要添加条件，说明要统计哪些行',
  '`{function}` needs a column to work on': '汇总“{function}”需要选择一列',
  '`{name}` needs either another column or a value': '计算列“{name}”需要另一列或一个固定值，两者填一个',
}
