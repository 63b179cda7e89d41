// Commands, scripts, JavaScript and their sandbox.

import type { Catalogue } from '../translator'

export const code: Catalogue = {
  'this server has no sandbox, so only admins may run code. Ask an admin to install bubblewrap, or to use Linux 5.13 or later with Landlock, and to restart Lingshu':
    '这台服务器没有沙箱，因此只有管理员能运行代码。请管理员安装 bubblewrap，或使用启用了 Landlock 的 Linux 5.13 及以上版本，然后重启灵枢',
  "This folder holds Lingshu's data or secrets, so new files can be made only in its other subfolders. Installing bubblewrap lifts that.":
    '这个目录里有灵枢的数据或凭据，因此只能在其他子目录中新建文件。安装 bubblewrap 后没有此限制。',
  'Write it out in full, and pass values as variables, arguments or input.':
    '请直接写出完整内容，需要的值通过变量、参数或输入传入。',

  'give either `script` or `command`': '“脚本”和“程序和参数”需要填写一项，且只能填写一项',
  '`{name}` cannot name a variable. Use letters, digits and _': '“{name}”不能用作变量名。请使用英文字母、数字和下划线',
  'an argument or a variable holds a zero byte. Send such data as `stdin`':
    '参数或变量中含有空字节。这类数据请通过“标准输入”传入',
  'arguments and variables are limited to 127 KiB each and 1 MiB together. Send large data as `stdin` or in a file':
    '每个参数或变量最多 127 KB，合计最多 1 MB。较大的数据请通过“标准输入”或文件传入',
  "only an admin's steps may use more than {USUAL_MEMORY_MIB} MiB":
    '只有管理员的步骤可以使用超过 {USUAL_MEMORY_MIB} MB 的内存',
  '`{path}` has Windows line endings, which a shell misreads. Save it with Unix (LF) line endings':
    '“{path}”使用 Windows 换行符，Shell 无法正确读取。请改用 Unix（LF）换行符保存',
  '`{path}` does not say what runs it. End its name in .py or .sh, or begin it with a line such as #!/usr/bin/env node':
    '不知道该用什么程序运行“{path}”。请让文件名以 .py 或 .sh 结尾，或在第一行写上 #!/usr/bin/env node 之类的说明',

  'the process could not be started: {cause}': '无法启动进程：{cause:said}',
  'the process was ended from outside: {cause}': '进程被外部终止：{cause:said}',
  'the process that worked on it crashed, with exit code {code}': '负责处理的进程崩溃了，退出码为 {code}',
  'it went past the memory limit of {} MiB': '内存用量超过了 {0} MB 的上限',
  'it went past the limit of {MOST_PROCESSES} processes and threads': '进程和线程数超过了 {MOST_PROCESSES} 个的上限',
  'its output went past the limit of {limit} MiB': '输出超过了 {limit} MB 的上限',
  'Some of the output is not text, and was replaced. Write such data to a file.':
    '部分输出不是文本，已被替换。这类数据请写入文件。',

  'the code failed at line {line}: {message}': '代码在第 {line:number} 行出错：{message:foreign}',
  'the code failed: {message}': '代码出错：{message:foreign}',
  'the code awaits something that can never happen': '代码在等待一个永远不会完成的操作',
  'The code returned nothing. End it with `return` and a value.': '代码没有返回任何值。请在最后用 return 返回结果。',
  'the result is nested too deeply, or holds text that was cut inside a character':
    '结果的嵌套层级太深，或其中有文本在一个字符的中间被截断',
}
