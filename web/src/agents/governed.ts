import { computed } from 'vue'
import type { Skill } from '@/api/types'
import { calledSkill, useSkills } from '@/common/skills'
import { useAgents } from './agents'
import { mayUse } from './permits'

/** The skills that a task's steps may use, given the agent that it names. It can always ask an agent. */
export function useGovernedSkills(named: () => string | null | undefined) {
  const [{ load, offered }, { find }] = [useSkills(), useAgents()]
  const governor = computed(() => find(named()))
  const isPermitted = ({ name, group }: Skill) =>
    !governor.value || name === 'agent.run' || mayUse(governor.value, { name: calledSkill(name), group })
  return {
    load,
    governor,
    offered: (query: string) => offered(query).filter(isPermitted),
  }
}
