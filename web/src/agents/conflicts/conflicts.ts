import type { Schemas } from '@/api/types'
import { useSkills } from '@/common/skills'
import { isSame } from '@/graph/values'
import { say, texts, type Pair } from '@/language'
import { describeFailure } from '@/language/server/failure'

export type Conflict = Schemas['Conflict']

export type Draft = Schemas['ConflictDraft']

export const kindNames = texts({
  read_only_writes: ['A read-only role can write', '只读角色拥有写入技能'],
  role_mismatch: ['Role and skills do not match', '角色与技能不匹配'],
  style: ['The style clashes', '风格冲突'],
  contradictory_rules: ['Rules contradict each other', '规则相互矛盾'],
  overlap: ['It overlaps with another agent', '与其他智能体职责重叠'],
} satisfies Record<Conflict['kind'], Pair>)

/** The model's own words have no translation. Skills are called what the picker calls them. */
export function wordsOf({ by, message, fix }: Conflict): { message: string; fix: string } {
  const { titleOf } = useSkills()
  const said = (text: string) =>
    (by === 'code' ? describeFailure(text) : text)
      .replace(/(?<=“)\w+\.[\w.-]+(?=”)/g, (name) => titleOf(name))
      .replace('“…”', '…')
  return { message: said(message), fix: say(['Suggested fix: ', '修改建议：']) + said(fix) }
}

export function without(conflicts: Conflict[], known: Conflict[]): Conflict[] {
  return conflicts.filter((conflict) => !known.some((other) => isSame(conflict, other)))
}
