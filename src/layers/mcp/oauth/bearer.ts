import { computeScopeUnion, extractWWWAuthenticateParams, OAuthError } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import type * as Redacted from "effect/Redacted"
import * as Struct from "effect/Struct"
import { causedBy, ConnectionLost, invalid, Unauthorized } from "../../../domain/errors.ts"
import type { FileError, InvalidInput, ServerError } from "../../../domain/errors.ts"
import { describe, explain } from "../../../domain/explain.ts"
import type { RemoteLaunch } from "../../../domain/launch.ts"
import { messageOf } from "../../../domain/message.ts"
import type { ConnectRequest } from "../../../services/ports/connector.ts"
import { Redactor } from "../../../services/secrets/redactor.ts"
import { excerpt, isServerError } from "../failures.ts"
import { waitAtMost } from "../wait.ts"
import { oauthFetch, oauthSettings, refresh, reveal, tokensToKeep } from "./authorization-server.ts"
import { type Challenge, Flow, registeredClient } from "./flow.ts"
import { withStandardResponses } from "./quirks.ts"
import { loginStore, type StoredLogin, type Tokens } from "./stored-login.ts"
import { UnsavedLogins } from "./unsaved-logins.ts"

export type Token = Redacted.Redacted

/** The access token of one connection. It never involves the user. */
export interface Bearer {
  /** Renewed first if it is about to expire. */
  current(): Promise<Token | undefined>
  /** Another token in place of one that got a 401, if one can be had. */
  replace(refused: Token | undefined, response: Response): Promise<Token | undefined>
  /** The replacement got a 401 too. */
  markRefused(refused: Token): Promise<void>
  /** Keeps what the server asked for, for the next login. */
  remember(challenge: Challenge): Promise<void>
}

/** After a failed early renewal, the old token serves this long before the next try. */
const RETRY_RENEWAL_MS = 10_000
/** A refresh token may be good for one use, so a renewal under way is given time to save its result. */
const FINISH_RENEWAL_MS = 5000

const REVOKED_GRANT = new Set(["invalid_grant", "invalid_client", "unauthorized_client"])
const isRevoked = (error: unknown): boolean => error instanceof OAuthError && REVOKED_GRANT.has(error.code)

const unreadable = (error: FileError): InvalidInput => causedBy(error, invalid(explain(error).cause))

