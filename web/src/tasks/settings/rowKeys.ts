/** Keys for rows that have no id, so that removing one does not hand what it holds to the next. */
export function useRowKeys() {
  const keys: symbol[] = []
  return {
    keyAt: (index: number) => (keys[index] ??= Symbol()),
    drop: (index: number) => void keys.splice(index, 1),
  }
}
