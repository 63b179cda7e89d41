import type { StepDocument, TaskDocument } from '@/api/types'

export function handlesFailure(document: TaskDocument, id?: string): boolean {
  return document.on_failure?.some((step) => step.id === id) ?? false
}

/** The steps whose results this one may use, the nearest first. A failure handler may use any main step's. */
export function earlierSteps(document: TaskDocument, id?: string): StepDocument[] {
  const isHandler = handlesFailure(document, id)
  const section = (isHandler ? document.on_failure : document.steps) ?? []
  const places = new Map(section.map((step, place) => [step.id, place]))
  const reached = new Set([places.get(id)])
  for (const place of reached) {
    if (place === undefined) continue
    const needs = section[place]?.needs?.map((need) => places.get(need)) ?? (place ? [place - 1] : [])
    needs.forEach((need) => reached.add(need))
  }
  const needed = [...reached].slice(1).flatMap((place) => section[place ?? -1] ?? [])
  return isHandler ? [...needed, ...[...(document.steps ?? [])].reverse()] : needed
}
