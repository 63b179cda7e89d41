// A real OpenID Connect provider, for the product's tests and the browser's: node oidc.mjs REDIRECT_URL
// It prints its issuer. `PUT /people` sets their claims, and `PUT /setup` starts it afresh with a new signing key.

import { generateKeyPairSync, randomUUID } from 'node:crypto'
import { createServer } from 'node:http'
import { json, text } from 'node:stream/consumers'

const { default: Provider } = await import(`${process.env.LINGSHU_TEST_OIDC}/node_modules/oidc-provider/lib/index.js`)

const FORM = '<!doctype html><form method="post"><input name="who" aria-label="Who"><button>Continue</button></form>'
const server = createServer()
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
const issuer = `http://127.0.0.1:${server.address().port}`
let people = {}
let provider, forgedKeys

const newKey = (kind, kid) => {
  const { privateKey, publicKey } = generateKeyPairSync(kind, { modulusLength: 2048, namedCurve: 'P-256' })
  return [privateKey, publicKey].map((key) => ({ ...key.export({ format: 'jwk' }), kid }))
}

/** Claims are in the ID token, or else only at the userinfo endpoint. With `forged`, it publishes a wrong key. */
function setUp({ inIdToken = false, key = 'rsa', forged = false, auth = 'client_secret_basic' }) {
  const kid = randomUUID()
  forgedKeys = forged && { keys: [newKey(key, kid)[1]] }
  provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'lingshu',
        client_secret: 'a secret: 100% +/=',
        redirect_uris: [process.argv[2]],
        token_endpoint_auth_method: auth,
        id_token_signed_response_alg: key === 'rsa' ? 'RS256' : 'ES256',
      },
    ],
    clientAuthMethods: [auth],
    jwks: { keys: [newKey(key, kid)[0]] },
    cookies: { keys: ['test'], long: { sameSite: 'lax' } },
    pkce: { required: () => true },
    claims: { openid: ['sub'], email: ['email'], profile: ['name', 'preferred_username', 'groups', 'realm_access'] },
    features: { devInteractions: { enabled: false }, userinfo: { enabled: !inIdToken } },
    findAccount: (_, sub) => people[sub] && { accountId: sub, claims: () => ({ sub, ...people[sub] }) },
  })
}

async function interact(request, response) {
  if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(FORM)
  const accountId = new URLSearchParams(await text(request)).get('who')
  if (!people[accountId]) return provider.interactionFinished(request, response, { error: 'access_denied' })
  const grant = new provider.Grant({ accountId, clientId: 'lingshu' })
  grant.addOIDCScope('openid profile email')
  const consent = { grantId: await grant.save() }
  return provider.interactionFinished(request, response, { login: { accountId }, consent })
}

setUp({})
server.on('request', async (request, response) => {
  if (request.url.startsWith('/interaction/')) return interact(request, response)
  if (request.url === '/jwks' && forgedKeys) return response.end(JSON.stringify(forgedKeys))
  if (request.method !== 'PUT') return provider.callback()(request, response)
  if (request.url === '/people') people = await json(request)
  else setUp(await json(request))
  response.end()
})
process.stdout.write(`issuer ${issuer}\n`)
