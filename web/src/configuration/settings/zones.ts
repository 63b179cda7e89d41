/** The browser's time zones, each with its name in the user's language so that either can be searched for. */
export function zoneChoices(current: string, locale: string): { value: string; label: string }[] {
  const named = (timeZone: string) =>
    new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: 'longGeneric' })
      .formatToParts()
      .find(({ type }) => type === 'timeZoneName')?.value
  const zones = new Set([current, 'UTC', ...Intl.supportedValuesOf('timeZone')])
  return [...zones].map((value) => ({ value, label: value === 'UTC' ? value : `${value} · ${named(value)}` }))
}
