import { expect, test } from 'vitest'
import { describeDetail } from './details'

const said = (action: string, detail: string) => describeDetail({ action, detail })

test('the server’s words are put plainly, and names are left alone', () => {
  expect(said('user.update', 'admin, admin, disabled, password reset')).toBe(
    'admin · Administrator · Disabled · Password reset',
  )
  expect(said('member.update', 'viewer, viewer → editor')).toBe('viewer · Viewer → Editor')
  expect(said('task.create', 'daily, admin')).toBe('daily, admin')
})

test('settings are listed in words, without the empty ones', () => {
  const settings = '{"timezone":"UTC","outbound_allow":["erp.corp","10.0.0.5"],"cors_origins":[]}'
  expect(said('settings.update', settings)).toBe('UTC · Addresses: erp.corp, 10.0.0.5')
})
