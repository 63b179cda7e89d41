import type { Schemas } from '@/api/types'
import { texts, type Pair } from '@/language'

export const signInWords = texts({
  code: ['One-time code', '动态验证码'],
  codeHelp: ['From your authenticator app, or one of your recovery codes.', '填写验证器应用里的数字，或一个恢复码。'],
  totp: ['Two-step login', '两步验证'],
  newPassword: ['New password', '新密码'],
  logIn: ['Log in', '登录'],
})

export const viaNames = texts({
  local: ['Local', '本地账号'],
  ldap: ['LDAP directory', 'LDAP 目录'],
  oidc: ['Single sign-on (OIDC)', '单点登录（OIDC）'],
} satisfies Record<Schemas['Via'], Pair>)
