import type { components } from './openapi'

export type Schemas = components['schemas']
export type Problem = Schemas['Problem']
export type Run = Schemas['Run']
export type Skill = Schemas['Skill']
export type Status = Schemas['Status']
export type Step = Schemas['Step']
export type StepDocument = Schemas['StepDocument']
export type Task = Schemas['Task']
export type TaskDocument = Schemas['TaskDocument']

export interface List<T> {
  items: T[]
  next?: string | null
}
