// Database connections and queries.

import type { Catalogue } from '../translator'

export const databases: Catalogue = {
  'this is not the address of a SQLite, PostgreSQL or MySQL database':
    '这不是 SQLite、PostgreSQL 或 MySQL 数据库的地址',
  'Write it like postgres://user@host:5432/name, mysql://user@host:3306/name or sqlite:data/ops.db.':
    '请写成“postgres://用户名@主机:5432/库名”“mysql://用户名@主机:3306/库名”或“sqlite:data/ops.db”。',
  'the address names no file': '地址中没有文件名',
  'a SQLite address takes no options': 'SQLite 地址不能带选项',
  'Remove the part from `?` on.': '请删去“?”及其后的内容。',
  'the address cannot be read': '无法识别这个地址',
  '{EXAMPLES} Give the password as the secret.': '{EXAMPLES:known}密码请单独填写。',
  'the address names no host; sockets cannot be used': '地址中没有主机名（不支持本地套接字）',
  'the address names no user': '地址中没有用户名',
  'the address holds a control character': '地址中含有不可见字符',
  'the option `{}` cannot be used': '不能使用选项“{0}”',
  'Remove it. The options are sslmode and, for PostgreSQL, timezone.':
    '请删去它。可用的选项只有 sslmode，以及 PostgreSQL 的 timezone。',
  'this sslmode is unknown': '无法识别 sslmode 的值',
  'Use disable, prefer, require, verify-ca or verify-full.':
    '可以使用 disable、prefer、require、verify-ca 或 verify-full。',
  "the database's host has no address": '找不到数据库主机的地址',
  'the database did not answer within the connect limit of {} s': '数据库在 {0} 秒内没有应答',
  'could not reach the database: {cause}': '连不上数据库：{cause:said}',
  'the query failed: {other}': '查询失败：{other:said}',
  'the database said: {}': '数据库报错：{0:said}',
  '`sql` is empty': '查询语句是空的',
  '`sql` is over the statement size limit of {} MiB': '查询语句超过了 {0} MB 的上限',
  '`sql` holds more than one statement. Give each a step of its own': '一个步骤只能有一条查询语句，请分成几个步骤',
  '`sql` has a stray `{}`. Write a value as :name, and give it in `params`':
    '查询语句中不能使用“{0}”。请用“:名称”代表一个值，再到“参数”中填写',
  '`sql` uses :{0}, but `params` has no `{0}`': '查询语句用到了“:{0}”，但“参数”中没有“{0}”',
  '`params` fill in more than the limit of {MOST_VALUES} values': '参数的值超过了 {MOST_VALUES} 个的上限',
  'a quote or a comment in `sql` is never closed': '查询语句中有引号或注释没有结束',
  'sql.query is read-only: `sql` must begin with SELECT or WITH, not `{}`':
    '这个技能只能读取数据：查询语句必须以 SELECT 或 WITH 开头，不能是“{0}”',
  'sql.query is read-only, and does not take `{}`': '这个技能只能读取数据，不能使用“{0}”',
  'sql.execute does not take `{}`. Its statements change data or tables, in a transaction of their own':
    '不能使用“{0}”。这里只能写修改数据或表的语句，它们会自动放在一个事务中执行',
  'MySQL cannot undo `{}`. Give it a step of its own': 'MySQL 无法撤销“{0}”语句，请把它单独放在一个步骤中',
  'connection `{}` is set to be read-only': '连接“{0}”已设为只读',
  "`keys` must name the table's primary key, or the columns of a unique index":
    '“按这些列判断是否已有”必须是数据表的主键，或某个唯一索引的全部列',
  'nothing was saved, because of one of rows {first} to {last}: {}':
    '没有写入任何数据，问题出在第 {first} 至 {last} 行之中：{0:said}',
  '`{}` is for a binary column, but is not base64': '“{0}”要写入二进制列，但不是 base64 编码',
  'there is no table `{}`. Choose another, or turn on `create`':
    '数据库中没有“{0}”这张表。请另选一张，或打开“数据表不存在时自动创建”',
  "the database's table has no column `{}`. {remedy}": '数据表中没有“{0}”这一列。{remedy:said}',
  'the database answered a query': '已在数据库上成功执行查询',
}
