// HTTP requests, web pages, search and imported APIs.

import type { Catalogue } from '../translator'

export const http: Catalogue = {
  'this is not a certificate in PEM form': '这不是 PEM 格式的证书',
  'this holds a private key': '其中含有私钥',
  'Paste only the certificate.': '请只粘贴证书。',
  'Paste all of it, from -----BEGIN CERTIFICATE----- to -----END CERTIFICATE-----.':
    '请完整粘贴从 -----BEGIN CERTIFICATE----- 到 -----END CERTIFICATE----- 的内容。',
  "the certificate of {server} comes from an issuer that is not trusted. Add the issuer's certificate to the system, or to the connection if it takes one":
    '{server} 的证书由不受信任的机构签发。请把签发机构的证书加入系统，或粘贴到连接的“私有 CA 证书”中',
  'oauth2 needs a client id': 'OAuth2 需要客户端 ID',
  'Add `client_id`.': '请填写“客户端 ID”。',
  'a token was given, and the server can be reached': '已取得令牌，服务器也可以连通',
  'could not get a token: {}': '未能取得令牌：{0:said}',
  'the token address answered without an `access_token`': '令牌地址的响应中没有 access_token',

  '`body` is text that is not JSON: {error}': '“请求内容”是文本，但不是有效的 JSON：{error:foreign}',
  '`body` must be fields with their values here': '这里的“请求内容”须是一组字段及其值',
  'what is given does not fit `body_type`. Give `file` alone for one file, or `files` and `body` for a form with files':
    '所填内容与“内容格式”不符。发送单个文件时只选一个文件；发送带文件的表单时，填写文件列表和请求内容',
  'the form is past the limit of {MOST_PARTS} fields and files': '表单的字段和文件超过了 {MOST_PARTS} 个的上限',
  'the response is compressed with {name}, which is not supported. Send the header `Accept-Encoding: gzip`':
    '响应使用了不支持的 {name} 压缩。请添加请求头“Accept-Encoding: gzip”',
  'the compressed response is damaged: {error}': '压缩的响应已损坏：{error:foreign}',
  'the download cannot be saved as `{path}`: {error}': '无法把下载的内容保存为“{path}”：{error:said}',
  'the server answered {} and sent no file': '对方服务器返回了 {0:httpStatus}，没有发来文件',
  'the file is larger than the download limit of {} GiB': '文件超过了 {0} GiB 的下载上限',
  'the download could not be written to disk: {error}': '无法把下载的内容写入磁盘：{error:said}',

  '`paging` gives a table, which `save_as` cannot save. Write it in a later step':
    '“自动翻页”得到的是表格，不能同时“下载到文件”。请在后面的步骤中写入表格',
  '`paging` cannot be used with a form that has files': '“自动翻页”不能与上传文件同时使用',
  "the list's items are past the limit of {MOST_COLUMNS} different fields":
    '列表中不同的字段超过了 {MOST_COLUMNS} 个的上限',
  'the list goes on past the limit of {limit} pages. Raise `max_pages`, or ask for larger pages':
    '列表超过了 {limit} 页的上限。请调高“最多页数”，或增加每页的条数',
  'The server is busy, so page {page} waits for {seconds} s.': '对方服务器繁忙，第 {page} 页等待 {seconds} 秒后再取。',
  'page {} has no list at `{}`: {}': '第 {0} 页的“{1}”处没有列表：{2:foreign}',
  'the answer has no total, true or false at `{}`': '响应的“{0}”处没有总数，也不是 true 或 false',
  'no next page was found, but the answer has `{likely}`. Check `paging` and `next_field`':
    '没有找到下一页，但响应中有“{likely}”。请检查“自动翻页”和“下一页字段”',
  "the next page's address is broken: {error}": '下一页的地址无效：{error:said}',
  'page {} repeats an earlier one, so the paging would never end. Check `page_param`, or set `end_field`':
    '第 {0} 页与前面的页重复，翻页将永无止境。请检查“翻页参数名”，或填写总数字段',
  'the list stopped after {rows} rows, though `end_field` says that there are more':
    '列表在 {rows} 行之后就结束了，但总数或“还有更多”字段表明后面还有数据',
  'the answer holds no list: {}': '响应中没有列表：{0:foreign}',
  'the answer holds several lists. Set `list_field` to one of: {}':
    '响应中有多个列表。请在“列表字段”中填写其中之一：{0:foreign}',

  'the page has no text. It may be drawn by scripts, which are not run':
    '网页没有文字。它可能是由脚本绘制的，而这里不会运行脚本',
  "this address gives a file, not a page. Download it with an HTTP request's `save_as`, and read that file":
    '这个网址返回的是文件，不是网页。请用“HTTP 请求”的“下载到文件”保存它，再读取该文件',
  'the page is past the limit of {MOST_TAGS} elements, {size} MiB of text or {seconds} s of reading':
    '网页超过了上限：{MOST_TAGS} 个元素、{size} MiB 文字或 {seconds} 秒的解析时间',
  'Some search engines did not answer: {trouble}': '部分搜索引擎没有应答：{trouble:foreign}',
  'a search gave {} results': '试搜得到了 {0} 条结果',
  'SearXNG answered 403, as it does while its JSON format is off. Add `json` to `search.formats` in its settings.yml':
    'SearXNG 返回了 403，通常是因为没有开启 JSON 格式。请在其 settings.yml 的“search.formats”中加入“json”',
  "the answer is not SearXNG's. Check the connection's address": '这不是 SearXNG 的响应。请检查连接的服务地址',
  'there are no results, and some search engines did not answer: {trouble}':
    '没有搜索结果，且部分搜索引擎没有应答：{trouble:foreign}',

  'this version cannot run skills of kind {kind}': '当前版本无法运行 {kind} 类技能',
  'the imported API `{}` uses this connection. Remove that first': '已导入的接口“{0}”正在使用这个连接。请先删除该接口',
  'an API needs a connection of kind http': '导入接口需要一个“HTTP 接口”类型的连接',
  'Choose one, or add it first.': '请选择一个，或先添加。',
  'an API needs either `document` or `url`': '导入接口需要文档的内容或地址',
  "Give the API's OpenAPI document, which is often called openapi.json, swagger.json or api-docs.":
    '请提供该接口的 OpenAPI 文档，它通常名为 openapi.json、swagger.json 或 api-docs。',
  'Check the address, or upload the document instead.': '请检查地址，或改为上传文档。',
  'a space holds at most {MOST_OPERATIONS} imported skills and {size} MiB of their forms. Remove an API first':
    '一个空间最多容纳 {MOST_OPERATIONS} 个导入的技能，其表单合计不超过 {size} MiB。请先删除一个接口',
  'the task `{task}` uses {skills}': '任务“{task}”用到了 {skills:foreign}',
  'Those steps would fail.': '这些步骤将会失败。',
  'tasks use skills that would vanish. Change them first, or insist with `force`':
    '有任务用到了即将消失的技能。请先修改这些任务，或用“force”强制执行',
  "an API's name cannot change, since tasks name its skills by it": '接口的简称不能更改，因为任务按它引用技能',
  'Leave it out.': '请不要填写。',
  'Use 1 to 40 letters, digits, _ and -.': '请使用 1 到 40 个文字、数字、_ 或 -。',
  'Import its API first.': '请先导入它所属的接口。',
  'it is past the limit of {MOST_ARGUMENTS} parameters, or of 200 bytes for a name':
    '参数超过了 {MOST_ARGUMENTS} 个，或参数名超过了 200 字节',
  '`{}` is a part of the address, so it cannot be empty or only dots': '“{0}”是网址的一部分，不能为空，也不能只有句点',
  'the document is past the limit of {} MiB': '文档超过了 {0} MiB 的上限',
  'this is a web page, not the document that it shows': '这是展示文档的网页，不是文档本身',
  'the document cannot be read as JSON or YAML: {why}': '无法按 JSON 或 YAML 读取这份文档：{why:foreign}',
  'this is not an OpenAPI 3 or Swagger 2 document': '这不是 OpenAPI 3 或 Swagger 2 文档',
  '`{}` is not in the document': '文档中没有“{0}”',
  'the document is past the limit of {MOST_OPERATIONS} operations or {size} MiB of forms':
    '文档超过了上限：{MOST_OPERATIONS} 个操作，或 {size} MiB 的表单',
  'the document describes no operations': '文档中没有任何操作',
  'its path is past the limit of {LONGEST_PATH} bytes': '它的路径超过了 {LONGEST_PATH} 字节的上限',
  'its schemas refer to one another too often to be followed': '它的数据结构相互引用过多，无法解析',
  'it needs a cookie, which is not supported': '它需要 Cookie，暂不支持',
}
