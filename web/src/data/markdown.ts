// Markdown as vnodes. No HTML is ever parsed, so text cannot become markup.

import MarkdownIt from 'markdown-it'
import cjkFriendly from 'markdown-it-cjk-friendly'
import { h, type VNodeChild } from 'vue'
import MarkdownCode from './MarkdownCode.vue'
import MarkdownTable from './MarkdownTable.vue'

// Without the plug-in, `**注意：**请` is not bold.
const parser = new MarkdownIt({ html: false, linkify: true, breaks: true }).use(cjkFriendly)
parser.validateLink = (address) => /^(https?:\/\/|mailto:)/i.test(address)
// File names such as `report.md` are not addresses.
parser.linkify.set({ fuzzyLink: false })

type Token = ReturnType<typeof parser.parse>[number]

function link(href: unknown, children: VNodeChild[]): VNodeChild {
  if (!parser.validateLink(String(href))) return children
  return h('a', { href, title: href, target: '_blank', rel: 'noopener noreferrer' }, children)
}

function element(opening: Token, children: VNodeChild[]): VNodeChild {
  if (opening.hidden) return children
  if (opening.tag === 'a') return link(opening.attrGet('href'), children)
  if (opening.tag === 'table') return h(MarkdownTable, () => children)
  // The parser itself makes these: a list's start, and a cell's alignment.
  return h(opening.tag, Object.fromEntries(opening.attrs ?? []), children)
}

function leaf(token: Token, isInLink: boolean, isInCell: boolean): VNodeChild {
  switch (token.type) {
    case 'inline':
      return render(token.children ?? [], isInCell)
    case 'image': {
      // Fetching it would tell its host, whom a model may have chosen, what the address holds.
      const label = token.content || String(token.attrGet('src'))
      return isInLink ? label : link(token.attrGet('src'), [label])
    }
    case 'fence':
    case 'code_block':
      return h(MarkdownCode, { code: token.content.replace(/\n$/, ''), language: /\S*/.exec(token.info.trim())![0] })
    case 'code_inline':
      return h('code', token.content)
    case 'softbreak':
    case 'hardbreak':
    case 'hr':
      return h(token.tag)
    case 'text':
      if (!isInCell) return token.content
      // A table's cell has no other way to break a line.
      return token.content.split(/<br ?\/?>/i).flatMap((line, index) => (index ? [h('br'), line] : line))
    default:
      return token.content
  }
}

/** Emphasis can nest without limit, and drawing is recursive. */
const DEEPEST = 40

function render(tokens: Token[], isInCell = false): VNodeChild[] {
  const open: { token: Token; siblings: VNodeChild[] }[] = []
  let nodes: VNodeChild[] = []
  let links = 0
  for (const token of tokens) {
    if (token.tag === 'a') links += token.nesting
    if (token.nesting === 0) nodes.push(leaf(token, links > 0, isInCell || open.at(-1)?.token.tag === 'td'))
    else if (token.nesting === 1) {
      open.push({ token, siblings: nodes })
      if (open.length <= DEEPEST) nodes = []
    } else {
      const { token: opening, siblings } = open.pop()!
      if (siblings !== nodes) siblings.push(element(opening, nodes))
      nodes = siblings
    }
  }
  return nodes
}

export function renderMarkdown(text: string): VNodeChild[] {
  return render(parser.parse(text, {}))
}
