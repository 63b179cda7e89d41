// The file skills, the places that they work in, triggers that watch, and a task's state.

import type { Catalogue } from '../translator'

export const storage: Catalogue = {
  'there is no file or folder `{path}`': '找不到文件或文件夹“{path}”',
  'there is no folder `{shown}` on the server': '服务器上没有文件夹“{shown}”',
  "`{shown}` is Lingshu's own data, which no task may use": '“{shown}”是灵枢自身的数据，任务不能使用',
  'connection `{}` may only be read': '连接“{0}”是只读的',
  '`{path}` exists already. Choose another name, or set `overwrite` to replace it':
    '“{path}”已存在。请换一个名称，或开启“覆盖同名文件”',
  '`{}` changed meanwhile, so it was left where it is': '“{0}”在处理期间被修改过，因此保持原样',
  '`{path}` is the file itself; choose another place for it': '“{path}”就是原文件本身，请另选一个位置',
  '{done} of {all} files were done, but then: {}': '{all} 个文件中已完成 {done} 个，随后出错：{0:said}',
  'that is only a link to `{path}`; name that instead': '这只是指向“{path}”的链接，请直接指定它',
  'the top folder is not taken away whole. To take its files, give the pattern *':
    '不能整个移走或删除最上层文件夹。如要处理其中的文件，请把“文件名匹配”设为 *',
  '`{path}` is a folder. To delete all that it holds, set `recursive`':
    '“{path}”是文件夹。如要删除其中的全部内容，请开启“包含子文件夹”',
  '`{folder}` holds more than the limit of {MOST_ENTRIES} files and folders. Name a folder inside it':
    '“{folder}”中的文件和文件夹超过了 {MOST_ENTRIES} 个的上限。请指定其中的某个子文件夹',
  '`{}` is not a pattern such as *.csv': '“{0}”不是有效的文件名条件，请写成 *.csv 这样',
  '`{}` is not a date, a time or a length of time': '“{0}”不是日期、时间或时长',
  'the file could not be read to its end: {error}': '文件没能读完：{error:said}',
  "the text has characters that the file's encoding, {}, lacks": '内容中有文件编码 {0} 无法表示的字符',
  '`{}` is not in `{}`': '“{1}”中没有“{0}”',

  // Pieces
  '`{}` is not an offset. Give a number or a `next_offset`': '“{0}”不是有效的起始位置。请填写数字或“下次起始位置”',
  'a line of `{path}` is longer than the limit of {limit} MiB': '“{path}”中有一行超过了 {limit} MB 的上限',
  'The file is not the one last read, so it is read from its start.': '文件已不是上次读取的那一个，因此从头读起。',
  'The last line has no line break yet, so it is left for the next read.': '最后一行还没有换行，留到下次再读。',
  'Some bytes do not fit the encoding, and were replaced with �.': '部分内容不符合文字编码，已替换为 �。',

  // Archives
  'There were no such files, so no archive was made.': '没有符合条件的文件，因此没有生成压缩包。',
  '`{path}` is not a zip archive that can be read: {error}': '“{path}”不是可以读取的 zip 压缩包：{error:foreign}',
  '`{path}` holds more than the limit of {MOST_ENTRIES} files': '“{path}”中的文件超过了 {MOST_ENTRIES} 个的上限',
  '`{path}` holds two files of one name': '“{path}”中有同名的文件',
  '`{path}` would unpack to {} MiB, past the unpacking limit of {} MiB for an archive of its size':
    '“{path}”解压后有 {0} MB，超过了这种大小的压缩包 {1} MB 的解压上限',
  'the name `{shown}` in the archive cannot be read. Give the right `encoding`':
    '压缩包中的文件名“{shown}”无法识别。请指定正确的“文件名编码”',
  '`{shown}` in the archive is a link or leads outside its folder': '压缩包中的“{shown}”是链接，或指向文件夹之外',
  '`{shown}` in the archive has a password or an unusual compression':
    '压缩包中的“{shown}”设有密码，或使用了不支持的压缩方式',
  '`{shown}` in the archive is damaged: {error}': '压缩包中的“{shown}”已损坏：{error:said}',
  'it is larger than it says': '实际大小超过了它声明的大小',

  // Connections
  'this is not a full path': '这不是完整的路径',
  'Give it from the top, like /srv/reports.': '请从根目录写起，例如 /srv/reports。',
  'the folder can be read': '文件夹可以读取',
  'the address holds a login': '地址中含有登录信息',
  'the bucket can be read': '存储桶可以读取',
  'the object store answered {}': '对象存储返回了 {0:foreign}',
  'the server does not answer as an S3 store does: {error}': '服务器的响应不符合 S3 协议：{error:foreign}',
  'the file is larger than the object size limit of {limit} GiB': '文件超过了 {limit} GB 的对象大小上限',
  'this is not an mqtt or mqtts address': '这不是 mqtt 或 mqtts 地址',
  'Write it like mqtt://192.168.1.30:1883.': '请写成 mqtt://192.168.1.30:1883 这样。',
  'a password needs a user name': '填写密码时还需要用户名',
  'the broker accepted the connection': '消息服务器接受了连接',
  'the broker refused the user name or password': '消息服务器拒绝了用户名或密码',
  'the broker does not let this account subscribe to the topic': '消息服务器不允许这个账号订阅该主题',
  '{server} does not answer as an MQTT broker does': '{server} 的响应不符合 MQTT 协议',
  'the connection to the broker broke: {error}': '与消息服务器的连接中断了：{error:said}',
  'it was closed': '连接已被关闭',

  // Triggers
  'another trigger watches the same thing': '已有另一个触发条件在监视同样的内容',
  'the trigger names no broker': '尚未选择消息服务器',
  'Choose one.': '请选择一个。',
  'this is not a topic': '这不是有效的主题',
  'Write it like plant/+/alarm or plant/#.': '请写成 plant/+/alarm 或 plant/# 这样。',
  'a message on `{topic}` was larger than the limit of {limit} MiB, and was dropped':
    '主题“{topic}”的一条消息超过了 {limit} MB 的上限，已被丢弃',
  'too many runs are waiting, so no more are started for now': '排队等待的执行太多，暂时不再启动新的执行',
  'the state of a trigger of task {} was not recorded: {error}': '任务 {0} 的触发条件状态没能保存：{error:said}',
  'the trigger works again': '触发条件已恢复正常',

  // State
  '`{}` cannot be the name of a value': '“{0}”不能用作值的名称',
  'Use letters, digits and _, and begin with a letter.': '请使用汉字、字母、数字和下划线，且不要以数字开头。',
  'a value is not remembered in a loop, or when the run has failed': '循环中或任务失败后不能记住值',
  'Make it an ordinary step.': '请改为普通步骤。',
  'a task remembers at most {MOST_NAMES} values': '一个任务最多记住 {MOST_NAMES} 个值',
  'Keep several in one list.': '可以把多个值放进一个列表。',
  'Add a step that remembers it.': '请添加一个“记住供下次使用”的步骤。',
  'the value is larger than the state size limit of {limit} KiB': '要记住的值超过了 {limit} KB 的上限',
  '`{name}` was not remembered, since it was set or reset after this run started':
    '“{name}”在本次执行开始后已被更新或重置，因此没有保存',
}
