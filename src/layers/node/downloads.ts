import http from "node:http"
import https from "node:https"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as RcMap from "effect/RcMap"
import * as Stream from "effect/Stream"
import manifest from "../../../package.json" with { type: "json" }
import type { ServerError } from "../../domain/errors.ts"
import { Downloads } from "../../services/ports/downloads.ts"
import { Redactor } from "../../services/secrets/redactor.ts"
import { agentFor } from "../mcp/http/agent.ts"
import { networkFailure } from "../mcp/http/network-failure.ts"

const USER_AGENT = `${manifest.name}/${manifest.version}`

const make = Effect.gen(function* () {
  const { redact } = yield* Redactor
  const failureAt = (url: URL) => (error: unknown) => networkFailure(error, url, redact)
  // A registry has hundreds of pages, which share a socket.
  const agents = yield* RcMap.make({
    lookup: (origin: string) =>
      Effect.acquireRelease(
        Effect.tryPromise({ try: () => agentFor(new URL(origin), true), catch: failureAt(new URL(origin)) }),
        (agent) => Effect.sync(() => agent.destroy()),
      ),
    idleTimeToLive: "5 seconds",
  })

  return Downloads.of({
    get: Effect.fnUntraced(function* (url) {
      const { ACCEPT_ENCODING, decoded } = yield* Effect.promise(() => import("../mcp/http/encodings.ts"))
      const headers = { "user-agent": USER_AGENT, "accept-encoding": ACCEPT_ENCODING }
      const failure = failureAt(url)
      const agent = yield* RcMap.get(agents, url.origin)
      const send = (): http.ClientRequest => (url.protocol === "https:" ? https : http).get(url, { agent, headers })
      const request = yield* Effect.acquireRelease(Effect.try({ try: send, catch: failure }), (sent) =>
        Effect.sync(() => sent.destroy()),
      )
      const incoming = yield* Effect.callback<http.IncomingMessage, ServerError>((resume) => {
        request.on("response", (answer) => resume(Effect.succeed(answer)))
        request.on("error", (error) => resume(Effect.fail(failure(error))))
      })
      return {
        status: incoming.statusCode ?? 500,
        header: (name) => incoming.headers[name],
        body: Stream.fromAsyncIterable(decoded(incoming, incoming.headers["content-encoding"]), failure),
      }
    }),
  })
})

export const layerDownloads: Layer.Layer<Downloads, never, Redactor> = Layer.effect(Downloads, make)
