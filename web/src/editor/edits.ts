// What can be done to the shape of a task. Each gives a new document. A `place` is the key of a node (after it) or of
// an edge (between its ends); without one, a step goes at the end.

import type { StepDocument, TaskDocument } from '@/api/types'
import { withArms } from '@/graph/branch'
import { armKey, armsOf, dependants, endsOf, HEADS, nodesFor, readGraph, writeGraph } from '@/graph/model'
import type { Graph, GraphNode } from '@/graph/model'
import { isSame } from '@/graph/values'
import { armsByPlace } from './arms'

export type Refusal = 'cycle' | 'lanes' | 'linked'

/** Any step that the change takes into or out of an arm gets the `when` that goes with its new place. */
function edit(document: TaskDocument, change: (graph: Graph) => void): TaskDocument {
  const graph = readGraph(document)
  const before = armsByPlace(graph)
  change(graph)
  for (const [key, arms] of armsByPlace(graph)) if (!isSame(arms, before.get(key))) graph.get(key)!.arms = arms
  return writeGraph(graph, document)
}

function ancestors(graph: Graph, keys: string[]): Set<string> {
  const found = new Set(keys.flatMap((key) => graph.get(key)?.needs ?? []))
  for (const key of found) for (const need of graph.get(key)?.needs ?? []) found.add(need)
  return found
}

function replaceNeed(node: GraphNode, old: string, keys: string[]) {
  const needs = [...new Set(node.needs.flatMap((need) => (need === old ? keys : need)))]
  node.needs = needs.length ? needs : [HEADS[node.lane]]
}

/** What a step at this place would need, and the steps that would need it instead. */
function surroundings(graph: Graph, place?: string): { needs: string[]; followers: GraphNode[] } {
  const [source = '', target] = endsOf(place ?? '') ?? [place]
  const node = graph.get(source)
  if (node?.kind === 'branch') return surroundings(graph, target ?? armKey({ branch: source, side: true }))
  if (node)
    return { needs: [source], followers: dependants(graph, source).filter(({ key }) => key === (target ?? key)) }
  const lane = [...graph.values()].filter(({ lane }) => lane === 'steps')
  const needed = new Set(lane.flatMap(({ needs }) => needs))
  return { needs: lane.map(({ key }) => key).filter((key) => !needed.has(key)), followers: [] }
}

function insert(graph: Graph, step: StepDocument, place?: string) {
  const { needs, followers } = surroundings(graph, place)
  const lane = graph.get(needs[0] ?? '')?.lane ?? 'steps'
  const added = nodesFor(step, { lane, needs, arms: [] })
  const exits = added.filter(({ kind }) => kind !== 'branch').map(({ key }) => key)
  for (const follower of followers) replaceNeed(follower, needs[0] ?? '', exits)

  const nodes = [...graph.values()]
  nodes.splice(followers[0] ? nodes.indexOf(followers[0]) : nodes.length, 0, ...added)
  graph.clear()
  for (const node of nodes) graph.set(node.key, node)
}

/** Its followers take over its needs, except those that they wait for anyway. */
function lift(graph: Graph, key: string) {
  const needs = graph.get(key)?.needs ?? []
  graph.delete(key)
  for (const follower of dependants(graph, key)) {
    const anyway = ancestors(graph, follower.needs)
    const inherited = needs.filter((need) => !anyway.has(need))
    replaceNeed(follower, key, inherited)
  }
}

export function addStep(document: TaskDocument, step: StepDocument, place?: string): TaskDocument {
  return edit(document, (graph) => insert(graph, step, place))
}

/** The steps in a removed branch's arms stay, and no longer depend on it. */
export function removeStep(document: TaskDocument, key: string): TaskDocument {
  return edit(document, (graph) => [...armsOf(key).map(armKey), key].forEach((each) => lift(graph, each)))
}

export function canMove(key: string, place: string): boolean {
  return !(endsOf(place) ?? [place]).includes(key)
}

export function moveStep(document: TaskDocument, key: string, place: string): TaskDocument {
  return edit(document, (graph) => {
    const { step, kind, arms } = graph.get(key) ?? {}
    if (!step || !arms || kind !== 'step' || !canMove(key, place)) return
    lift(graph, key)
    insert(graph, step, place)
    graph.get(key)!.arms = arms
  })
}

export function linkRefusal(graph: Graph, source: string, target: string): Refusal | undefined {
  if (graph.get(source)?.lane !== graph.get(target)?.lane) return 'lanes'
  if (source === target || ancestors(graph, [source]).has(target)) return 'cycle'
  return graph.get(target)?.needs.includes(source) ? 'linked' : undefined
}

export function link(document: TaskDocument, source: string, target: string): TaskDocument {
  return edit(document, (graph) => graph.get(target)?.needs.push(source))
}

/** A step that needs nothing hangs from its lane's head, and an arm always hangs from its branch. */
export function canUnlink(graph: Graph, source: string): boolean {
  return ['step', 'arm'].includes(graph.get(source)?.kind ?? '')
}

export function unlink(document: TaskDocument, source: string, target: string): TaskDocument {
  return edit(document, (graph) => replaceNeed(graph.get(target)!, source, []))
}

/** Changes what a step does, and leaves it where it is. */
export function updateStep(document: TaskDocument, { key, lane, arms }: GraphNode, step: StepDocument): TaskDocument {
  return { ...document, [lane]: document[lane]?.map((old) => (old.id === key ? withArms(step, arms) : old)) }
}
