import { language, texts } from '@/language'
import { describeFailure } from '@/language/server/failure'
import { parseJson } from './json'
import type { Problem, Schemas } from './types'

const t = texts({
  unreachable: ['The server cannot be reached. Check the network and try again.', '连不上服务器，请检查网络后重试。'],
  required: ['This must be filled in.', '这一项必须填写。'],
  tooLarge: ['That is larger than the proxy in front of the server allows.', '内容超过了服务器前端代理允许的大小。'],
  unexpected: (status: number) => [
    `The server did not answer properly (${status}).`,
    `服务器没有正常应答（${status}）。`,
  ],
})

export class ApiError extends Error {
  /** `status` is 0 when no answer came. */
  constructor(
    readonly status: number,
    readonly code = 'no_answer',
    detail = '',
    readonly problems: Problem[] = [],
  ) {
    super(detail)
  }

  /** A proxy's refusals are pages, not problem documents. */
  static of(status: number, contentType: string | null, body: string): ApiError {
    if (contentType !== 'application/problem+json') return new ApiError(status)
    const { code, detail, problems } = parseJson(body) as Schemas['ProblemDocument']
    return new ApiError(status, code, detail, problems)
  }
}

function sentence(text: string): string {
  const said = describeFailure(text)
  return /^$|[.?!。？！]$/.test(said)
    ? said
    : said + (language.value === 'zh' && /\p{Script=Han}/u.test(said) ? '。' : '.')
}

export function describeProblem({ field, code, message, remedy }: Problem): string {
  // The server names an input by its key, where the form shows its label.
  if (code === 'missing' && field.startsWith('input.')) return t.required
  return `${sentence(message)} ${sentence(remedy)}`.replace('。 ', '。').trim()
}

/** Any failure, in the user's language. */
export function describeError(error: unknown): string {
  if (!(error instanceof ApiError)) return String(error)
  if (error.problems.length) return error.problems.slice(0, 3).map(describeProblem).join(' ')
  if (error.message) return sentence(error.message)
  return error.status === 0 ? t.unreachable : error.status === 413 ? t.tooLarge : t.unexpected(error.status)
}
