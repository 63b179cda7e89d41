// Word and PDF files, reports, and forms that are filled in.

import type { Catalogue } from '../translator'

export const office: Catalogue = {
  'the file is damaged or incomplete. Open it and save it again, or get a new copy':
    '文件已损坏或不完整。请打开后重新保存，或重新获取一份',
  'the file is protected by a password. Save a copy without one': '文件设有密码。请另存一份不带密码的文件',
  'the file is in an old format, such as .doc, .xls or .wps. Save it as .docx or .xlsx':
    '文件是 .doc、.xls、.wps 等旧格式。请另存为 .docx 或 .xlsx',
  'the file unpacks to more than the limit of {limit} MiB or {MOST_PARTS} parts':
    '文件解压后超过了 {limit} MB 或 {MOST_PARTS} 个部件的上限',
  'the document is over the limit of {MOST_NODES} XML nodes, or {DEEPEST} levels of them':
    '文档超过了 {MOST_NODES} 个 XML 节点或 {DEEPEST} 层嵌套的上限',

  // Reading
  'the file is neither a Word document (.docx) nor a PDF. Save it as one of those':
    '文件既不是 Word 文档（.docx）也不是 PDF。请另存为其中一种',
  'a Word file has no fixed pages. Leave `pages` empty': 'Word 文档没有固定的页码。请不要填写“页码范围”',
  'the text is longer than the limit of {} MiB': '文字超过了 {0} MB 的上限',
  'the document holds a web page or another file that Word has yet to convert. Open it and save it again':
    '文档中嵌有尚未转换的网页或其他文件。请用 Word 打开后重新保存',
  'the document has no text. If it holds scanned pictures, put it through text recognition (OCR) first':
    '文档中没有文字。如果内容是扫描图片，请先做文字识别（OCR）',
  'the fonts on page {number} do not say which characters they draw. Export the PDF again, or put it through text recognition (OCR)':
    '第 {number} 页的字体没有标明对应的文字，读出来会是乱码。请重新导出 PDF，或先做文字识别（OCR）',
  'most of the pages are scanned pictures or have no text. Put the PDF through text recognition (OCR) first, or choose the pages that have text':
    '大部分页面是扫描图片或没有文字。请先做文字识别（OCR），或只选择有文字的页面',
  '`{}` is not a range of pages. Write it like 1-3, 7': '“{0}”不是页码范围。请写成“1-3, 7”这样',
  'there is no page {first}: the last is {count}': '没有第 {first} 页：一共只有 {count} 页',
  'a page unpacks to more than the limit of {} MiB': '有一页解压后超过了 {0} MB 的上限',
  'These pages are pictures, and any words in those were not read: {pages}.':
    '这些页面是图片，图中的文字没有读取：第 {pages} 页。',
  "Symbols that the PDF's fonts do not name are given as �: {unknown_symbols} in all.":
    'PDF 的字体没有标明的符号以 � 代替，共 {unknown_symbols} 个。',

  // Reports
  'section {number}: {reason}': '第 {number:number} 节：{reason:said}',
  "end the report's name in .docx, .html or .md. For a PDF, print the .html file":
    '报告的文件名应以 .docx、.html 或 .md 结尾。需要 PDF 时，请打印 .html 文件',
  'a table or a chart needs `rows`': '表格或图表需要“数据行”',
  'the report is over the limit of {MOST_CELLS} cells or {size} MiB of text. Group the rows, or write them to a spreadsheet':
    '报告超过了 {MOST_CELLS} 个单元格或 {size} MB 文字的上限。请先汇总，或改为写入表格文件',
  "a report's table has at most {MOST_COLUMNS} columns. Choose the ones to show":
    '报告中的表格最多 {MOST_COLUMNS} 列。请选择要显示的列',
  'the text nests deeper than {DEEPEST} levels': '正文的嵌套超过了 {DEEPEST} 层',
  'this chart shows at most {most} rows, and there are {count}. Group or filter them first':
    '这种图表最多显示 {most} 行，现在有 {count} 行。请先汇总或筛选',
  'choose the columns of `values`: one for a pie chart, and up to {} for others':
    '请选择“数值列”：饼图选一列，其他图表最多 {0} 列',
  'row {row} has `{text}` in `{name}`, and a chart needs a number': '第 {row} 行的“{name}”是“{text}”，而图表需要数字',
  'row {row} has `{text}` in `{name}`, and a pie chart cannot show less than 0':
    '第 {row} 行的“{name}”是“{text}”，而饼图不能显示负数',

  // Forms
  'the form is neither a Word (.docx) nor an Excel (.xlsx) file. Save it as one of those':
    '模板既不是 Word（.docx）也不是 Excel（.xlsx）文件。请另存为其中一种',
  "the filled copy's name must end in .{format}": '“保存为”的文件名应以 .{format} 结尾',
  'the filled copy would replace the form. Save it under another name': '这样会覆盖模板本身。请换一个文件名保存',
  'a Word form has no cell addresses. Put placeholders in it, and give `values`':
    'Word 模板没有单元格地址。请在模板中写上占位符，并填写“填入的内容”',
  'the form has placeholders with no value: `{names}`. Add them to `values`':
    '模板中这些占位符没有对应的值：“{names:names}”。请在“填入的内容”中补上',
  "the form has no placeholders. Type each value's name in double braces where it belongs":
    '模板中没有占位符。请在要填写的位置写上名称，并用双层大括号括起来',
  'The form has no placeholder for `{names}`.': '模板中没有“{names:names}”的占位符。',
  '`{name}` has rows. Name one of their columns in the placeholder, as in `{name}.column`':
    '“{name}”是多行数据。请在占位符中写明其中一列，如“{name}.列名”',
  '`{}` names a list, so it needs a row that repeats for that list alone':
    '“{0}”取自多行数据，需要放在只为这份数据重复的一行里',
  'the filled form is over the limit of {limit} MiB. Give it fewer rows':
    '填好的文件超过了 {limit} MB 的上限。请减少行数',
  'a sheet has at most {LAST_ROW} rows': '一张工作表最多 {LAST_ROW} 行',
  "`{}` is not a cell's address. Write it like B3 or Sheet2!C4": '“{0}”不是单元格地址。请写成 B3 或 Sheet2!C4 这样',
  'the form has no sheet `{name}`. {}': '模板中没有工作表“{name}”。{0:said}',
  'give `{}` a value, or a list whose first row has all the columns': '“{0}”应填一个值，或第一行包含所有列的多行数据',
  'cell {} is in the way: no value replaces a formula, and a list fills only empty cells. For a list of any length, use placeholders':
    '单元格 {0} 不能填写：公式不会被覆盖，多行数据也只能填入空单元格。行数不固定时，请使用占位符',
  "the text for cell {address} is longer than Excel's limit of {LONGEST_TEXT} characters":
    '要填入单元格 {address} 的文字超过了 Excel 的 {LONGEST_TEXT} 字上限',
}
