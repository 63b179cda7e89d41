import { useEventListener } from '@vueuse/core'

/** `Ctrl+Shift+z`, with the Mac's command key as `Ctrl`. */
function chordOf({ ctrlKey, metaKey, shiftKey, altKey, key = '' }: KeyboardEvent): string {
  const held = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift']
  return [...held, key.length === 1 ? key.toLowerCase() : key].filter(Boolean).join('+')
}

/** Keys for the whole page, except in a dialog or with the focus inside `except`. */
export function useShortcuts(actions: Record<string, () => unknown>, except?: string) {
  useEventListener('keydown', (event) => {
    const [action, target] = [actions[chordOf(event)], event.target as Element]
    const isOnPage = target === document.body || target.closest('main')
    if (!action || !isOnPage || target.closest('[role=dialog]') || (except && target.closest(except))) return
    event.preventDefault()
    action()
  })
}
