// A document as a graph, and back. Besides the steps it has a head for each lane and a node for each arm of a branch.

import type { StepDocument, TaskDocument } from '@/api/types'
import { questionOf, splitArms, withArms, type Arm } from './branch'
import { isSame, stable } from './values'

export const LANES = ['steps', 'on_failure'] as const
export type Lane = (typeof LANES)[number]

/** No step's id has a colon. */
export const HEADS: Record<Lane, string> = { steps: ':trigger', on_failure: ':failure' }

export interface GraphNode {
  key: string
  kind: 'head' | 'arm' | 'branch' | 'step'
  lane: Lane
  /** Keys, some of which may name nothing. */
  needs: string[]
  /** The arms that it is in, outermost first. */
  arms: Arm[]
  /** Without the part of its `when` that `arms` stands for. */
  step?: StepDocument
  /** Its place in the document, such as `steps[2]`. */
  field?: string
}

/** In the order of the document. */
export type Graph = Map<string, GraphNode>

export const armKey = ({ branch, side }: Arm) => `${branch}:${side}`
export const edgeKey = (source: string, target: string) => `${source}>${target}`

export function endsOf(key: string): [source: string, target: string] | undefined {
  const [source = '', target] = key.split('>')
  return target === undefined ? undefined : [source, target]
}

export function armsOf(branch: string): Arm[] {
  return [true, false].map((side) => ({ branch, side }))
}

/** A step's node, and after a branch's those of its arms. */
export function nodesFor(step: StepDocument, place: Omit<GraphNode, 'key' | 'kind'>): [GraphNode, ...GraphNode[]] {
  const key = step.id ?? ''
  if (questionOf(step) === undefined) return [{ ...place, key, kind: 'step', step }]
  const armNode = (arm: Arm): GraphNode => {
    return { key: armKey(arm), kind: 'arm', lane: place.lane, needs: [key], arms: [...place.arms, arm] }
  }
  return [{ ...place, key, kind: 'branch', step }, ...armsOf(key).map(armNode)]
}

export function dependants(graph: Graph, key: string): GraphNode[] {
  return [...graph.values()].filter(({ needs }) => needs.includes(key))
}

const implied = (steps: StepDocument[], index: number) => (index ? [steps[index - 1]?.id ?? ''] : [])

/** A step that needs a branch hangs from its own arm or, being in neither, from each that does not lead to it yet. */
function hangFromArms(graph: Graph, node: GraphNode): string[] {
  const isIn = (arm: Arm, key: string) => graph.get(key)?.arms.some((other) => isSame(arm, other))
  return node.needs.flatMap((need) => {
    if (graph.get(need)?.kind !== 'branch') return need
    const own = node.arms.find(({ branch }) => branch === need)
    const unreached = armsOf(need).filter((arm) => !node.needs.some((other) => isIn(arm, other)))
    return (own ? [own] : unreached).map(armKey)
  })
}

/** The document must have no `misshapenField`. */
export function readGraph(document: TaskDocument): Graph {
  const graph: Graph = new Map()
  for (const lane of LANES) {
    const steps = document[lane] ?? []
    const branches = new Set(steps.filter((step) => questionOf(step) !== undefined).map(({ id }) => id))
    graph.set(HEADS[lane], { key: HEADS[lane], kind: 'head', lane, needs: [], arms: [] })
    for (const [index, written] of steps.entries()) {
      const [step, arms] = splitArms(written, branches)
      const listed = [...new Set(written.needs ?? implied(steps, index))]
      const place = { lane, arms, needs: listed.length ? listed : [HEADS[lane]], field: `${lane}[${index}]` }
      for (const node of nodesFor(step, place)) graph.set(node.key, node)
    }
  }
  for (const node of graph.values()) if (node.step) node.needs = hangFromArms(graph, node)
  return graph
}

function withoutUndefined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, entry]) => entry !== undefined)) as T
}

/** `needs` is written only where it is not the step above, and a step that has not changed stays the same object. */
export function writeGraph(graph: Graph, document: TaskDocument): TaskDocument {
  const written = { ...document }
  for (const lane of LANES) {
    const nodes = [...graph.values()].filter((node) => node.step && node.lane === lane)
    const own = nodes.map(({ step = {} }) => step)
    const old = new Map(document[lane]?.map((step) => [step.id, step]))
    written[lane] = nodes.map(({ key, step = {}, arms, needs: keys }, index) => {
      const ids = keys.filter((need) => need !== HEADS[lane]).map((need) => need.replace(/:(true|false)$/, ''))
      const listed = [...new Set(ids)]
      const needs = isSame(listed, implied(own, index)) ? undefined : listed
      return stable(withoutUndefined({ ...withArms(step, arms), needs }), old.get(key))
    })
  }
  if (!written.on_failure?.length) delete written.on_failure
  return written
}
