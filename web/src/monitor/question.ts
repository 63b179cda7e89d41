import { parseJson } from '@/api/json'
import { readQuestion } from '@/hosts/question'
import { describeFailure } from '@/language/server/failure'

/** It follows the skill's own question, if there is one. Its JSON has no empty line. */
const A_MODELS_CALL = /^(?:([^]*)\n\n)?(\S+) (\{(?:\n[^\n]+)*\n?\})$/

export interface Request {
  question: string
  command?: string
  call?: { skill: string; values: unknown }
}

/** An approval's message, which ends in the call if a model wrote that. A command is then among its arguments. */
export function readRequest(message: string): Request {
  const [, own = '', skill, json] = A_MODELS_CALL.exec(message) ?? []
  if (!skill || !json) return readQuestion(message)
  const { question } = readQuestion(own)
  try {
    // One of many lines holds what the model wrote, which must not be reworded.
    return {
      question: question.includes('\n') ? question : describeFailure(question),
      call: { skill, values: parseJson(json) },
    }
  } catch {
    return readQuestion(message)
  }
}
