import { setTimeout as sleep } from "node:timers/promises"
import { extractWWWAuthenticateParams, type FetchLike } from "@modelcontextprotocol/client"
import * as Redacted from "effect/Redacted"
import { ConnectionLost, type ServerError, Unauthorized } from "../../../domain/errors.ts"
import type { RemoteLaunch } from "../../../domain/launch.ts"
import { isCredentialName } from "../../../domain/secrets.ts"
import type { ConnectRequest } from "../../../services/ports/connector.ts"
import { isServerError } from "../failures.ts"
import type { Bearer, Token } from "../oauth/bearer.ts"
import { requestContext, type RequestTracker } from "../request-tracker.ts"
import type { Cookies } from "./cookies.ts"
import { withEntryHeaders } from "./headers.ts"
import type { HttpClient, Observer } from "./http-client.ts"
import { confirmsLoss, onlySessionIsRefused, sessionLossEvidence } from "./lost-session.ts"
import { Redirects } from "./redirects.ts"
import { describeResponse } from "./status-failure.ts"

/** Statuses with which a server refuses a request before it runs. */
const NOT_PROCESSED = new Set([307, 401, 403, 405])

const UNAVAILABLE = new Set([429, 502, 503, 504])
const STREAM_RETRY_MS = { first: 1000, longest: 30_000 }

const isUnreachable = ({ _tag }: ServerError): boolean =>
  _tag === "Refused" || _tag === "DnsFailure" || _tag === "TlsFailure"

export interface ServerFetchOptions {
  readonly launch: RemoteLaunch
  readonly request: ConnectRequest
  readonly tracker: RequestTracker
  readonly httpClient: HttpClient
  readonly cookies: Cookies
  readonly bearer: Bearer | undefined
  readonly sse: boolean
}

/** The `fetch` of one transport. It adds credentials, and keeps count of what may have reached the server. */
export function serverFetch({
  launch,
  request,
  tracker,
  httpClient,
  cookies,
  bearer,
  sse,
}: ServerFetchOptions): FetchLike {
  const hasOwnCredentials = Object.keys(launch.headers).some(isCredentialName)
  const redirects = new Redirects()
  /** The HTTP methods and MCP methods that the server has accepted. */
  const accepted = new Set<string | undefined>()

  async function fetchWith(
    token: Token | undefined,
    url: URL,
    init: RequestInit,
    observer?: Observer,
  ): Promise<Response> {
    const headers = withEntryHeaders(launch, init.headers, requestContext.getStore()?.caller?.sessionId)
    if (token) headers.set("authorization", `Bearer ${Redacted.value(token)}`)
    await cookies.addTo(headers, url)
    const response = await httpClient.fetch(url, { ...init, headers }, observer)
    await cookies.keep(url, response)
    return response
  }

  async function send(url: URL, init: RequestInit, token: Token | undefined): Promise<Response> {
    const posted = init.method === "POST" ? requestContext.getStore()?.operation : undefined
    const isCall = posted?.during === "call"
    // The SSE transport does not tie a request to its caller's signal.
    const outgoing = { ...init, signal: posted?.signal ?? init.signal }
    const received = await fetchWith(token, url, outgoing, {
      sent: () => posted && posted.deliveries++,
      overflowed: (reason) => (posted ? posted.fail(reason) : tracker.abort(reason)),
    })
    const response = redirects.adapt(url, received, isCall)
    const evidence = isInSession(init) ? await sessionLossEvidence(response) : undefined
    const mayBeToolError = evidence && evidence !== "certain" && isCall
    const isGone = mayBeToolError
      ? await confirmsLoss((body) => fetchWith(token, url, { ...outgoing, body }))
      : evidence !== undefined
    if (posted && (isGone || NOT_PROCESSED.has(response.status))) posted.deliveries--
    if (isGone) throw await loseSession(url, response)
    // Some servers check the session for calls only. This call may have run, but the next gets a new session.
    if (evidence === "text") await loseSession(url, response.clone())
    return response
  }

  async function loseSession(url: URL, response: Response): Promise<ConnectionLost> {
    const said = describeResponse(url, response, await response.text(), request.redact)
    const reason = new ConnectionLost({ detail: `the server no longer knows the session: ${said}` })
    tracker.markLost(reason)
    return reason
  }

  async function sendAuthorized(url: URL, init: RequestInit): Promise<Response> {
    const token = await bearer?.current()
    const first = await send(url, init, token)
    const renewed = first.status === 401 ? await bearer?.replace(token, first) : undefined
    const response = renewed ? await send(url, init, renewed) : first
    if (response.status !== 401) return response
    const isPost = init.method === "POST"
    const mayBeSession = isPost && !sse && isInSession(init) && accepted.has("tools/list")
    if (mayBeSession && (await onlySessionIsRefused((check) => fetchWith(renewed ?? token, url, check), init))) {
      throw await loseSession(url, response)
    }
    if (renewed && (accepted.size === 0 || isPost)) await bearer?.markRefused(renewed)
    return response
  }

  async function unauthorized(url: URL, response: Response): Promise<Unauthorized> {
    const challenge = extractWWWAuthenticateParams(response)
    const { error, errorDescription, scope } = challenge
    const needsScope = error === "insufficient_scope"
    const challenged = response.headers.has("www-authenticate")
    const canLogIn = bearer !== undefined && (response.status === 401 ? challenged || !hasOwnCredentials : needsScope)
    // A login can ask for the handshake's challenge itself, but not for one that a later request met.
    if (canLogIn && (needsScope || accepted.size > 0)) await bearer.remember(challenge)
    const said = needsScope && scope ? `the scope "${scope}" is needed` : (errorDescription ?? (await response.text()))
    const detail = describeResponse(url, response, said, request.redact)
    return new Unauthorized({ server: request.server, canLogIn, detail })
  }

  function isInSession({ method, headers }: RequestInit): boolean {
    // Until a message address has accepted something, a refusal means that the address is wrong.
    if (sse) return method === "POST" && accepted.has("POST")
    // A server with no event stream may well answer its GET with 404.
    return new Headers(headers).has("mcp-session-id") && (method === "POST" || accepted.has("GET"))
  }

  /** The stream on which a session announces changes. The SDK would give it up for good at one 503. */
  async function openStream(url: URL, init: RequestInit): Promise<Response> {
    let response = await sendAuthorized(url, init)
    for (let pause = STREAM_RETRY_MS.first; UNAVAILABLE.has(response.status); pause *= 2) {
      await sleep(Math.min(pause, STREAM_RETRY_MS.longest), undefined, { signal: init.signal ?? undefined })
      response = await sendAuthorized(url, init)
      if (response.ok) request.onToolsChanged()
    }
    return response
  }

  return async (address, init = {}) => {
    const { operation, message } = requestContext.getStore() ?? {}
    const url = new URL(address)
    try {
      const response = await (init.method === "GET" && !sse && !operation ? openStream : sendAuthorized)(url, init)
      if (response.status === 401 || response.status === 403) throw await unauthorized(url, response)
      if (response.ok) accepted.add(init.method).add(message && "method" in message ? message.method : undefined)
      return response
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
