// Sentences that the server puts together from several strings.

import type { Catalogue } from '../translator'

export const assembled: Catalogue = {
  '{field}: {problem}': '“{field:word}”：{problem:theirs}',
  'with.{key}: {problem}': '“{key:key}”：{problem:known}',
  'config.{key}: {problem}': '“{key:key}”：{problem:known}',
  'input.{name}: {problem}': '输入参数“{name}”：{problem:theirs}',
  'Give {wanted}, in quotes.': '请填写{wanted:type}（在 YAML 中要加引号）。',
  'rejected by {}: {comment}': '被 {0} 拒绝：{comment:foreign}',
  '{method} {} answered {}: {body}': '{method:word} {0:word} 返回了 {1:httpStatus}：{body:foreign}',
  'the request was received and may have taken effect, but then: {}': '对方已收到请求，可能已经生效，但随后：{0:said}',
  'the server answered {status}: the credentials are wrong, missing or not enough':
    '对方服务器返回了 {status:httpStatus}：凭据不正确、没有填写或权限不够',
  'the server answered {status}, so it can be reached, but this address does not prove the credentials':
    '对方服务器返回了 {status:httpStatus}，说明网络是通的，但这个地址无法验证凭据是否正确',
  'the model server answered {status}: ': '模型服务返回了 {status:httpStatus}',
}
