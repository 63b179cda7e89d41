// The real binary behind a real nginx, under a sub-path, at a plain-HTTP address that is not localhost.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect } from '@playwright/test'

export const HOST = 'lingshu.test'
const BINARY = join(process.env.CARGO_TARGET_DIR ?? '../target', 'debug/lingshu')

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}

function nginxConfiguration(folder, port, upstream) {
  // As root, nginx hands each of these folders to `nobody`.
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (use) => `${use}_temp_path ${folder}/${use};`,
  )
  return `
    daemon off; master_process off; pid ${folder}/nginx.pid; events {}
    http {
      access_log off; ${temporary.join(' ')}
      server {
        listen 127.0.0.1:${port};
        location /lingshu/ { proxy_pass ${upstream}/; client_max_body_size 0; }
      }
    }`
}

/** With no `password` the server has no user yet, and `log()` holds its set-up link. */
export async function startServers(password) {
  const folder = mkdtempSync(join(tmpdir(), 'lingshu-'))
  const [port, proxyPort] = [await freePort(), await freePort()]
  const direct = `http://127.0.0.1:${port}`
  writeFileSync(join(folder, 'nginx.conf'), nginxConfiguration(folder, proxyPort, direct))

  const env = { PATH: `${process.env.PATH}:/usr/sbin`, LINGSHU_ADMIN_PASSWORD: password }
  const children = [
    spawn(BINARY, ['serve', '--listen', `127.0.0.1:${port}`, '--data', join(folder, 'data')], { env }),
    spawn('nginx', ['-e', join(folder, 'nginx.log'), '-c', join(folder, 'nginx.conf')], { env }),
  ]
  let log = ''
  children.forEach((child) => child.stderr.on('data', (text) => (log += text)))
  const health = () => fetch(`http://127.0.0.1:${proxyPort}/lingshu/health`).then(({ status }) => status, String)
  await expect.poll(health, { timeout: 60_000 }).toBe(200)

  return {
    direct,
    url: `http://${HOST}:${proxyPort}/lingshu/`,
    log: () => log,
    async stop() {
      await Promise.all(children.map((child) => child.kill('SIGKILL') && once(child, 'exit')))
      rmSync(folder, { recursive: true })
    },
  }
}
