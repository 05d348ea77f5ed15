import { extractWWWAuthenticateParams, type FetchLike } from "@modelcontextprotocol/client"
import * as Redacted from "effect/Redacted"
import { ConnectionLost, type ServerError, Unauthorized } from "../../../domain/errors.ts"
import type { RemoteLaunch } from "../../../domain/launch.ts"
import { isCredentialName } from "../../../domain/secrets.ts"
import type { ConnectRequest } from "../../../services/ports/connector.ts"
import { excerpt, isServerError } from "../failures.ts"
import type { Bearer, Token } from "../oauth/bearer.ts"
import { requestContext, type RequestTracker } from "../request-tracker.ts"
import { withEntryHeaders } from "./headers.ts"
import { confirmsLoss, sessionLossEvidence } from "./lost-session.ts"
import type { HttpClient } from "./http-client.ts"

/** Statuses with which a server refuses a request before it runs. */
const NOT_PROCESSED = new Set([307, 308, 401, 403, 405])

const isUnreachable = ({ _tag }: ServerError): boolean =>
  _tag === "Refused" || _tag === "DnsFailure" || _tag === "TlsFailure"

export interface ServerFetchOptions {
  readonly launch: RemoteLaunch
  readonly request: ConnectRequest
  readonly tracker: RequestTracker
  readonly httpClient: HttpClient
  readonly bearer: Bearer | undefined
  readonly sse: boolean
}

/** The `fetch` of one transport. It adds credentials, and keeps count of what may have reached the server. */
export function serverFetch({ launch, request, tracker, httpClient, bearer, sse }: ServerFetchOptions): FetchLike {
  const hasOwnCredentials = Object.keys(launch.headers).some(isCredentialName)
  let wasAccepted = false
  let hadStream = false

  async function send(url: string | URL, init: RequestInit, token: Token | undefined): Promise<Response> {
    const { caller, operation } = requestContext.getStore() ?? {}
    const headers = withEntryHeaders(launch, init.headers, caller?.sessionId)
    if (token) headers.set("authorization", `Bearer ${Redacted.value(token)}`)
    const posted = init.method === "POST" ? operation : undefined
    // The SSE transport does not tie a request to its caller's signal.
    const outgoing = { ...init, headers, signal: posted?.signal ?? init.signal }
    const response = await httpClient.fetch(url, outgoing, {
      sent: () => posted && posted.deliveries++,
      overflowed: (reason) => (posted ? posted.fail(reason) : tracker.abort(reason)),
    })
    const evidence = isInSession(init) ? await sessionLossEvidence(response) : undefined
    const mayBeToolError = evidence && evidence !== "certain" && posted?.during === "call"
    const isGone = mayBeToolError
      ? await confirmsLoss((body) => httpClient.fetch(url, { ...outgoing, body }))
      : evidence !== undefined
    if (posted && (isGone || NOT_PROCESSED.has(response.status))) posted.deliveries--
    if (isGone) throw loseSession()
    // Some servers check the session for calls only. This call may have run, but the next gets a new session.
    if (evidence === "text") loseSession()
    return response
  }

  function loseSession(): ConnectionLost {
    const reason = new ConnectionLost({ detail: "the server no longer knows the session" })
    tracker.markLost(reason)
    return reason
  }

  async function sendAuthorized(url: string | URL, init: RequestInit): Promise<Response> {
    const token = await bearer?.current()
    const response = await send(url, init, token)
    const renewed = response.status === 401 ? await bearer?.replace(token, response) : undefined
    if (!renewed) return response
    const second = await send(url, init, renewed)
    if (second.status === 401 && (!wasAccepted || init.method === "POST")) await bearer?.markRefused(renewed)
    return second
  }

  async function unauthorized(response: Response): Promise<Unauthorized> {
    const challenge = extractWWWAuthenticateParams(response)
    const { error, errorDescription, scope } = challenge
    const needsScope = error === "insufficient_scope"
    const challenged = response.headers.has("www-authenticate")
    const canLogIn = bearer !== undefined && (response.status === 401 ? challenged || !hasOwnCredentials : needsScope)
    // A login can ask for the handshake's challenge itself, but not for one that a later request met.
    if (canLogIn && (needsScope || wasAccepted)) await bearer.remember(challenge)
    const said = needsScope && scope ? `the scope "${scope}" is needed` : (errorDescription ?? (await response.text()))
    const detail = excerpt(`HTTP ${response.status} ${said.startsWith("<") ? "" : said}`, request.redact)
    return new Unauthorized({ server: request.server, canLogIn, detail })
  }

  function isInSession({ method, headers }: RequestInit): boolean {
    if (sse) return method === "POST"
    // A server with no event stream may well answer its GET with 404.
    return new Headers(headers).has("mcp-session-id") && (method === "POST" || hadStream)
  }

  async function checked(url: string | URL, init: RequestInit): Promise<Response> {
    const response = await sendAuthorized(url, init)
    if (response.ok) {
      wasAccepted = true
      hadStream ||= init.method === "GET"
    }
    if (response.status === 401 || response.status === 403) throw await unauthorized(response)
    return response
  }

  return async (url, init = {}) => {
    const operation = requestContext.getStore()?.operation
    try {
      return await checked(url, init)
    } catch (error) {
      if (isServerError(error)) {
        if (isUnreachable(error)) tracker.markLost(error)
        // The operation is failed here, since the SDK retries some failures and turns others into text.
        operation?.fail(error)
      }
      throw error
    }
  }
}
