// What the file and MQTT triggers hand to a run, and how they are put in words.

import type { Schemas, TaskDocument } from '@/api/types'
import { say, texts, type Pair } from '@/language'
import { entriesOf } from './entries'

type Trigger = Schemas['Trigger']
type Values = Record<string, unknown>

export const FILE_KINDS = ['folder', 's3', 'ssh']

interface Event {
  title: Pair
  fields: Record<string, Pair>
}

/** By their key in a run's input. */
const EVENTS: Record<string, Event> = {
  file: {
    title: ['The new file', '新到的文件'],
    fields: {
      path: ['Path', '路径'],
      name: ['Name', '文件名'],
      size: ['Size in bytes', '字节数'],
      modified_at: ['Last changed', '修改时间'],
    },
  },
  message: { title: ['The message', '收到的消息'], fields: { topic: ['Topic', '主题'], payload: ['Content', '内容'] } },
}

const t = texts({
  file: (place: string) => [`When a file arrives in ${place}`, `${place} 有新文件时`],
  anyFile: ['When a file arrives', '有新文件时'],
  message: (topic: string) => [`On a message to ${topic}`, `收到 ${topic} 消息时`],
})

function eventOf({ file, mqtt }: Trigger): [string, Values][] {
  if (file) {
    const name = String(file.pattern || 'example.csv')
      .replace(/[;；].*/, '')
      .replaceAll('*', 'example')
    const path = [String(file.folder ?? '').replace(/\/$/, ''), name].filter(Boolean).join('/')
    return [['file', { path, name, size: 1024, modified_at: '2027-01-04T08:30:00+08:00' }]]
  }
  return mqtt ? [['message', { topic: String(mqtt.topic ?? '').replace(/[+#]/g, '1'), payload: '' }]] : []
}

/** An example of each event that can start the task, until a real one has. */
export function exampleEvents({ triggers }: TaskDocument): Values {
  return Object.fromEntries(entriesOf(triggers).flatMap(eventOf))
}

/** The names along a path into the input, if it begins with one of the task's events. */
export function eventNames(document: TaskDocument, key: string, field?: string): string[] | undefined {
  const event = Object.hasOwn(exampleEvents(document), key) ? EVENTS[key] : undefined
  return event && [say(event.title), ...(field ? [say(event.fields[field] ?? [field, field])] : [])]
}

/** The declared inputs, and the events, which a run or a test by hand has to be given as well. */
export function askedInputs(document: TaskDocument): Record<string, Schemas['Input']> {
  const asked = (key: string): [string, Schemas['Input']] => [
    key,
    { type: 'object', label: eventNames(document, key)?.[0], required: false },
  ]
  return { ...Object.fromEntries(Object.keys(exampleEvents(document)).map(asked)), ...document.inputs }
}

export function describeWatch({ file, mqtt }: Trigger): string | undefined {
  if (!file) return mqtt ? t.message(mqtt.topic || 'MQTT') : undefined
  const path = [String(file.folder ?? '').replace(/\/$/, ''), file.pattern].filter(Boolean).join('/')
  const place = [file.connection, path].filter(Boolean).join(': ')
  return place ? t.file(place) : t.anyFile
}
