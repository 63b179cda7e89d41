import { ApiError } from '@/api/error'

/** A fault that the page found by itself. Thrown from a form's `send`, it is shown at its field. */
export function refusal(field: string, message: string): ApiError {
  return new ApiError(422, 'invalid', message, [{ field, code: 'invalid', message, remedy: '' }])
}
