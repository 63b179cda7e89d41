// A real OpenSSH server with keys of its own, started for each caller as inetd would.

import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir, userInfo } from 'node:os'
import { join } from 'node:path'

const SERVE = 'exec /usr/sbin/sshd -i -f "$PWD/sshd_config" -E "$PWD/log"'
/** As root it needs /run/sshd and records logins, so it gets a mount namespace of its own. */
const MOUNTS = 'mount -t tmpfs none /run; mkdir -m 755 /run/sshd; mount -t tmpfs none /var/log'
const AS_ROOT = ['unshare', '--mount', 'sh', '-ec', `${MOUNTS}; ${SERVE}`]

export async function startSshd(passphrase) {
  const cwd = mkdtempSync(join(tmpdir(), 'lingshu-sshd-'))
  const keygen = (...options) => execFileSync('ssh-keygen', options, { cwd, encoding: 'utf8' })
  keygen('-f', 'host', '-t', 'ed25519', '-N', '')
  keygen('-f', 'user', '-t', 'ed25519', '-a', '1', '-N', passphrase)
  const settings = [`HostKey ${cwd}/host`, `AuthorizedKeysFile ${cwd}/user.pub`, 'StrictModes no']
  writeFileSync(join(cwd, 'sshd_config'), [...settings, `SetEnv HOME=${cwd} HISTFILE= LANG=C.UTF-8`].join('\n'))

  const [program, ...options] = userInfo().uid ? ['sh', '-c', SERVE] : AS_ROOT
  const children = []
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    children.push(spawn(program, options, { cwd, stdio: [socket, socket, 'ignore'] }))
    socket.destroy()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    port: server.address().port,
    username: userInfo().username,
    key: readFileSync(join(cwd, 'user'), 'utf8'),
    fingerprint: keygen('-lf', 'host.pub').split(' ')[1],
    stop() {
      server.close()
      children.forEach((child) => child.kill())
      rmSync(cwd, { recursive: true, maxRetries: 3 })
    },
  }
}