export const makeBearer = Effect.fnUntraced(function* (
  launch: RemoteLaunch,
  { server, redact, onLog }: ConnectRequest,
) {
  const settings = oauthSettings(launch)
  if (!settings) return undefined
  const { learn } = yield* Redactor
  const store = yield* loginStore(server, launch)
  const unsaved = yield* UnsavedLogins
  const fetchFn = oauthFetch(launch, redact)
  const isMachine = settings.grant === "client_credentials"
  const namedClient = registeredClient(settings)
  // By the token that each replaces, so that parallel calls share one turn at the lock.
  const renewals = new Map<string | undefined, Promise<Token | undefined>>()
  let notBefore = 0
  yield* Effect.addFinalizer(() =>
    Effect.promise(() => waitAtMost(FINISH_RENEWAL_MS, Promise.allSettled(renewals.values()))),
  )

  function tokensOf({ tokens, grant }: StoredLogin): Tokens | undefined {
    // A server may quote a token after the vault has let go of it.
    if (tokens) learn([tokens.access_token, tokens.refresh_token].flatMap((token) => reveal(token) ?? []))
    return namedClient && namedClient !== grant?.client.client_id ? undefined : tokens
  }

  function failure(error: unknown): ServerError {
    if (isServerError(error)) return error
    const detail = excerpt(`no token was issued: ${messageOf(error)}`, redact)
    const isRefusal =
      error instanceof OAuthError && !/^(?:server_error|temporarily_unavailable|too_many)/.test(error.code)
    if (isRefusal) return causedBy(error, new Unauthorized({ server, canLogIn: !isMachine, detail }))
    return causedBy(error, new ConnectionLost({ detail }))
  }

  const obtain = async (previous: StoredLogin, challenge: Challenge): Promise<StoredLogin | undefined> => {
    if (isMachine) return new Flow({ serverUrl: launch.url, settings, previous, challenge, fetchFn }).advance()
    const tokens = tokensOf(previous)
    if (!tokens?.refresh_token || !previous.grant) return undefined
    try {
      const issued = await refresh(previous.grant, settings, tokens.refresh_token, withStandardResponses(fetchFn))
      return { ...previous, tokens: tokensToKeep(issued, tokens.scope) }
    } catch (error) {
      // Tokens are deleted only when the authorization server says that the grant is no longer valid.
      if (!isRevoked(error)) throw error
      return Struct.omit(previous, ["tokens"])
    }
  }

  const renewOnce = Effect.fnUntraced(function* (stale: Token | undefined, challenge: Challenge) {
    const previous = yield* unsaved.read(store)
    const stored = tokensOf(previous)?.access_token
    if (stored && !Equal.equals(stored, stale)) return stored
    const next = yield* Effect.tryPromise({ try: () => obtain(previous, challenge), catch: failure })
    if (next) yield* unsaved.keep(server, store, previous, next)
    return next && tokensOf(next)?.access_token
  })

  function renew(stale: Token | undefined, challenge: Challenge): Promise<Token | undefined> {
    const key = reveal(stale)
    const locked = Effect.catchTag(store.exclusively(renewOnce(stale, challenge)), "FileError", unreadable)
    const renewal = renewals.get(key) ?? Effect.runPromise(locked).finally(() => renewals.delete(key))
    renewals.set(key, renewal)
    return renewal
  }

  const canRenew = (tokens: Tokens | undefined): boolean => isMachine || tokens?.refresh_token !== undefined
  const log = (error: unknown): void => onLog(`[switchboard] Login: ${describe(failure(error))}`)
  const note = (change: (login: StoredLogin) => StoredLogin): Promise<void> =>
    Effect.runPromise(Effect.mapError(store.update(change), unreadable)).catch(log)
  const storedTokens = Effect.map(unsaved.read(store), tokensOf)
  // Some servers also answer a stranger, so a user who is logged in must not be sent as one when the vault is unreadable.
  const tokensToSend = Effect.catch(storedTokens, (error) =>
    Effect.flatMap(store.hadTokens, (had) => (had ? unreadable(error) : Effect.undefined)),
  )

  return {
    async current() {
      const tokens = await Effect.runPromise(tokensToSend)
      if (!tokens?.renewAt || Date.now() < Math.max(tokens.renewAt, notBefore) || !canRenew(tokens)) {
        return tokens?.access_token
      }
      return renew(tokens.access_token, { scope: tokens.scope }).catch((error: unknown) => {
        log(error)
        notBefore = Date.now() + RETRY_RENEWAL_MS
        return tokens.access_token
      })
    },
    async replace(refused, response) {
      const tokens = await Effect.runPromise(Effect.mapError(storedTokens, unreadable))
      if (tokens && !Equal.equals(tokens.access_token, refused)) return tokens.access_token
      const expired = Date.now() >= (tokens?.expiresAt ?? Infinity)
      if (!canRenew(tokens) || (tokens?.refused && !expired)) return undefined
      return renew(refused, extractWWWAuthenticateParams(response))
    },
    markRefused: (refused) =>
      note((login) =>
        login.tokens && Equal.equals(login.tokens.access_token, refused) && !login.tokens.refused
          ? { ...login, tokens: { ...login.tokens, refused: true } }
          : login,
      ),
    remember: ({ scope, resourceMetadataUrl }) =>
      note((login) => {
        const wantedScope = computeScopeUnion(login.wantedScope, scope)
        const metadataUrl = resourceMetadataUrl?.href ?? login.metadataUrl
        const isKnown = wantedScope === login.wantedScope && metadataUrl === login.metadataUrl
        return isKnown ? login : { ...login, wantedScope, metadataUrl }
      }),
  } satisfies Bearer
})
