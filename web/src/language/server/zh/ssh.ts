// SSH connections, commands and terminals.

import type { Catalogue } from '../translator'

export const ssh: Catalogue = {
  "this is not a host's name or address": '这不是主机名或 IP 地址',
  'Give the name or the address alone, with no user name or port.': '请只填写主机名或地址，不要带用户名和端口。',
  'this is not a SHA256 fingerprint': '这不是 SHA256 指纹',
  'Leave it empty, and test the connection.': '请留空，然后测试连接。',
  'this is a private key, not a password': '这是私钥，不是密码',
  'Choose to log in with a key.': '请把登录方式改为私钥。',
  'this is not a private key': '这不是私钥',
  'Paste the whole private key, not the .pub file.': '请粘贴完整的私钥，而不是 .pub 公钥文件。',
  'a passphrase is stored together with its key': '口令需要与私钥一起保存',
  'Paste the private key too.': '请同时粘贴私钥。',
  'connection `{}` has no password or key': '连接“{0}”没有填写密码或私钥',

  'the host accepted the login': '已成功登录主机',
  "the host's key is not confirmed yet, so no credentials were sent. Its fingerprint is {0}. If that is right, test the connection and trust it, or give it as `host_key`":
    '主机密钥尚未确认，因此没有发送凭据。它的指纹是 {0}。核对无误后，请测试连接并信任该主机，或把它填入“主机密钥指纹”',
  "the host's key has changed to {0}, so no credentials were sent: this may be another machine. If the host's admin confirms the change, edit the connection, test it and trust the new key, or give it as `host_key`":
    '主机密钥已变为 {0}，对方可能是另一台机器，因此没有发送凭据。向主机管理员核实后，请编辑连接、测试并信任新密钥，或把它填入“主机密钥指纹”',
  'the host refused the login. Check the user name, and the password or key':
    '主机拒绝登录。请检查用户名，以及密码或私钥',
  'the host asks for more than a password or a key, such as a one-time code or a new password':
    '除密码或私钥外，主机还要求其他信息，例如动态验证码或设置新密码',
  'the private key is locked, and the passphrase is wrong or missing': '私钥设有口令，但口令不对或没有填写',
  'the private key cannot be read. Paste the whole of an OpenSSH or PEM private key; `ssh-keygen -p` or PuTTYgen converts other kinds':
    '无法读取私钥。请粘贴完整的 OpenSSH 或 PEM 私钥；其他格式可用“ssh-keygen -p”或 PuTTYgen 转换',
  'the host does not allow this kind of session for this account': '主机不允许该账号使用这种会话',
  'the host did not answer within the connect limit of {0} s': '主机在 {0} 秒的连接时限内没有响应',
  'the SSH connection failed: {0}': 'SSH 连接失败：{0:said}',

  "`{}` cannot be a variable's name. Begin with a small letter, and use only letters, digits and _":
    '“{0}”不能用作变量名。请以小写英文字母开头，只使用英文字母、数字和下划线',
  'the command and its variables are past the limit of {limit} KiB': '命令和变量超过了 {limit} KiB 的上限',
  'with its values, the command is past the limit of {limit} MiB': '代入变量后，命令超过了 {limit} MiB 的上限',
  'the command or a variable holds a NUL character, which no shell can take':
    '命令或变量中含有 NUL 字符，shell 无法处理',
  'a host with no Unix shell takes no variables': '没有 Unix shell 的主机不能使用变量',
  'Run this on `{name}` ({address})? `{danger}` is on its list of dangerous commands.':
    '是否在“{name}”（{address}）上执行以下命令？“{danger}”在该主机的危险命令列表中。',
  'approved by {by}': '{by} 已同意执行',
  'the connection to the host broke before the command had ended': '命令还没有结束，与主机的连接就断开了',
  'the host did not say how the command ended': '主机没有告知命令的执行结果',
  'the command ended with exit code {code}': '命令以退出码 {code:number} 结束',
  'the command ended with exit code {code}: {said}': '命令以退出码 {code:number} 结束：{said:foreign}',
  'the command was ended by the signal {name}': '命令被信号 {name} 终止',
  'the command was stopped at the output limit of {} MiB. Have it write to a file instead':
    '输出达到 {0} MiB 的上限，命令已被停止。请改为写入文件',
  "The rest is too long for the log; the step's output has it all.":
    '其余内容过长，不再写入日志；完整内容见这一步的输出。',
  'Some of the output is not text, and was replaced. Pass binary data through base64.':
    '部分输出不是文本，已被替换。二进制数据请先用 base64 编码。',

  'this host has a pinned key; to change it, edit the connection and enter its secret again':
    '该主机已有信任的密钥；如需更换，请编辑连接并重新输入凭据',
  'a user may have {MOST_FOR_ONE_USER} terminals open, and the server {MOST_IN_ALL}. Close one first':
    '每位用户最多同时打开 {MOST_FOR_ONE_USER} 个终端，整个服务器最多 {MOST_IN_ALL} 个。请先关闭一个',
  'this terminal has a reader already; open another': '该终端已在别处打开，请另开一个',
  'a piece of input is at most {} KiB': '每次输入最多 {0} KiB',
  'an earlier piece of input has not arrived': '之前的输入还没有送达',
  'the host is not taking input': '主机暂时不接收输入',
}
