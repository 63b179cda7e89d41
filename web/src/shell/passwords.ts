import { ApiError } from '@/api/error'
import { say } from '@/language'

export function checkRepeated(password: string, repeated: string): void {
  if (password === repeated) return
  const message = say(['The two passwords differ.', '两次输入的密码不一致。'])
  throw new ApiError(422, 'invalid', message, [{ field: 'repeated', code: 'differs', message, remedy: '' }])
}
