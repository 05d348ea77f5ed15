import {
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import type { Handshake } from "../../../domain/catalog.ts"
import { ConnectionLost } from "../../../domain/errors.ts"
import type { RemoteLaunch } from "../../../domain/launch.ts"
import type { ConnectRequest } from "../../../services/ports/connector.ts"
import { type Channel, LEGACY, MODERN, SSE } from "../channel.ts"
import { excerpt } from "../failures.ts"
import { makeBearer } from "../oauth/bearer.ts"
import { requestContext, type RequestTracker } from "../request-tracker.ts"
import { waitAtMost } from "../wait.ts"
import { Cookies } from "./cookies.ts"
import { withReadableResponses } from "./responses.ts"
import { serverFetch } from "./server-fetch.ts"
import { HttpClient } from "./http-client.ts"

/** What each of the two steps of a close may take. */
const CLOSING_STEP_MS = 1000

const HANDSHAKES = { http: [LEGACY, MODERN], sse: [SSE], untyped: [LEGACY, MODERN, SSE] }

/** Deletes its session as it closes, also one whose handshake is still under way. */
class SessionTransport extends StreamableHTTPClientTransport {
  #initialize: Promise<void> | undefined

  override send(...args: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    const sent = super.send(...args)
    this.#initialize ??= sent
    return sent
  }

  override async close(): Promise<void> {
    await waitAtMost(CLOSING_STEP_MS, Promise.allSettled([this.#initialize]))
    // The SDK reports a failure to `onerror` as well, which logs it.
    await waitAtMost(CLOSING_STEP_MS, Promise.allSettled([requestContext.run({}, () => this.terminateSession())]))
    await super.close()
  }
}

export const openHttp = Effect.fnUntraced(function* (
  launch: RemoteLaunch,
  request: ConnectRequest,
  tracker: RequestTracker,
) {
  const url = new URL(launch.url)
  const httpClient = new HttpClient(request.redact, true)
  const bearer = yield* makeBearer(launch, request)
  const cookies = new Cookies()
  const transports: Array<Transport> = []
  let established: Transport | undefined

  yield* Effect.addFinalizer(() =>
    Effect.promise(() => Promise.all(transports.map((each) => each.close())).then(() => httpClient.close())),
  )

  function transport({ sse }: Handshake): Transport {
    const fetch = withReadableResponses(
      serverFetch({ launch, request, tracker, httpClient, cookies, bearer, sse }),
      request,
      sse,
    )
    const created = sse ? new SSEClientTransport(url, { fetch }) : new SessionTransport(url, { fetch })
    created.onerror = (error) => {
      if (created === established) request.onLog(`[switchboard] ${excerpt(error.message, request.redact)}`)
      // An SSE session ends with its stream. The SDK would open another, which has had no handshake.
      if (!(error instanceof SseError)) return
      queueMicrotask(() => void created.close())
      if (created === established) tracker.abort(new ConnectionLost({ detail: "the event stream ended" }))
    }
    // A failed attempt may have left its event stream open.
    const failed = transports.at(-1)
    if (failed instanceof SSEClientTransport) void failed.close()
    transports.push(created)
    return created
  }

  return {
    handshakes: HANDSHAKES[launch.type ?? "untyped"],
    transport,
    connected: () => void (established = transports.at(-1)),
    hasSession: () => established instanceof SSEClientTransport || established?.sessionId !== undefined,
    memoryBytes: Effect.undefined,
  } satisfies Channel
})
