// Language models.

import type { Catalogue } from '../translator'

export const models: Catalogue = {
  'no model is set up. Add a connection of kind `model` and name it in `connection`, or have an admin set LINGSHU_MODEL_URL, LINGSHU_MODEL and LINGSHU_MODEL_PROVIDER for everyone':
    '还没有可用的大模型。请添加一个“大模型”连接，并在“模型连接”中选择它；也可以请管理员设置默认模型',
  "the model's {problem}": '模型配置有误，{problem:known}',
  "the model's key holds a line break": '模型的密钥中含有换行',
  'the model server answered {status}: {message}': '模型服务返回了 {status:httpStatus}：{message:said}',
  "it has moved. Give its new address as the model's `url`": '服务已迁移，请把“服务地址”改成新地址',
  "the answer is not in this provider's protocol. Check the model's `provider` and `url`. It began: {0}":
    '应答的格式与所选的服务类型不符，请检查“服务类型”和“服务地址”。应答的开头是：{0:foreign}',
  'the prompt is empty': '提示词是空的',
  'the prompt is over the prompt size limit of {} MiB': '提示词超过了 {0} MB 的上限',
  "the prompt has at least {tokens} tokens, and the model's context window holds {window}. Shorten it, or raise `context_size` in a model connection":
    '提示词至少有 {tokens} 个 token，而模型一次只能处理 {window} 个。请缩短提示词，或在模型连接中调大“上下文长度”',
  'The model read only {read} tokens, so its server may have cut the prompt.':
    '模型只读入了 {read} 个 token，提示词可能被模型服务截断了。',
  '`schema` is not a usable JSON Schema: {error}': '“回复格式”不是可用的 JSON Schema：{error:said}',
  'the model failed while it was replying: {0}': '模型在回复过程中出错：{0:said}',
  "the model's reply broke off before its end": '模型的回复没有结束就中断了',
  "the reply was cut off by the length limit. Raise `max_tokens` or the connection's `context_size`, or ask for less":
    '回复因长度限制被截断。请调大“回复长度上限”或连接的“上下文长度”，或让模型少写一些',
  'the server stopped the reply: {reason}': '模型服务中止了回复：{reason:said}',
  "the model's reply is empty": '模型的回复是空的',
  "the model's reply is not JSON: {text}": '模型的回复不是 JSON：{text:foreign}',
  "the model's reply does not fit the schema. {}": '模型的回复不符合“回复格式”。{0:problems}',
  'the model `{0}` cannot see images. Choose a vision model': '模型“{0}”不能识别图片，请改用视觉模型',
  '`{path}` is not a PNG, JPEG, GIF or WebP image': '“{path}”不是 PNG、JPEG、GIF 或 WebP 图片',
  'the images are over the limit of {MOST_IMAGES} files or {size} MiB in all':
    '图片超过了 {MOST_IMAGES} 张或合计 {size} MB 的上限',
  'there is nothing to summarise': '没有可总结的内容',
  'Summarising {before} parts.': '正在分 {before} 段总结。',
  'the text is over the limit of {MOST_PARTS} parts or {size} MiB. Filter it first':
    '内容超过了 {MOST_PARTS} 段或 {size} MB 的上限，请先筛选',
  "the model's summaries of the parts were no shorter than the parts": '模型对各段的总结并不比原文短',
  'transcription needs a connection to an OpenAI-compatible server': '语音转文字需要 OpenAI 兼容服务的连接',
  'the server has the model `{}`': '模型服务上有“{0}”这个模型',
  'the key was refused: {error}': '密钥被拒绝：{error:said}',
}
