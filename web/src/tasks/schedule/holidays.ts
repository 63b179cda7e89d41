import { say } from '@/language'

const BUILT_IN = new Map([
  ['元旦', 'New Year'],
  ['春节', 'Spring Festival'],
  ['清明节', 'Qingming'],
  ['劳动节', 'Labour Day'],
  ['端午节', 'Dragon Boat Festival'],
  ['中秋节', 'Mid-Autumn Festival'],
  ['国庆节', 'National Day'],
])

/** A holiday that an administrator has added keeps the name that they gave it. */
export function holidayName(name: string): string {
  const english = name.split('、').map((part) => BUILT_IN.get(part) ?? part)
  return say([english.join(', '), name])
}
