import { ApiError } from './error'

/** Faults that the page found by itself. Thrown from a form's `send`, each is shown at its field. */
export function refusal(...faults: { field: string; message: string }[]): ApiError {
  const problems = faults.map((fault) => ({ ...fault, code: 'invalid', remedy: '' }))
  return new ApiError(422, 'invalid', '', problems)
}
