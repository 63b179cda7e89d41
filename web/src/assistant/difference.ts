// What changed between two texts: by words, and by characters in scripts that have no spaces.

import { diffArrays, diffLines, type ChangeObject } from 'diff'

export interface Piece {
  kind: 'same' | 'removed' | 'added'
  text: string
}

/** Text that both have, and what was replaced after it. */
type Stretch = Record<Piece['kind'], string>

/** Beyond this, finding the shortest difference takes too long, and it could not be read anyway. */
const LIMITS = { maxEditLength: 1500 }
const WORD = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+|[^]/gu

function stretchesOf(changes: ChangeObject<string | string[]>[]): Stretch[] {
  const stretches: Stretch[] = []
  for (const { added, removed, value } of changes) {
    const kind = added ? 'added' : removed ? 'removed' : 'same'
    if (kind === 'same' || !stretches.length) stretches.push({ same: '', removed: '', added: '' })
    stretches.at(-1)![kind] += [value].flat().join('')
  }
  return stretches
}

/** A lone character that two rewritten passages share is chance, and would cut them to confetti. */
function joinAcrossCrumbs(stretches: Stretch[]): Stretch[] {
  const joined: Stretch[] = []
  for (const stretch of stretches) {
    const [last, { same, removed, added }] = [joined.at(-1), stretch]
    if (last && (removed || added) && /^ *.? *$/u.test(same)) {
      last.removed += same + removed
      last.added += same + added
    } else joined.push(stretch)
  }
  return joined
}

function refine({ same, removed, added }: Stretch): Stretch[] {
  const changes = removed && added && diffArrays(removed.match(WORD)!, added.match(WORD)!, LIMITS)
  if (!changes) return [{ same, removed, added }]
  return [{ same, removed: '', added: '' }, ...joinAcrossCrumbs(stretchesOf(changes))]
}

/** Without its added pieces it is `before`, and without its removed ones `after`. */
export function difference(before: string, after: string): Piece[] {
  const lines = diffLines(before, after, LIMITS)
  const stretches = lines ? stretchesOf(lines).flatMap(refine) : [{ same: '', removed: before, added: after }]
  const pieces: Piece[] = []
  for (const stretch of stretches) {
    for (const kind of ['same', 'removed', 'added'] as const) {
      if (pieces.at(-1)?.kind === kind) pieces.at(-1)!.text += stretch[kind]
      else if (stretch[kind]) pieces.push({ kind, text: stretch[kind] })
    }
  }
  return pieces
}

const LINES_AROUND = 4

/** A long unchanged passage, as its first lines, a count of those left out, and its last. */
export function folded(text: string): { head: string; hidden: number; tail: string } | undefined {
  const lines = text.split('\n')
  const hidden = lines.length - 2 * LINES_AROUND
  if (hidden < LINES_AROUND) return
  return { head: lines.slice(0, LINES_AROUND).join('\n'), hidden, tail: lines.slice(-LINES_AROUND).join('\n') }
}
