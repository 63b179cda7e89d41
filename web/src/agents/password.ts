import { ref } from 'vue'
import { ApiError } from '@/api/error'

/** For a form's `fieldOf`. */
export const PASSWORD_REFUSALS = { password_needed: 'password', bad_login: 'password' }

/** Only the server can tell whether a change touches a safety rule, so `password` is unset until it asks for one. */
export function usePassword() {
  const password = ref<string>()

  async function withPassword<T>(send: (body: { password?: string }) => Promise<T>): Promise<T> {
    try {
      return await send({ password: password.value || undefined })
    } catch (error) {
      if (error instanceof ApiError && error.code === 'password_needed') password.value ??= ''
      throw error
    }
  }
  return { password, withPassword }
}
