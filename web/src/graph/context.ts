// Nodes and edges read what they show from here, so Vue Flow hears only of changes to the shape.

import { inject, type InjectionKey } from 'vue'
import type { TaskDocument } from '@/api/types'
import type { Graph } from './model'
import type { Progress } from './progress'

export interface Note {
  tone: 'bad' | 'warn'
  text: string
}

/** What an editor adds to the picture. Keys are those of nodes or edges. */
export interface Editing {
  notes: Map<string, Note[]>
  /** Where what is being dragged would land. */
  target: string | undefined
  isDragging: boolean
  drag(key: string, event: MouseEvent | Touch): void
  drop(key: string): void
  connect(source: string, target: string): void
  canRemove(key: string): boolean
  remove(key: string): void
}

export interface GraphContext {
  document: TaskDocument
  graph: Graph
  selected: string | undefined
  /** The one node that Tab stops at. */
  tabStop: string | undefined
  progress: Map<string, Progress> | undefined
  editing: Editing | undefined
  select(key: string): void
}

export const GRAPH_CONTEXT: InjectionKey<GraphContext> = Symbol('graph')

export const useGraphContext = () => inject(GRAPH_CONTEXT)!
