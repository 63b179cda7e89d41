import type { Skill, StepDocument, TaskDocument } from '@/api/types'
import { calledSkill } from '@/common/skills'
import { say } from '@/language'
import { allSteps, stepTitle } from './values/names'

/** Its random end keeps a new step from inheriting the samples of a deleted one, or the values picked from it. */
export function newStepId(skill: string, document: TaskDocument): string {
  const id = `${calledSkill(skill).replace(/\W.*/, '')}_${Math.random().toString(36).slice(2, 6).padEnd(4, '0')}`
  return allSteps(document).some((step) => step.id === id) ? newStepId(skill, document) : id
}

/** A second step of one title gets a number, so that their values can be told apart. */
export function unusedTitle(title: string, document: TaskDocument): string {
  const taken = new Set(allSteps(document).map(stepTitle))
  let number = 2
  while (taken.has(`${title} ${number}`)) number++
  return taken.has(title) ? `${title} ${number}` : title
}

export function newStep(skill: Skill, document: TaskDocument): StepDocument {
  const name = unusedTitle(say(skill.title), document)
  return {
    id: newStepId(skill.name, document),
    ...(name !== say(skill.title) && { name }),
    skill: skill.name,
    with: {},
  }
}
