import {
  AudioLines,
  Braces,
  Database,
  DatabaseBackup,
  DatabaseZap,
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
  UserCheck,
  Workflow,
} from '@lucide/vue'
import type { Component } from 'vue'

const ICONS = new Map<string, Component>([
  ['audio.transcribe', AudioLines],
  ['data.set', Braces],
  ['file.read', FileText],
  ['file.write', FilePen],
  ['flow.approve', UserCheck],
  ['flow.sleep', Hourglass],
  ['http.request', Globe],
  ['llm.classify', Tags],
  ['llm.extract', ScanText],
  ['llm.generate', Sparkles],
  ['llm.summarise', ScrollText],
  ['sql.execute', DatabaseZap],
  ['sql.insert', DatabaseBackup],
  ['sql.query', Database],
  ['ssh.run', SquareTerminal],
  ['table.read', Table],
  ['table.write', FileSpreadsheet],
  ['task.run', Workflow],
])

export function iconOf(skill = ''): Component {
  return ICONS.get(skill) ?? Puzzle
}
