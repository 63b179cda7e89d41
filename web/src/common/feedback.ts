import { useDialog, useMessage } from 'naive-ui'
import { describeError } from '@/api/error'
import { needsRelease } from '@/api/release'
import { words } from '@/language/words'

export function useFeedback() {
  const [message, dialog] = [useMessage(), useDialog()]
  return {
    success: (text: string) => void message.success(text),

    warn: (text: string) => void message.warning(text, { duration: 20_000, closable: true }),

    /** Does a button's work, says how it went, and tells whether it succeeded. */
    async attempt(work: () => Promise<unknown>, success?: string): Promise<boolean> {
      try {
        await work()
        if (success) message.success(success)
        return true
      } catch (error) {
        // The frame explains that one.
        if (!needsRelease(error))
          message.error(describeError(error), { duration: 8000, closable: true, keepAliveOnHover: true })
        return false
      }
    },

    /** Asks before something that cannot be undone. `action` names it on the button. */
    confirm: (title: string, content: string, action: string) =>
      new Promise<boolean>((resolve) =>
        dialog.warning({
          title,
          content,
          contentStyle: { whiteSpace: 'pre-line', overflowWrap: 'anywhere' },
          positiveText: action,
          negativeText: words.cancel,
          positiveButtonProps: { type: 'error', size: 'medium' },
          negativeButtonProps: { size: 'medium' },
          onPositiveClick: () => resolve(true),
          onAfterLeave: () => resolve(false),
        }),
      ),
  }
}
