import type { Status } from '@/api/types'
import type { Tone } from './theme'

export const STATUS_TONES: Record<Status, Tone> = {
  queued: 'idle',
  running: 'accent',
  waiting: 'warn',
  succeeded: 'good',
  failed: 'bad',
  timed_out: 'bad',
  cancelled: 'idle',
  interrupted: 'bad',
  skipped: 'idle',
}

export function isLive(status: Status): boolean {
  return status === 'queued' || status === 'running' || status === 'waiting'
}
