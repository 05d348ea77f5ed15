import type { Client } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Handshake } from "../../domain/catalog.ts"
import { ProtocolFault, type ServerError, TimedOut } from "../../domain/errors.ts"
import { describe } from "../../domain/explain.ts"
import { MAX_DELAY_MS } from "../../domain/limits.ts"
import { Background } from "../../services/background/background.ts"
import type { ConnectRequest } from "../../services/ports/connector.ts"
import { orAfter } from "../../services/countdown.ts"
import type { Channel } from "./channel.ts"
import { classify } from "./classify.ts"
import { type Attempt, makeClient } from "./client.ts"
import { reasonOf } from "./failures.ts"
import { makeLink } from "./link.ts"
import { Roots } from "./roots.ts"
import { TrackedTransport } from "./tracked-transport.ts"
import { requestContext, type RequestTracker } from "./request-tracker.ts"

/** The pause before a subscription that failed or ended is opened again. */
const LISTEN_AGAIN = "5 seconds"

/** Failures after which another handshake may suit the server better. */
const MISMATCHES = new Set<ServerError["_tag"]>(["WrongTransport", "ProtocolFault", "TimedOut"])

/**
 * A server should answer an offer that is too new with a revision of its own. Some refuse it, often naming theirs, and
 * older Java servers refuse the modes inside `elicitation`. The fallback is not remembered: the refusal may be passing.
 */
const earlierRevision = (refusal: string): string =>
  ["2025-06-18", "2025-03-26", "2024-11-05"].find((revision) => refusal.includes(revision)) ?? "2025-06-18"

/** Tries each of the channel's handshakes, beginning with the one that worked last time. */
const negotiate = Effect.fnUntraced(function* (
  request: ConnectRequest,
  tracker: RequestTracker,
  channel: Channel,
  roots: Roots | undefined,
) {
  const isHinted = ({ era, sse }: Handshake): boolean => era === request.handshake?.era && sse === request.handshake.sse
  const order: Array<Attempt> = channel.handshakes.toSorted((a, b) => Number(isHinted(b)) - Number(isHinted(a)))
  let transport: TrackedTransport | undefined
  yield* Effect.addFinalizer(() => Effect.promise(() => tracker.close().then(() => transport?.close())))

  let reported: ServerError = new ProtocolFault({ detail: "no handshake succeeded" })
  for (const [at, handshake] of order.entries()) {
    const { era, sse, revision } = handshake
    const { client, tasks } = makeClient(request, tracker, handshake)
    const attempt = new TrackedTransport(channel.transport(handshake), tracker, request.redact)
    transport = attempt
    roots?.serve(client)
    // A server of an older revision may ignore `server/discover`, so half the time is kept for `initialize`.
    const limitMs = era === "modern" ? request.startupTimeoutMs / 2 : MAX_DELAY_MS
    const connected = tracker.run({ during: "start", limitMs }, (options) => client.connect(attempt, options), classify)
    const outcome = yield* Effect.result(connected)
    if (Result.isSuccess(outcome)) return { client, tasks, handshake: { era, sse } }
    const failure = reasonOf(outcome.failure)
    if (!MISMATCHES.has(failure._tag)) return yield* failure
    yield* Effect.promise(() => attempt.close())
    if (era === "legacy" && !revision && failure._tag === "ProtocolFault") {
      order.splice(at + 1, 0, { era, sse, revision: earlierRevision(failure.detail) })
    }
    // Report the default handshake's failure, since the others were guesses, unless SSE found an MCP server.
    const foundServer: boolean = sse && failure._tag !== "WrongTransport" && reported._tag === "WrongTransport"
    if (handshake === channel.handshakes[0] || foundServer) reported = failure
  }
  return yield* reported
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
  const { server, root, startupTimeoutMs: limitMs } = request
  const { fork } = yield* Background
  const roots = root === undefined ? undefined : new Roots(root)
  const timedOut = Effect.failSync(() => new TimedOut({ during: "start", limitMs, strayText: channel.strayText?.() }))
  const { client, tasks, handshake } = yield* negotiate(request, tracker, channel, roots).pipe(
    orAfter(limitMs, timedOut),
  )
  channel.connected?.()
  const link = makeLink(request, { tracker, channel, client, tasks, handshake })
  yield* fork(server, tracker.abandoned.watch(link.probe), { restart: true })
  if (handshake.era === "legacy" && roots) yield* roots.taken(link.probe)
  if (handshake.era === "modern" && client.getServerCapabilities()?.tools?.listChanged) {
    yield* fork(server, listenForChanges(client, request), { restart: true })
  }
  return link
})
