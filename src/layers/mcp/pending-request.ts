import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { JsonObject } from "../../domain/catalog.ts"

export const NO_RESULT: JsonObject = { content: [], isError: true }

/** The request that the official client is about to make for one call, and our answer to it. */
export interface PendingRequest {
  /** For the client's side: the request is here. Gives the answer. */
  readonly arrive: () => Promise<JsonObject>
  readonly arrived: Effect.Effect<void>
  readonly answer: (result: JsonObject) => void
}

/** If the scope closes first, the client gets an empty error, so that it never waits for ever. */
export const expectRequest: Effect.Effect<PendingRequest, never, Scope.Scope> = Effect.gen(function* () {
  const arrival = Promise.withResolvers<void>()
  const result = Promise.withResolvers<JsonObject>()
  yield* Effect.addFinalizer(() => Effect.sync(() => result.resolve(NO_RESULT)))
  return {
    arrive() {
      arrival.resolve()
      return result.promise
    },
    arrived: Effect.promise(() => arrival.promise),
    answer: result.resolve,
  }
})
