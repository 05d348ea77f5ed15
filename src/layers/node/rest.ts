import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { Rest, REST_BYTES } from "../../services/ports/rest.ts"
import { Redactor } from "../../services/secrets/redactor.ts"
import { withEntryHeaders } from "../mcp/http/headers.ts"
import { networkFailure } from "../mcp/http/network-failure.ts"

export const layerRest: Layer.Layer<Rest, never, Redactor> = Layer.effect(
  Rest,
  Effect.gen(function* () {
    const { redact } = yield* Redactor
    return Rest.of({
      get: Effect.fnUntraced(function* (launch) {
        const failure = (error: unknown) =>
          networkFailure(error instanceof Error ? (error.cause ?? error) : error, new URL(launch.url), redact)
        const { status, body } = yield* Effect.tryPromise({
          try: (signal) =>
            fetch(launch.url, { headers: withEntryHeaders(launch, undefined), redirect: "manual", signal }),
          catch: failure,
        })
        if (!body) return { status, body: "" }
        let bytes = 0
        const text = yield* Stream.fromReadableStream({ evaluate: () => body, onError: failure }).pipe(
          Stream.takeUntil((chunk) => (bytes += chunk.length) > REST_BYTES),
          Stream.decodeText,
          Stream.mkString,
        )
        return { status, body: bytes > REST_BYTES ? undefined : text }
      }),
    })
  }),
)
