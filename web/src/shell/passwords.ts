import { refusal } from '@/api/refusal'
import { say } from '@/language'

export function checkRepeated(password: string, repeated: string): void {
  if (password !== repeated)
    throw refusal({ field: 'repeated', message: say(['The two passwords differ.', '两次输入的密码不一致。']) })
}
