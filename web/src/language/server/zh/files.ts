// Files, and the tables in them.

import type { Catalogue } from '../translator'

export const files: Catalogue = {
  'there is no file `{path}`': '找不到文件“{path}”',
  'could not {verb} `{path}`: {error}': '无法{verb:verb}“{path}”：{error:said}',
  '`{path}` is a folder; give the name of a file': '“{path}”是文件夹，请指定一个文件',
  'it is not an ordinary file': '它不是普通文件',
  '`{path}` is larger than the file size limit of {} MiB': '“{path}”超过了 {0} MB 的文件大小上限',
  'the content is larger than the file size limit of {limit} MiB': '内容超过了 {limit} MB 的文件大小上限',
  '`{path}` may not have reached the disk: {error}': '“{path}”可能没有写入磁盘：{error:said}',
  '`{path}` leads outside the folder that this task may use. Give a path inside it, such as reports/today.csv':
    '“{path}”不在这个任务可以使用的文件夹内。请填写其中的路径，例如“报表/今日.csv”',
  "`{path}` is Lingshu's own data, which no task may use": '“{path}”是灵枢自身的数据，任务不能使用',
  '`{}` is not a known encoding. Use one such as utf-8, gbk or big5':
    '无法识别文字编码“{0}”。请使用 utf-8、gbk 或 big5 等编码',
  '`{path}` is not a text file. Save a spreadsheet as CSV first; for UTF-16 without a byte order mark, add `encoding: utf-16le`':
    '“{path}”不是文本文件。Excel 表格请先另存为 CSV；如果是没有字节序标记的 UTF-16 文件，请把“文字编码”设为 utf-16le',
  'line {line} of `{path}` has bytes that do not fit its encoding. Save it as UTF-8, or give the right `encoding`':
    '“{path}”的第 {line} 行有不符合其编码的内容。请另存为 UTF-8，或指定正确的“文字编码”',

  // The file manager
  'a folder cannot be moved into itself': '不能把文件夹移到它自己里面',
  'the path leads outside your files': '这个路径不在你的文件范围内',
  'that cannot be the name of a file or a folder': '不能用作文件或文件夹的名称',
  'this folder cannot be moved or deleted': '这个文件夹不能移动或删除',
  'Give one such as reports/today.csv.': '请写成“报表/今日.csv”这样。',
  'there is already a file or a folder of that name': '已有同名的文件或文件夹',
  'that is a folder, not a file': '这是文件夹，不是文件',
  'a part of the path is a file, not a folder': '路径中有一级是文件，不是文件夹',
  "the server's disk is full": '服务器的磁盘已满',
  'a file is at most {} GiB': '单个文件不能超过 {0} GB',
  'the upload broke off, and nothing was kept': '上传中断了，文件没有保存',

  // Tables
  '`{}`: {}': '“{0}”：{1:known}',
  'the file is empty': '文件是空的',
  'there is no column `{}`. {remedy}': '没有名为“{0}”的列。{remedy:said}',
  '`header_row` is {line}, but no row begins on that line': '“表头所在行”设为 {line}，但那一行没有内容',
  'the cells of row {top} are set apart by ， or ；. Replace those with plain commas':
    '第 {top} 行用全角的“，”或“；”分隔各列，请改成半角逗号',
  'row {line} has `{}` in column {}, which the header in row {top} does not name. Put a value that holds the delimiter in quotes, or give `header_row` or `delimiter`':
    '第 {line} 行第 {1} 列有“{0}”，但第 {top} 行的表头没有这一列。请给含有分隔符的值加上引号，或指定“表头所在行”或“分隔符”',
  'row {line} has only `{}`, where the header in row {top} has {width} columns. Mend or remove it; `skip_last` leaves out notes at the end':
    '第 {line} 行只有“{0}”，而第 {top} 行的表头有 {width} 列。请修改或删去这一行；末尾的备注可以用“忽略末尾行数”略过',
  'row {line} opens a quote (") that is never closed': '第 {line} 行的引号（"）没有配对',
  'The header holds the number {name}. If the file has no header, add one.':
    '表头中有数字 {name}。如果文件没有表头，请加上一行。',
  '{count} row(s) end early, the first at row {line}. Their missing cells are null.':
    '有 {count} 行的列数不足，最早的是第 {line} 行。缺少的单元格按空值处理。',
  'Column `{name}` is text, since `{cell}` in row {line} is not a plain number.':
    '“{name}”列按文本读取，因为第 {line} 行的“{cell}”不是纯数字。',
  'Row {} was taken as the header, and what is above it as a title.': '已把第 {0} 行当作表头，它上方的内容当作标题。',
  'Rows that repeat the header were left out, the first at row {}.': '已略过与表头重复的行，最早的是第 {0} 行。',
  'Row {} looks like a total, and was read as data. `skip_last: 1` leaves it out.':
    '第 {0} 行像是合计，但已当作数据读取。把“忽略末尾行数”设为 1 可以略过它。',
}
