import { type FetchLike, type OAuthTokens, refreshAuthorization } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import { isAuthorization, type OAuthSettings, usesOAuth } from "../../../domain/entry.ts"
import { ConnectionLost } from "../../../domain/errors.ts"
import type { RemoteLaunch } from "../../../domain/launch.ts"
import { orAfter } from "../../../services/countdown.ts"
import type { Redact } from "../failures.ts"
import { withEntryHeaders } from "../http/headers.ts"
import { HttpClient } from "../http/http-client.ts"
import type { Grant, Tokens } from "./stored-login.ts"

/** Well under the time that another process waits for the lock. */
const REQUEST_MS = 20_000
const RENEW_EARLY_MS = 60_000

export const oauthSettings = (launch: RemoteLaunch): OAuthSettings | undefined =>
  (usesOAuth(launch) && launch.oauth) || undefined

/** For discovery and tokens. A gateway in front of the server may need the entry's headers; nobody else gets them. */
export function oauthFetch(launch: RemoteLaunch, redact: Redact): FetchLike {
  const httpClient = new HttpClient(redact, false)
  const { origin } = new URL(launch.url)
  const headers = Object.fromEntries(Object.entries(launch.headers).filter(([name]) => !isAuthorization(name)))
  return async (address, init) => {
    const url = new URL(address)
    const sent = url.origin === origin ? withEntryHeaders({ ...launch, headers }, init?.headers) : init?.headers
    const limit = new AbortController()
    const signal = init?.signal ? AbortSignal.any([init.signal, limit.signal]) : limit.signal
    const late = Effect.sync(() =>
      limit.abort(new ConnectionLost({ detail: `${redact(url.host)} did not answer in time` })),
    )
    const fetched = Effect.promise(() => httpClient.fetch(url, { ...init, headers: sent, signal }))
    return Effect.runPromise(fetched.pipe(orAfter(REQUEST_MS, Effect.andThen(late, Effect.never))))
  }
}

export const conceal = (secret: string | undefined) => (secret === undefined ? undefined : Redacted.make(secret))
export const reveal = (secret: Redacted.Redacted | undefined): string | undefined => secret && Redacted.value(secret)

export function tokensToKeep({ access_token, refresh_token, scope, expires_in }: OAuthTokens, asked?: string): Tokens {
  const kept = {
    access_token: Redacted.make(access_token),
    refresh_token: conceal(refresh_token),
    scope: scope ?? asked,
  }
  if (!expires_in || expires_in < 0) return kept
  const lifetime = expires_in * 1000
  const expiresAt = Date.now() + lifetime
  return { ...kept, expiresAt, renewAt: expiresAt - Math.min(RENEW_EARLY_MS, lifetime / 4) }
}

/** The entry may hold a newer secret for the same client. */
export const clientOf = ({ client }: Grant, { clientId, clientSecret }: OAuthSettings) => ({
  ...client,
  client_secret: (clientId === client.client_id && clientSecret) || reveal(client.client_secret),
})

export function refresh(grant: Grant, settings: OAuthSettings, token: Redacted.Redacted, fetchFn: FetchLike) {
  const { issuer, tokenEndpoint, authMethods } = grant
  const resource = (settings.resource ?? grant.resource) || undefined
  const metadata = {
    issuer,
    authorization_endpoint: issuer,
    response_types_supported: [],
    token_endpoint: tokenEndpoint,
    token_endpoint_auth_methods_supported: [...authMethods],
  }
  const options = { metadata, resource, clientInformation: clientOf(grant, settings), fetchFn }
  return refreshAuthorization(issuer, { ...options, refreshToken: Redacted.value(token) })
}
