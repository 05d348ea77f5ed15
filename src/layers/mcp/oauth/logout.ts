import { assertSecureTokenEndpoint, type FetchLike, selectClientAuthMethod } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import type { RemoteLaunch } from "../../../domain/launch.ts"
import type { Logout } from "../../../services/ports/logins.ts"
import { Redactor } from "../../../services/secrets/redactor.ts"
import { oauthFetch, clientOf, reveal } from "./authorization-server.ts"
import { type Grant, loginStore, type Tokens } from "./stored-login.ts"

const REVOKE_MS = 5000

/** RFC 7009, which the SDK leaves out. */
async function revoke(grant: Grant, tokens: Tokens, launch: RemoteLaunch, fetchFn: FetchLike): Promise<boolean> {
  if (!grant.revocationEndpoint) return false
  const endpoint = assertSecureTokenEndpoint(grant.revocationEndpoint)
  const client = clientOf(grant, launch.oauth || {})
  const { client_id, client_secret = "" } = client
  const method = selectClientAuthMethod(client, [...grant.authMethods])
  const basic = method === "client_secret_basic"
  const headers = {
    "content-type": "application/x-www-form-urlencoded",
    ...(basic && { authorization: `Basic ${btoa(`${client_id}:${client_secret}`)}` }),
  }
  const identity = { ...(!basic && { client_id }), ...(method === "client_secret_post" && { client_secret }) }
  const kinds = (["refresh_token", "access_token"] as const).filter((kind) => tokens[kind])
  const confirmed = await Promise.all(
    kinds.map(async (kind) => {
      const body = new URLSearchParams({ ...identity, token: reveal(tokens[kind]) ?? "", token_type_hint: kind })
      return (await fetchFn(endpoint, { method: "POST", headers, body, signal: AbortSignal.timeout(REVOKE_MS) })).ok
    }),
  )
  // A server need not revoke access tokens, and should void them with their refresh token.
  return confirmed[0] === true
}

export const logout = Effect.fnUntraced(function* (server: string, launch: RemoteLaunch) {
  const store = yield* loginStore(server, launch)
  const fetchFn = oauthFetch(launch, (yield* Redactor).redact)
  // Under the lock, so that a refresh under way cannot bring the login back.
  const { grant, tokens } = yield* store.exclusively(
    Effect.tap(store.read, (login) => (Object.keys(login).length > 0 ? store.update(() => ({})) : Effect.void)),
  )
  if (!grant || !tokens) return { hadLogin: false, revoked: false } satisfies Logout
  const revoked = yield* Effect.promise(() => revoke(grant, tokens, launch, fetchFn).catch(() => false))
  return { hadLogin: true, revoked } satisfies Logout
})
