// JSON as text with chips. A chip between quotes is part of that text; one outside them keeps its value's type.

import { isRecord, parseJson, writeJson } from '@/api/json'
import { readTemplate, tidy, writeTemplate, type Part } from '@/steps/values/template'
import { readUnfinished, unfinished } from './unfinished'

// Characters that Unicode sets aside for a program's own use stand in for chips while JSON is read and written.
const [IN_TEXT, ALONE] = ['\uFDD0', '\uFDD1']
const STAND_IN = new RegExp(`${IN_TEXT}(\\d+)${IN_TEXT}|"?${ALONE}(\\d+)${ALONE}"?`)

function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value)
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change))
  if (!isRecord(value)) return value
  if (Object.keys(value).some((key) => STAND_IN.test(key))) throw new SyntaxError('a key cannot be picked')
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, change)]))
}

function standIn(mark: string, chip: Part, chips: Part[]): string {
  return mark + (chips.push(chip) - 1) + mark
}

function restore(text: string, chips: Part[]): Part[] {
  return tidy(text.split(STAND_IN).map((piece, at) => (at % 3 ? (chips[Number(piece)] ?? '') : piece)))
}

/** Where `hasChips` is false, texts are not templates. */
export function jsonToParts(value: unknown, hasChips = true): Part[] {
  const typed = readUnfinished('json', value)
  if (value === undefined || typed !== undefined) return readTemplate(typed ?? '')
  if (!hasChips) return [writeJson(value, 2)]
  const chips: Part[] = []
  const hide = (text: string) =>
    readTemplate(text)
      .map((part) => (typeof part === 'string' ? part : standIn(part.tag === text ? ALONE : IN_TEXT, part, chips)))
      .join('')
  return restore(writeJson(mapTexts(value, hide), 2), chips)
}

export function partsToJson(parts: Part[], hasChips = true): unknown {
  const chips: Part[] = []
  let text = ''
  for (const part of parts) {
    const isInText = () => text.replace(/\\.|[^"]/g, '').length % 2 === 1
    text +=
      typeof part === 'string' ? part : isInText() ? standIn(IN_TEXT, part, chips) : `"${standIn(ALONE, part, chips)}"`
  }
  if (!text.trim()) return undefined
  try {
    const value = parseJson(text)
    return hasChips ? mapTexts(value, (each) => writeTemplate(restore(each, chips), !each.includes(ALONE))) : value
  } catch {
    return unfinished('json', writeTemplate(parts))
  }
}
