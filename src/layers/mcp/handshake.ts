import type { Client, RequestOptions } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import type { Handshake } from "../../domain/catalog.ts"
import { type Rejected, type ServerError, TimedOut } from "../../domain/errors.ts"
import { describe } from "../../domain/explain.ts"
import { Background } from "../../services/background/background.ts"
import type { ConnectRequest } from "../../services/ports/connector.ts"
import type { Channel } from "./channel.ts"
import { classify } from "./classify.ts"
import { makeClient } from "./client.ts"
import { asServerError } from "./failures.ts"
import { makeLink, reasonOf } from "./link.ts"
import { TrackedTransport } from "./tracked-transport.ts"
import { requestContext, type RequestTracker } from "./request-tracker.ts"

/** The pause before a subscription that failed or ended is opened again. */
const LISTEN_AGAIN = "5 seconds"

/** The server is there, but another handshake may suit it better. */
const isMismatch = ({ _tag }: ServerError | Rejected): boolean =>
  _tag === "Rejected" || _tag === "WrongTransport" || _tag === "ProtocolFault"

const negotiate = Effect.fnUntraced(function* (request: ConnectRequest, tracker: RequestTracker, channel: Channel) {
  const isHinted = ({ era, sse }: Handshake): boolean => era === request.handshake?.era && sse === request.handshake.sse
  const order = channel.handshakes.toSorted((a, b) => Number(isHinted(b)) - Number(isHinted(a)))
  let client: Client | undefined
  yield* Effect.addFinalizer(() => Effect.promise(() => tracker.close().then(() => client?.close())))

  async function tryEach(options: RequestOptions): Promise<{ client: Client; handshake: Handshake }> {
    let reported: ServerError | undefined
    for (const handshake of order) {
      options.signal?.throwIfAborted()
      client = makeClient(request, tracker, handshake)
      try {
        await client.connect(new TrackedTransport(channel.transport(handshake)), options)
        return { client, handshake }
      } catch (error) {
        const failure = classify(error, request.redact)
        if (!isMismatch(failure)) throw failure
        // Report the default handshake's failure, since the others were guesses, unless SSE found an MCP server.
        const gotFurther = handshake.sse && failure._tag !== "WrongTransport" && reported?._tag === "WrongTransport"
        if (handshake === channel.handshakes[0] || gotFurther) reported = asServerError(failure)
      }
    }
    throw reported
  }

  return yield* tracker.run({ during: "start", limitMs: request.startupTimeoutMs }, tryEach, classify).pipe(
    Effect.mapError(reasonOf),
    Effect.catchTag(
      "TimedOut",
      ({ during, limitMs }) => new TimedOut({ during, limitMs, strayText: channel.strayText?.() }),
    ),
  )
})

/** Since 2026, a server announces changes only on a stream that the client opens for them. */
function listenForChanges(client: Client, { onToolsChanged, onLog, redact }: ConnectRequest): Effect.Effect<never> {
  let attempts = 0
  let isFailing = false
  return Effect.promise(async (signal) => {
    try {
      const subscription = await requestContext.run({}, () => client.listen({ toolsListChanged: true }, { signal }))
      isFailing = false
      // The tools may have changed while nobody listened.
      if (attempts > 0) onToolsChanged()
      await subscription.closed
    } catch (error) {
      if (!isFailing) onLog(`[switchboard] Cannot listen for changes: ${describe(classify(error, redact))}`)
      isFailing = true
    }
    attempts++
  }).pipe(Effect.andThen(Effect.sleep(LISTEN_AGAIN)), Effect.forever)
}

/** Makes a link of an open channel. */
export const openLink = Effect.fnUntraced(function* (
  request: ConnectRequest,
  tracker: RequestTracker,
  channel: Channel,
) {
  const { client, handshake } = yield* negotiate(request, tracker, channel)
  channel.connected?.()
  if (handshake.era === "modern" && client.getServerCapabilities()?.tools?.listChanged) {
    yield* (yield* Background).fork(request.server, listenForChanges(client, request), { restart: true })
  }
  return makeLink(request, tracker, client, handshake)
})
