// What a template will touch, in words that a person can consent to.

import { Bell, Bot, FilePen, FileText, Globe, Link, Plug, Puzzle, Send, Sparkles, Terminal, Webhook } from '@lucide/vue'
import type { Component } from 'vue'
import type { Schemas } from '@/api/types'
import { useSkills } from '@/common/skills'
import { texts } from '@/language'
import { slotKindNames, slotName, spellSlots, type Slot } from './slots'

export type Right = Schemas['Right']

/** `isWide` marks what nothing in the template narrows down, and so deserves a second look. */
export interface RightLine {
  icon: Component
  text: string
  isWide: boolean
}

const t = texts({
  commands: [
    'Runs commands or scripts, which can open all of your space’s files',
    '运行命令或脚本，它们可以打开你空间里的全部文件',
  ],
  anyHost: ['May reach any address that your space is allowed to', '可以访问你的空间获准访问的任何网址'],
  host: (host: string) => [`Reaches ${host}`, `访问 ${host}`],
  read: (what: string) => [`Reads ${what}`, `读取${what}`],
  write: (what: string) => [`Writes or changes ${what}`, `写入或修改${what}`],
  anyFile: ['any file', '任意文件'],
  file: (path: string) => [`“${path}”`, `“${path}”`],
  ownFiles: (what: string) => [`${what} in your space’s files`, `本空间文件中的${what}`],
  filesIn: (what: string, place: string) => [`${what} in “${place}”`, `“${place}”中的${what}`],
  connection: (name: string) => [`your connection “${name}”`, `你的连接“${name}”`],
  anyConnection: ['any of your connections', '你的任意连接'],
  readsThrough: (through: string) => [`Reads data through ${through}`, `通过${through}读取数据`],
  writesThrough: (through: string) => [`May change data through ${through}`, `可以通过${through}修改数据`],
  send: (through: string) => [`Sends messages through ${through}`, `通过${through}发送消息`],
  sendTo: (through: string, to: string) => [
    `Sends messages to ${to} through ${through}`,
    `通过${through}向 ${to} 发送消息`,
  ],
  sendAnywhere: (through: string) => [
    `May send messages to anyone through ${through}`,
    `可以通过${through}向任何人发送消息`,
  ],
  notify: ['Shows notifications in Lingshu', '在灵枢内发出通知'],
  defaultModel: ['Sends what it reads to the default model', '把读到的内容发给默认模型'],
  model: (through: string) => [
    `Sends what it reads to a model, through ${through}`,
    `通过${through}把读到的内容发给模型`,
  ],
  uses: (name: string) => [`Uses what you choose as “${name}”`, `使用你为“${name}”选定的内容`],
  usesBound: (kind: string, name: string) => [`Uses: ${kind} “${name}”`, `使用${kind}“${name}”`],
  usesAny: (kind: string) => [`May use any ${kind.toLowerCase()} in your space`, `可以使用你空间里的任意${kind}`],
  skill: (name: string) => [`Uses the skill “${name}”`, `使用技能“${name}”`],
  agentSkills: (names: string[]) => [
    `The agent may choose to use: ${names.join(', ')}`,
    `智能体可以自行决定使用：${names.join('、')}`,
  ],
  everySkill: ['every skill', '全部技能'],
  webhook: ['Can be started by whoever has its webhook’s secret', '持有 Webhook 密钥的人都可以触发它'],
})

const line = (icon: Component, text: string, isWide = false): RightLine => ({ icon, text, isWide })

/** A pattern is spelt out as the skills that it covers here. */
function skillTitles(pattern: string, slots: Slot[]): string[] {
  const { load, titleOf } = useSkills()
  if (pattern === '*') return [t.everySkill]
  const covered = pattern.endsWith('*') ? load.data?.filter(({ name }) => name.startsWith(pattern.slice(0, -1))) : []
  return covered?.length ? covered.map(({ name }) => titleOf(name)) : [spellSlots(titleOf(pattern), slots)]
}

function describeRight(right: Right, slots: Slot[]): RightLine {
  const through = (slot?: string | null) => (slot ? t.connection(slotName(slot, slots)) : t.anyConnection)
  switch (right.kind) {
    case 'commands':
      return line(Terminal, t.commands, true)
    case 'any_host':
      return line(Globe, t.anyHost, true)
    case 'host':
      return line(Globe, t.host(spellSlots(right.host, slots)))
    case 'path': {
      const files = right.path === '*' ? t.anyFile : t.file(spellSlots(right.path, slots))
      const what = right.slot ? t.filesIn(files, slotName(right.slot, slots)) : t.ownFiles(files)
      return line(right.writes ? FilePen : FileText, t[right.writes ? 'write' : 'read'](what), right.path === '*')
    }
    case 'connection':
      return line(Plug, t[right.writes ? 'writesThrough' : 'readsThrough'](through(right.slot)), !right.slot)
    case 'send':
      if (right.to === '*') return line(Send, t.sendAnywhere(through(right.slot)), true)
      return line(
        Send,
        right.to ? t.sendTo(through(right.slot), spellSlots(right.to, slots)) : t.send(through(right.slot)),
      )
    case 'notify':
      return line(Bell, t.notify)
    case 'model':
      return line(Sparkles, right.slot ? t.model(through(right.slot)) : t.defaultModel)
    case 'uses': {
      if (!right.slot) return line(Link, t.usesAny(slotKindNames[right.what]), true)
      const [name, isBound] = [
        slotName(right.slot, slots),
        slots.some((each) => each.name === right.slot && each.bound),
      ]
      return line(Link, isBound ? t.usesBound(slotKindNames[right.what], name) : t.uses(name))
    }
    case 'skill':
      return line(Puzzle, t.skill(skillTitles(right.skill, slots).join(', ')))
    case 'webhook':
      return line(Webhook, t.webhook)
    default:
      return line(Puzzle, right.text)
  }
}

/** The widest come first, and an agent's skills share a line. */
export function describeRights(rights: Right[], slots: Slot[]): RightLine[] {
  const skills = rights.flatMap((right) => (right.kind === 'agent_skill' ? right.skill : []))
  const lines = rights.filter(({ kind }) => kind !== 'agent_skill').map((right) => describeRight(right, slots))
  const titles = [...new Set(skills.flatMap((skill) => skillTitles(skill, slots)))]
  if (skills.length) lines.push(line(Bot, t.agentSkills(titles), skills.includes('*')))
  return lines.sort((one, other) => Number(other.isWide) - Number(one.isWide))
}
