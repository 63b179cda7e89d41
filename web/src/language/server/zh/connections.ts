// Connections of every kind, the network, and HTTP requests.

import type { Catalogue } from '../translator'

export const connections: Catalogue = {
  'there is no connection `{}`': '没有名为“{0}”的连接',
  'there is no connection `{}`; add it first': '没有名为“{0}”的连接，请先添加',
  'connection `{name}` is of kind {found}; this step needs {kind}':
    '连接“{name}”的类型是“{found:connection}”，而这一步需要“{kind:connection}”',
  'connection `{}` is not set up right: {error}': '连接“{0}”的配置有误：{error:said}',
  'the secret of `{}` cannot be read; enter it again': '无法读取“{0}”的密钥，请重新填写',
  '`{}` is not a kind of connection': '没有“{0}”这种连接类型',
  'Correct the value.': '请修改这个值。',
  'this is not an http or https address': '这不是以 http 或 https 开头的地址',
  'Write it like {example}.': '请写成 {example} 这样。',
  'the address holds a password that differs from the secret': '地址中带的密码与另外填写的不一致',
  'Give only one of them.': '请只保留一个。',
  'the secret holds a line break': '密钥中含有换行',
  'Paste it as one line.': '请粘贴成一行。',
  'that name would be taken for an id': '这个名称会被误认为编号',
  'Choose another.': '请换一个。',
  'the configuration is too large': '配置内容太多',
  'Keep it, with the secret, within {} KiB.': '连同密钥在内，请不要超过 {0} KB。',
  'a changed connection does not keep its secret': '连接的配置改动后，原来的密钥不会保留',
  'Enter the secret again.': '请重新填写密钥或密码。',

  // The network
  '{host} is {kind} address, which the outbound policy does not allow. An admin can allow it with the setting `outbound_allow` or LINGSHU_OUTBOUND_ALLOW':
    '{host} 是{kind:address}，默认不允许访问。管理员可以在设置中把它加入“成员可访问的内网地址”',
  '`{text}` is not a host or a range. Write it like erp.example.com, *.example.com, 10.0.0.5:8080 or 10.0.0.0/24':
    '“{text}”不是主机名或网段。请写成 erp.example.com、*.example.com、10.0.0.5:8080 或 10.0.0.0/24 这样',
  '`{other}:` addresses are not supported; use http or https': '不支持以“{other}:”开头的地址，请使用 http 或 https',
  '`{host}` is not a host name or an address': '“{host}”不是主机名或 IP 地址',
  'could not find the host {name}': '找不到主机 {name}，请检查域名是否正确',
  'could not make the request: {cause}': '无法发出请求：{cause:said}',
  'could not connect to {server}: {cause}': '连不上 {server:said}：{cause:said}',
  'the connection to {server} broke before the answer was complete: {cause}':
    '还没有收到完整的应答，连接（{server:said}）就断开了：{cause:said}',
  'the server': '对方服务器',
  'no reason was given': '原因不明',
  'the response is larger than the response size limit of {} MiB': '应答超过了 {0} MB 的大小上限',

  // HTTP connections
  'the address holds a login, but `auth` is not basic': '地址中带有用户名和密码，但“认证方式”不是“用户名和密码”',
  'Take the login out.': '请从地址中去掉它们。',
  'there is a secret, but `auth` does not say how to send it': '填写了密钥，但没有选择“认证方式”',
  'Choose bearer, basic or header.': '请选择“令牌”“用户名和密码”或“请求头中的密钥”。',
  'basic needs a user name': '这种认证方式需要用户名',
  'Add `username`.': '请填写用户名。',
  'header needs the name of a header': '这种认证方式需要请求头名称',
  'Add one such as `header: X-API-Key`.': '请填写，例如 X-API-Key。',
  'connection `{}` {what}. Edit it and enter it again': '连接“{0}”{what:known}。请编辑连接并重新填写',
  'has no secret': '没有密钥',
  'has no `header`': '没有请求头名称',
  'has a secret that no header can carry': '的密钥无法放进请求头',

  // HTTP requests
  '{method} {} answered {}': '{method:word} {0:word} 返回了 {1:httpStatus}',
  'the server went past the limit of {MOST_REDIRECTS} redirects': '对方服务器的跳转超过了 {MOST_REDIRECTS} 次的上限',
  'the server redirected to a broken address: {error}': '对方服务器跳转到了无效的地址：{error:said}',
  'the server answered {status}: it has moved to {next}. Use that address':
    '对方服务器返回了 {status:httpStatus}，新地址是 {next}。请改用新地址',
  '`url` is not a whole address. Begin it with http:// or https://, or name a `connection`':
    '网址不完整。请以 http:// 或 https:// 开头，或选择一个连接',
  '`url` holds a login. Put it in a connection, where it is kept secret':
    '网址中带有用户名和密码。请把它们放进连接，以免泄露',
  "`url` does not fit the connection's address: {error}": '网址无法与连接的基础地址拼接：{error:said}',
  '`url` is on another server than the connection, which is for {home}':
    '网址与连接不在同一台服务器上，这个连接只用于 {home}',
  'a Host header cannot be used with a connection': '使用连接时不能设置 Host 请求头',
  'there is a `body` but no `method`. Add `method: POST`': '填写了“请求内容”，但没有选择“请求方式”。请选择 POST 等方式',
  'header `{}` {why}': '请求头“{0}”{why:known}',
  'has a name that HTTP does not allow': '的名称不符合 HTTP 的规定',
  'holds a line break or a control character': '含有换行符或不可见字符',
  'is set for you. Take it out': '会自动设置，请删去它',
  'is one header too many': '超出了请求头的数量上限',
  'Some bytes of the response do not fit its charset, and were replaced with �.':
    '应答中有些内容不符合其文字编码，已替换为 �。',

  // Testing a connection
  'there was no answer within {} s': '{0} 秒内没有收到应答',
  'the server answered {status}{meaning}': '对方服务器返回了 {status:httpStatus}',
}
