import { computed } from 'vue'
import { calledSkill, useSkills } from '@/common/skills'
import { useAgents } from './agents'
import { permits } from './permits'

/** The skills that a task's steps may use, given the agent that it names. It can always ask an agent. */
export function useGovernedSkills(named: () => string | null | undefined) {
  const [{ load, offered }, { find }] = [useSkills(), useAgents()]
  const governor = computed(() => find(named()))
  const isPermitted = (skill: string) =>
    !governor.value || skill === 'agent.run' || permits(governor.value.skills, skill)
  return {
    load,
    governor,
    offered: (query: string) => offered(query).filter(({ name }) => isPermitted(calledSkill(name))),
  }
}
