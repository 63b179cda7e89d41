import {
  AudioLines,
  Braces,
  CodeXml,
  Database,
  DatabaseBackup,
  DatabaseZap,
  FileCode,
  FilePen,
  FileSpreadsheet,
  FileText,
  Globe,
  Hourglass,
  Puzzle,
  ScanText,
  ScrollText,
  Sparkles,
  SquareTerminal,
  Table,
  Tags,
  Terminal,
  UserCheck,
  Workflow,
} from '@lucide/vue'
import type { Component } from 'vue'
import { calledSkill } from '@/common/skills'

const ICONS = new Map<string, Component>([
  ['audio.transcribe', AudioLines],
  ['data.set', Braces],
  ['file.read', FileText],
  ['file.write', FilePen],
  ['flow.approve', UserCheck],
  ['flow.sleep', Hourglass],
  ['http.request', Globe],
  ['js.run', CodeXml],
  ['llm.classify', Tags],
  ['llm.extract', ScanText],
  ['llm.generate', Sparkles],
  ['llm.summarise', ScrollText],
  ['script.run', FileCode],
  ['shell.run', Terminal],
  ['sql.execute', DatabaseZap],
  ['sql.insert', DatabaseBackup],
  ['sql.query', Database],
  ['ssh.run', SquareTerminal],
  ['table.read', Table],
  ['table.write', FileSpreadsheet],
  ['task.run', Workflow],
])

export function iconOf(skill = ''): Component {
  return ICONS.get(calledSkill(skill)) ?? Puzzle
}
