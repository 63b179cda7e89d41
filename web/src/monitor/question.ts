import { parseJson } from '@/api/json'
import { readQuestion } from '@/hosts/question'
import { describeFailure } from '@/language/server/failure'

/** It follows the skill's own question, if there is one. Its JSON has no empty line. */
const A_MODELS_CALL = /^(?:([^]*)\n\n)?(\S+) (\{(?:\n[^\n]+)*\n?\})$/

/** Why a rule or the guard asks, and the version that would run. They come before all else, each in a paragraph. */
const PREFACE = /^(?:the (?:rule “|run passed the limit of |guard's tier `).*(?:\n\n|$))*(?:this runs version .*\n\n)?/

export interface Request {
  question: string
  command?: string
  call?: { skill: string; values: unknown }
}

/** An approval's message. It ends in the call if a model wrote that, or the guard is asking. */
export function readRequest(message: string): Request {
  const [preface = ''] = PREFACE.exec(message) ?? []
  const request = readCall(message.slice(preface.length))
  const lines = [...preface.split('\n\n').map((line) => line && describeFailure(line)), request.question]
  return { ...request, question: lines.filter(Boolean).join('\n') }
}

export function hasPreface(message: string): boolean {
  return !!PREFACE.exec(message)?.[0]
}

/** With a call, a command is among its arguments. */
function readCall(message: string): Request {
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
