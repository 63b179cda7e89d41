// Messages, and the channels that they go through.

import type { Catalogue } from '../translator'

export const delivery: Catalogue = {
  'the message is empty. To send nothing in that case, give the step a condition':
    '消息内容为空。如果这种情况下不需要发送，请给步骤加上执行条件',
  'the message is longer than 1 MiB. Send it as a file instead': '消息超过 1 MiB，请改为以附件发送',
  'a message has at most {MOST_RECIPIENTS} recipients': '一条消息最多有 {MOST_RECIPIENTS} 个接收人',
  'the recipients are blank': '接收人的值为空',
  'attachments are at most {} MiB together': '附件合计不能超过 {0} MiB',
  'a notification in Lingshu has no recipients or attachments. Choose a channel, or remove them':
    '站内通知不支持接收人和附件。请选择发送渠道，或清空这两项',
  'a notification in Lingshu holds at most {LONGEST_IN_INBOX} characters': '站内通知最多 {LONGEST_IN_INBOX} 个字',
  'only `{names}` did not get it: {}': '只有“{names:names}”没有收到：{0:said}',
  '{sent} of {parts} parts arrived and will not be sent again: {}':
    '共 {parts:number} 条，其中 {sent:number} 条已送达，不会重发：{0:said}',
  'this connection cannot send messages': '这个连接不能发送消息',
  'this e-mail has no recipients': '这个邮件渠道没有收件人',
  'Mend it, or no alert will get through.': '请修改，否则告警发不出去。',
  'no channel is chosen': '还没有选择渠道',
  'Choose one, or remove this entry.': '请选择一个，或移除这一项。',

  Feishu: '飞书',
  DingTalk: '钉钉',
  WeCom: '企业微信',
  'this is not a webhook address': '这不是 Webhook 地址',
  'Paste the whole address, from https:// on, with no user name or password in it.':
    '请粘贴从 https:// 开始的完整地址，其中不能带用户名或密码。',
  'a test message was sent': '已发出一条测试消息',
  'the bot knows that chat; nothing was sent': '机器人可以访问这个会话；没有发送任何消息',
  'the address holds a token or a login': '地址中含有令牌或登录信息',
  'Give only the server here, and the token as the secret.': '这里只填服务器地址，令牌请填在“机器人令牌”中。',
  'its rate limit has been reached. Try again later': '已达到发送频率上限，请稍后再试',
  "the rest has to wait for the service's rate limit": '受对方的发送频率限制，余下的内容稍后发送',
  "more than an hour's messages are waiting for this channel. Send fewer, or gather them in one":
    '这个渠道积压的消息一小时也发不完。请减少发送，或合并成一条',
  'the message would take more than {MOST_PARTS} parts in this channel. Shorten it, or send it as a file':
    '这条消息在此渠道要分成 {MOST_PARTS} 条以上。请缩短内容，或改为以附件发送',
  '{service} refused it with code {code} (`{said}`)': '{service:said}拒收了消息，错误码 {code:number}（{said}）',
  '{service} did not take the message: {status} (`{said}`)': '{service:said}没有接收消息：{status:httpStatus}，{said}',
  "the answer `{said}` is not one that {service} gives. Check the connection's address":
    '收到的应答“{said}”不像来自{service:said}。请检查连接的地址',
  '{service} robots cannot carry files. Remove the attachments, or send them by e-mail':
    '{service:said}机器人不能发送文件。请去掉附件，或改用邮件',
  '`{}` is empty or nearly so, and {service} takes no such file': '“{0}”是空文件或太小，{service:said}不接收',
  '`{}` cannot be mentioned here. {remedy}': '无法 @“{0}”。{remedy:said}',
  "Give group members' mobile numbers": '请填写群成员的手机号',
  "Give group members' open ids, which begin with ou_": '请填写群成员的 open_id（以 ou_ 开头）',
  "Copy the robot's address into the connection again": '请重新把机器人的地址复制到连接中',
  "Copy the bot's token into the connection again": '请重新把机器人令牌复制到连接中',
  "Make the connection's signing secret and keyword match the robot's security settings":
    '请让连接的签名密钥和关键词与机器人的安全设置一致',
  "Check the connection's signing secret, and this server's clock": '请检查连接的签名密钥，以及本服务器的时间',
  "Add this server's public address to the robot's allowed addresses": '请把本服务器的公网 IP 加入机器人的白名单',
  "Put one of the robot's keywords in the connection": '请在连接中填写机器人的一个关键词',
  'the group has the new chat id {moved}. Use that instead': '这个群的会话 ID 已变为 {moved}，请改用新的 ID',
  'Check the chat id, and that the bot is in that group or that person has started it':
    '请检查会话 ID，并确认机器人已在群中，或对方已启用这个机器人',

  "this is not a server's name": '这不是服务器的名称',
  'Write it like smtp.example.com. The port has a field of its own.': '请按 smtp.example.com 的格式填写，端口另填。',
  '`{}` is not an e-mail address': '“{0}”不是邮箱地址',
  'Write it like name@example.com.': '请按 name@example.com 的格式填写。',
  'an e-mail needs recipients. Name them here, or in the connection':
    '邮件需要收件人。请填写接收人，或在连接中设置默认收件人',
  'the mail cannot be made: {error}': '无法生成邮件：{error:foreign}',
  'the mail server accepted the login; nothing was sent': '已登录邮件服务器；没有发送任何邮件',
  'the mail server answered; no login was tried, and nothing was sent':
    '邮件服务器有应答；没有登录，也没有发送任何邮件',
  'no mail server answered at {host}:{port} (`{cause}`). Check the port, and the kind of encryption':
    '{host}:{port} 上没有邮件服务器应答（{cause:said}）。请检查端口和加密方式',
  'the mail server does not offer STARTTLS. Check the port, and the kind of encryption':
    '邮件服务器不支持 STARTTLS。请检查端口和加密方式',
  'the mail server offers no login by password here. Turn on encryption, or remove the password':
    '邮件服务器在此连接上不接受密码登录。请开启加密，或清除密码',
  'the mail server refused the login (`{}`). Many want an authorisation code in place of the password':
    '邮件服务器拒绝登录（{0}）。许多邮箱要求用授权码代替密码',
  'the mail server takes only ASCII addresses, unlike `{address}`': '邮件服务器不支持含非英文字符的地址“{address}”',
  'the mail server stopped answering': '邮件服务器不再应答',
  'the mail server refused it with code {code} (`{said}`)': '邮件服务器拒收，错误码 {code}（{said}）',
  "the mail server's certificate is not trusted (`{said}`). Check its name, or add your organisation's CA certificate to the connection":
    '邮件服务器的证书不受信任（{said}）。请检查服务器名称，或在连接中填写单位的 CA 证书',
  'the connection to the mail server broke (`{said}`)': '与邮件服务器的连接中断了（{said:said}）',
}
