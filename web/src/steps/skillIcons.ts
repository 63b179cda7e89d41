import {
  Braces,
  Database,
  FilePen,
  FileText,
  Globe,
  Hourglass,
  Puzzle,
  Sparkles,
  SquareTerminal,
  Table,
  UserCheck,
  Workflow,
} from '@lucide/vue'
import type { Component } from 'vue'

const ICONS = new Map<string, Component>([
  ['data.set', Braces],
  ['file.read', FileText],
  ['file.write', FilePen],
  ['flow.approve', UserCheck],
  ['flow.sleep', Hourglass],
  ['http.request', Globe],
  ['llm.generate', Sparkles],
  ['sql.query', Database],
  ['ssh.run', SquareTerminal],
  ['table.read', Table],
  ['task.run', Workflow],
])

export function iconOf(skill = ''): Component {
  return ICONS.get(skill) ?? Puzzle
}
