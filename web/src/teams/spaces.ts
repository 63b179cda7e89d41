import type { Space } from '@/api/space'
import { texts } from '@/language'
import { teamRoleNames } from '@/language/words'

const t = texts({
  own: ['My space', '个人空间'],
  private: ['Private', '仅自己可见'],
  overseen: ['Overseen from above', '上级团队管理'],
})

export function nameOf(space?: Space): string {
  return space?.kind === 'team' ? space.name : t.own
}

export function standingIn(space?: Space): string {
  return space?.kind !== 'team' ? t.private : space.overseen ? t.overseen : teamRoleNames[space.role]
}

/** Each is followed by those below it. One whose parent is not among them stands at the top. */
export function asTree<T extends { id: string; parent?: string | null }>(items: T[]): { item: T; depth: number }[] {
  const below = new Map<string | undefined, T[]>(items.map(({ id }) => [id, []]))
  const top: T[] = []
  for (const item of items) (below.get(item.parent ?? undefined) ?? top).push(item)
  const walk = (level: T[], depth: number): { item: T; depth: number }[] =>
    level.flatMap((item) => [{ item, depth }, ...walk(below.get(item.id)!, depth + 1)])
  return walk(top, 0)
}
