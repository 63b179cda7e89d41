import { texts } from '@/language'

export const calendarWords = texts({
  addCalendar: ['Add a calendar', '添加日历'],
  addYear: ['Add a year', '添加年份'],
  china: ['Mainland China', '中国法定节假日'],
})

export function calendarTitle(name: string): string {
  return name === 'china' ? calendarWords.china : name
}
