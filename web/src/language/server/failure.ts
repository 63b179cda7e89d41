import { useSkills } from '@/common/skills'
import { translate } from '.'

const STEP = /(?<=^|, but )step `([^`]+)`(: )?/
const RULED_CALL = /(?<=” (?:denies|asks before|warns of) `)\w+\.[\w.-]+(?=`)/

/**
 * An error as a sentence. The server counts and quotes as programmers do, and names a failed step by its id, which
 * is left out unless `nameOf` can say what people call it. A skill that a rule names is given its title.
 */
export function describeFailure(error: string, nameOf?: (step: string) => string): string {
  const name = (whole: string, id: string, colon = '') =>
    nameOf ? `step \`${nameOf(id)}\`${colon}` : colon ? '' : whole
  return translate(error.replace(STEP, name).replace(RULED_CALL, (skill) => useSkills().titleOf(skill)))
    .replace(/(?<=(?:^|`: )item )\d+(?=: )/g, (index) => String(Number(index) + 1))
    .replace(/`([^`]*)`/g, '“$1”')
    .replace(/^[a-z](?=[a-z-]* )/, (first) => first.toUpperCase())
}

/** Short enough for a list. */
export function excerpt(error: string, nameOf?: (step: string) => string): string {
  const said = describeFailure(error, nameOf)
  return said.length > 300 ? `${said.slice(0, 300)}…` : said
}
