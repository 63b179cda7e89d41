// Refusals by the API: accounts, settings, and the server's own troubles.

import type { Catalogue } from '../translator'

export const requests: Catalogue = {
  'there is no such {what}': '找不到这个{what:thing}',
  'there is already a {what} called `{name}`': '已有名为“{name}”的{what:thing}',
  'there are {} problems': '有 {0} 处问题',
  'that cannot be a name': '不能用作名称',
  'Use 1 to 100 characters on one line.': '请填写 1 到 100 个字，不要换行。',
  'it was changed meanwhile; read it again': '内容刚刚被修改过，请刷新后再试',
  'the task is now at version {}; read it again before saving': '任务已被改到第 {0} 版，请先查看最新内容再保存',
  'this task has no webhook trigger': '这个任务没有设置 Webhook 触发',
  'the secret is wrong, or the task is not started': '密钥不正确，或任务尚未启动',

  // Accounts
  'the user name or the password is wrong': '用户名或密码不正确',
  'too many attempts to log in; try again in {} seconds': '登录尝试次数过多，请 {0} 秒后再试',
  'the token is wrong or has expired; log in': '登录已失效，请重新登录',
  'someone else has logged in in this browser': '这个浏览器已登录了另一个账号',
  'only an admin can do this': '只有管理员才能进行这项操作',
  'the password is too short or too long': '密码太短或太长',
  'Use {} to {} characters.': '请使用 {0:number} 到 {1:number} 个字符。',
  'that cannot be a user name': '不能用作用户名',
  'Use up to 64 letters, digits and . _ - @.': '最多 64 个字，只能使用汉字、字母、数字和 . _ - @。',
  'this set-up link is wrong or has been used': '这个初始化链接不正确，或已经用过了',
  'this is the last admin; make another first': '这是最后一位管理员，请先指定另一位',

  // Settings
  '`{origin}` is not an origin': '“{origin}”不是有效的站点地址',
  'Write it like https://oa.example, with no path.': '请写成 https://oa.example 这样，不要带路径。',
  'the default model (LINGSHU_MODEL_…) is wrong: {problem}': '默认模型（LINGSHU_MODEL_…）的配置有误：{problem:said}',
  'a setting in the environment is wrong: {problem}': '环境变量中的设置有误：{problem:said}',
  'LINGSHU_TRUSTED_PROXIES: `{text}` is not an address or a range':
    'LINGSHU_TRUSTED_PROXIES：“{text}”不是 IP 地址或网段',

  // Requests that are not well formed
  'send `Authorization: Bearer TOKEN`': '请先登录，或在请求中带上“Authorization: Bearer 令牌”',
  'send `X-Requested-With: lingshu` with a change that uses the cookie':
    '用 Cookie 登录时，修改请求必须带上“X-Requested-With: lingshu”',
  "a request's body is at most {} MiB": '请求内容不能超过 {0} MB',
  'the body is not UTF-8': '请求内容不是 UTF-8 编码',
  'the body is not JSON: {error}': '请求内容不是 JSON：{error:said}',
  'See /api/v1/openapi.json for this request.': '这个请求的格式见接口文档。',
  'this path does not take that method': '这个接口不支持这种请求方式',
  'that is not a cursor': '翻页位置无效',
  'Use the `next` of a list.': '请使用列表返回的 next。',
  'that is not a status': '没有这种状态',
  'Use queued, running, waiting, succeeded, failed, timed_out, cancelled or interrupted.':
    '可以使用 queued、running、waiting、succeeded、failed、timed_out、cancelled 或 interrupted。',
  'that is not a time to wait': '等待时间无效',
  'Give 0 to 3600 seconds.': '请填写 0 到 3600 秒。',

  // The server and its store
  'the server failed; its log has the cause': '服务器出错了，原因见服务器日志',
  'a request failed: {detail}': '一个请求失败了：{detail:said}',
  'not healthy: {cause}': '健康检查未通过：{cause:said}',
  'the database is unavailable': '数据库暂时不可用',
  'the database is unavailable: {0}': '数据库暂时不可用：{0:said}',
  'it does not answer': '没有应答',
  'writes are waiting for the database: {cause}': '正在等待数据库恢复，以便写入：{cause:said}',
  'it conflicts with what is stored': '与已保存的内容冲突',
  'another Lingshu server is using this database; stop it first': '另一个灵枢服务器正在使用这个数据库，请先停止它',
  'this server no longer writes to the database': '这个服务器已停止写入数据库',
  'the store failed: {0}': '数据存储出错：{0:said}',
  'a stored value cannot be read: {error}': '无法读取已保存的值：{error:said}',
  'the node row is missing': '数据库中缺少节点记录',
  'a database URL starts with postgres://, mysql:// or sqlite:': '数据库地址应以 postgres://、mysql:// 或 sqlite: 开头',
  'the data folder {} cannot be made: {error}': '无法创建数据文件夹 {0}：{error:said}',
  'the encryption key {0} is missing, and this database was set up with one. {WAY_OUT}':
    '找不到加密密钥 {0}，而这个数据库需要它。{WAY_OUT:said}',
  'the encryption key {0} is not the one that this database was set up with. {WAY_OUT}':
    '加密密钥 {0} 与这个数据库不匹配。{WAY_OUT:said}',
  'Put the right key there, or name it with --key-file. If it is lost for good, `lingshu admin forget-secrets` makes a new one and lists the secrets to enter again':
    '请把正确的密钥放到那里，或用 --key-file 指定。如果确实丢失了，“lingshu admin forget-secrets”会生成新密钥，并列出需要重新填写的凭据',
  'the encryption key {0} cannot be read or written: {1}': '无法读写加密密钥 {0}：{1:said}',
  'the encryption key is the right one, so nothing was forgotten': '加密密钥是正确的，因此没有清除任何凭据',
}
