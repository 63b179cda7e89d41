import type { Skill, StepDocument, TaskDocument } from '@/api/types'
import { calledSkill } from '@/common/skills'
import { say } from '@/language'
import { allSteps, stepTitle } from './values/names'

/** Its random end keeps a new step from inheriting the samples of a deleted one, or the values picked from it. */
export function newStepId(skill: string, document: TaskDocument): string {
  const id = `${calledSkill(skill).replace(/\W.*/, '')}_${Math.random().toString(36).slice(2, 6).padEnd(4, '0')}`
  return allSteps(document).some((step) => step.id === id) ? newStepId(skill, document) : id
}

/** A second step of one skill gets a numbered name, so that their values can be told apart. */
export function newStep(skill: Skill, document: TaskDocument): StepDocument {
  const [title, taken] = [say(skill.title), new Set(allSteps(document).map(stepTitle))]
  let number = 2
  while (taken.has(`${title} ${number}`)) number++
  const name = taken.has(title) ? { name: `${title} ${number}` } : {}
  return { id: newStepId(skill.name, document), ...name, skill: skill.name, with: {} }
}
