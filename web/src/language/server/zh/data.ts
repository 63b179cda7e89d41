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
}
