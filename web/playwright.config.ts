import { execFileSync } from 'node:child_process'
import { defineConfig } from '@playwright/test'
import { HOST } from './e2e/support/servers'

const chromium = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim()

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    actionTimeout: 30_000,
    locale: 'en-GB',
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: chromium,
      // No other name resolves, so a stray request is seen but never sent.
      args: [
        `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
        '--no-proxy-server',
        '--disable-quic',
        '--disable-gpu',
      ],
    },
  },
})
