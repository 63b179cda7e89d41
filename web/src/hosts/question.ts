import { describeFailure } from '@/language/server/failure'

const ABOUT_A_COMMAND = /^(Run this on `.*)\n\n([^]*)$/

/** An approval's message. A person's own words and a command stay as they are. */
export function readQuestion(message: string): { question: string; command?: string } {
  const [, question, command] = ABOUT_A_COMMAND.exec(message) ?? []
  return question ? { question: describeFailure(question), command } : { question: message }
}
