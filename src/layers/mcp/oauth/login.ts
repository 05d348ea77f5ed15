import {
  extractWWWAuthenticateParams,
  type FetchLike,
  validateAuthorizationResponseIssuer,
} from "@modelcontextprotocol/client"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { causedBy, LoginFailed } from "../../../domain/errors.ts"
import { explain } from "../../../domain/explain.ts"
import type { RemoteLaunch } from "../../../domain/launch.ts"
import { type Localized, say } from "../../../domain/localized.ts"
import { messageOf } from "../../../domain/message.ts"
import { loginReason } from "../../../domain/reasons/login.ts"
import type { PendingLogin } from "../../../services/ports/logins.ts"
import { Redactor } from "../../../services/secrets/redactor.ts"
import { excerpt, isServerError, type Redact } from "../failures.ts"
import { oauthFetch, oauthSettings } from "./authorization-server.ts"
import { openCallback } from "./callback.ts"
import { type Challenge, Flow } from "./flow.ts"
import { loginStore } from "./stored-login.ts"

function reasonOf(error: unknown, redact: Redact): Localized {
  if (isServerError(error)) return explain(error).cause
  const detail = excerpt(messageOf(error), redact)
  if (/does not support dynamic client registration|Registration.*HTTP 40[45]/i.test(detail))
    return loginReason("noRegistration")
  return say(detail, detail)
}

/** What the server answers to a request with no token: where its metadata is, and which scope it wants. */
async function challengeOf({ url, type }: RemoteLaunch, fetchFn: FetchLike): Promise<Challenge> {
  const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" }
  const ping = { method: "POST", body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }) }
  for (const init of type === "sse" ? [{}] : type === "http" ? [ping] : [ping, {}]) {
    const response = await fetchFn(url, { ...init, headers })
    await response.body?.cancel()
    if (response.status === 401) return extractWWWAuthenticateParams(response)
  }
  return {}
}

export const beginLogin = Effect.fnUntraced(function* (server: string, launch: RemoteLaunch) {
  const failed = (reason: Localized): LoginFailed => new LoginFailed({ server, reason })
  const settings = oauthSettings(launch)
  if (!settings) return yield* failed(loginReason("oauthOff"))
  const { redact, learn } = yield* Redactor
  const store = yield* loginStore(server, launch)
  const previous = yield* store.read
  const fetchFn = oauthFetch(launch, redact)
  const attempt = <A>(work: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, LoginFailed> =>
    Effect.tryPromise({ try: work, catch: (error) => causedBy(error, failed(reasonOf(error, redact))) })

  const challenge = yield* attempt((signal) => challengeOf(launch, (url, init) => fetchFn(url, { ...init, signal })))
  const options = { serverUrl: launch.url, settings, previous, challenge, fetchFn }

  const advance = Effect.fnUntraced(function* (flow: Flow, callback?: Parameters<Flow["advance"]>[0]) {
    const login = yield* attempt(() => flow.advance(callback))
    if (!login) return
    yield* store
      .exclusively(store.update(() => login))
      .pipe(Effect.mapError((error) => causedBy(error, failed(explain(error).cause))))
  })

  if (settings.grant === "client_credentials") {
    yield* advance(new Flow(options))
    return { url: undefined, paste: () => Effect.void, done: Effect.void } satisfies PendingLogin
  }

  const callback = yield* Effect.mapError(openCallback(settings.redirectUri), failed)
  const flow = new Flow({ ...options, redirectUrl: callback.redirectUrl })
  yield* advance(flow)
  const url = flow.authorizationUrl
  if (!url || !/^https?:$/.test(url.protocol)) return yield* failed(loginReason("badSignInPage"))

  const outcome = yield* Deferred.make<void, LoginFailed>()
  const oneAtATime = yield* Semaphore.make(1)

  const redeem = Effect.fnUntraced(function* (answer: URLSearchParams) {
    const iss = answer.get("iss") ?? undefined
    const metadata = flow.discovery?.authorizationServerMetadata
    // Checked first, so that an error text from another issuer is not shown either (RFC 9207).
    yield* attempt(async () =>
      validateAuthorizationResponseIssuer({
        iss,
        expectedIssuer: metadata?.issuer,
        issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
      }),
    )
    const authorizationCode = answer.get("code")
    if (!authorizationCode) {
      return yield* failed(
        reasonOf([answer.get("error"), answer.get("error_description")].filter(Boolean).join(": "), redact),
      )
    }
    learn([authorizationCode])
    yield* advance(flow, { authorizationCode, iss })
  })

  /** A pasted address may be cut short or mistyped, so only the server's own refusal in it ends the login. */
  const finish = Effect.fnUntraced(function* (visited: URL | null, pasted: boolean) {
    const answer = visited?.searchParams
    if (answer?.get("state") !== flow.state || !(answer.get("code") || answer.get("error"))) {
      return yield* failed(loginReason("wrongRedirect"))
    }
    if (yield* Deferred.isDone(outcome)) return yield* Deferred.await(outcome)
    yield* Effect.tapError(redeem(answer), (error) =>
      pasted && answer.has("code") ? Effect.void : Deferred.fail(outcome, error),
    )
    yield* Deferred.succeed(outcome, undefined)
  }, oneAtATime.withPermits(1))

  yield* callback.handle((visited) => finish(visited, false))
  return {
    url: url.href,
    paste: (text) => finish(URL.parse(text.trim().replace(/^["'<]|["'>]$/g, ""), callback.redirectUrl), true),
    done: Deferred.await(outcome),
  } satisfies PendingLogin
})
