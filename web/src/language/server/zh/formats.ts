// Reading and writing CSV, Excel and JSON.

import type { Catalogue } from '../translator'

export const formats: Catalogue = {
  'this kind of file cannot be read as a table. Save it as XLSX or CSV':
    '这种文件不能作为表格读取，请另存为 XLSX 或 CSV',
  'the file could not be read: {error}': '无法读取文件：{error:said}',
  'the file changed while it was read': '文件在读取过程中被修改了',
  'row {line} is over the limit of {MOST_COLUMNS} columns or {size} MiB':
    '第 {line} 行超过了 {MOST_COLUMNS} 列或 {size} MB 的上限',
  'row {line} is not text. Give a CSV, Excel or JSON file; for UTF-16 without a byte order mark, add `encoding: utf-16le`':
    '第 {line} 行不是文本。请使用 CSV、Excel 或 JSON 文件；如果是没有字节序标记的 UTF-16 文件，请把“文字编码”设为 utf-16le',
  "row {line} has bytes that do not fit the file's encoding. Save it as UTF-8, or give the right `encoding`":
    '第 {line} 行有不符合文件编码的内容。请另存为 UTF-8，或指定正确的“文字编码”',
  '`{cell}` in row {line} could be read in two ways. Say `decimal: point` or `decimal: comma`':
    '第 {line} 行的“{cell}”有两种读法。请指定“小数点”是点还是逗号',
  'row {line} has `{cell}` in column {column}, which the header in row {top} does not name. Give `header_row`':
    '第 {line} 行第 {column} 列有“{cell}”，但第 {top} 行的表头没有这一列。请指定“表头所在行”',

  // What was decided for the user
  'Column `{name}` keeps its dates as written, such as `{cell}` in row {line}. To sort or compare them, say in `dates` which part comes first.':
    '“{name}”列的日期保持原样，如第 {line} 行的“{cell}”。如需排序或比较，请指定“日期写法”。',
  'Column `{name}` has errors, such as `{cell}` in row {line}. They are null.':
    '“{name}”列中有错误值，如第 {line} 行的“{cell}”，已按空值处理。',
  'Column `{name}` has `{cell}` in row {line} as a number, of which Excel keeps only 15 digits. Enter ids as text.':
    '“{name}”列第 {line} 行的“{cell}”存成了数字，而 Excel 只保留前 15 位。证件号等请按文本录入。',
  'Column `{name}` has a number merged into row {line}. Only its first row has it, so that it counts once.':
    '“{name}”列有数字跨行合并到了第 {line} 行。为避免重复计算，只有合并区域的第一行带有这个数。',
  'Row {line} has `{cell}` under no name. That column is called column_{column}.':
    '第 {line} 行的“{cell}”所在的列没有列名，已命名为 column_{column}。',
  'Headings that span the table were left out, the first at row {line}.':
    '已略过横跨整个表格的标题或备注，最早的是第 {line} 行。',
  'Row {line} looks like a note, and was read as data. `skip_last: 1` leaves it out.':
    '第 {line} 行像是备注，但已当作数据读取。把“忽略末尾行数”设为 1 可以略过它。',
  'Row {line} looks like a total, and was read as data. Filter it out before adding up.':
    '第 {line} 行像是合计或小计，但已当作数据读取。求和之前请先把它筛掉。',
  "Column `{name}` holds numbers that look like Excel's dates. If they are, give them a date format and save the file again.":
    '“{name}”列的数字像是 Excel 的日期序号。如果是，请把该列设为日期格式后重新保存。',
  'Sheet `{name}` was read, since the others hold only notes.': '已读取工作表“{name}”，其他工作表只有说明文字。',

  // Workbooks
  'several sheets are filled: {names}. Say which in `sheet`': '有多张工作表有内容：{names}。请指定“工作表”',
  'there is no sheet `{}`. {remedy}': '没有名为“{0}”的工作表。{remedy:said}',
  'no visible sheet has anything in it': '所有可见的工作表都是空的',
  'the workbook is damaged or incomplete ({cause}). Open it in Excel and save it again':
    '工作簿已损坏或不完整（{cause:said}）。请用 Excel 打开后重新保存',
  'it breaks off in row {}': '在第 {0} 行中断',
  'row {line} is out of order': '第 {line} 行的顺序不对',
  'after row {line}: {error}': '第 {line} 行之后：{error:said}',
  'the workbook is protected by a password. Save a copy without one': '工作簿设有密码，请另存一份不带密码的',
  'the formula in cell {} has no saved result. Open the workbook in Excel and save it':
    '单元格 {0} 的公式没有保存计算结果。请用 Excel 打开工作簿并保存',
  'a workbook of this old kind is over the limit of {limit} MiB. Save it as XLSX or CSV':
    '这种旧格式的工作簿不能超过 {limit} MB，请另存为 XLSX 或 CSV',
  'an XLS workbook is over the limit of {MOST_CELLS} cells. Save it as XLSX or CSV':
    'XLS 工作簿不能超过 {MOST_CELLS} 个单元格，请另存为 XLSX 或 CSV',
  'a part of the workbook unpacks to more than its limit of {limit} MiB. Save the sheet as CSV':
    '工作簿的一部分解压后超过了 {limit} MB 的上限，请把工作表另存为 CSV',

  // JSON
  'the JSON is broken: {error}': 'JSON 格式有误：{error:said}',
  'the JSON is not a list of objects, and has no such list under one key':
    'JSON 不是对象列表，也没有哪个键下是这样的列表',
  'the JSON has several lists: {}. Say which in `sheet`': 'JSON 中有多个列表：{0}。请在“工作表”中指定一个',
  'List `{}` was read, since the others are empty.': '已读取列表“{0}”，其他列表是空的。',
  'there is no list `{}`. {remedy}': '没有名为“{0}”的列表。{remedy:said}',
  'row {row} is not an object of names and values': '第 {row} 行不是由名称和值组成的对象',
  'a row is over the limit of {} MiB': '有一行超过了 {0} MB 的上限',

  // Writing
  '`{}` does not say which kind of file to write. End it in .xlsx, .csv, .tsv, .json or .jsonl':
    '从“{0}”看不出要写成哪种文件。请以 .xlsx、.csv、.tsv、.json 或 .jsonl 结尾',
  'the file could not be written: {error}': '无法写入文件：{error:said}',
  'a sheet holds at most {MOST_ROWS} rows and {MOST_COLUMNS} columns, and this table has {} and {}. Write it as CSV':
    '一张工作表最多容纳 {MOST_ROWS} 行、{MOST_COLUMNS} 列，而这个表格有 {0} 行、{1} 列。请保存为 CSV',
  '`{}` cannot name a sheet. Use at most 31 characters, and none of [ ] : * ? / \\':
    '“{0}”不能用作工作表名称。名称最多 31 个字符，且不能含有 [ ] : * ? / \\',
  "`{}` in row {row} is over Excel's limit of {LONGEST_TEXT} characters in a cell. Write the table as CSV":
    '第 {row} 行的“{0}”超过了 Excel 单元格 {LONGEST_TEXT} 个字符的上限。请保存为 CSV',
}
