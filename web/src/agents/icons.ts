import {
  BookOpen,
  Bot,
  ChartColumn,
  Download,
  Factory,
  FilePen,
  MessageCircle,
  Search,
  Shield,
  Wrench,
} from '@lucide/vue'
import type { Component } from 'vue'

/** The emoji of the roles, and a few more. They are drawn, since some desktops have no font for emoji. */
export const ICONS = new Map<string, Component>([
  ['🤖', Bot],
  ['📊', ChartColumn],
  ['📝', FilePen],
  ['📥', Download],
  ['🔍', Search],
  ['🛡️', Shield],
  ['📖', BookOpen],
  ['🛠️', Wrench],
  ['🏭', Factory],
  ['💬', MessageCircle],
])
