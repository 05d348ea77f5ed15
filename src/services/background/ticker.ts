import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Layer from "effect/Layer"
import { Background } from "./background.ts"

/** A look at a file's stamp costs microseconds, and sees what watchers miss: new folders, links, network drives. */
const TICK_MS = 200

const make = Effect.gen(function* () {
  const tick = yield* Latch.make()
  yield* (yield* Background).fork("ticker", Effect.forever(Effect.delay(tick.release, TICK_MS)), { restart: true })

  const after = (everyMs: number): Effect.Effect<void> =>
    Effect.replicateEffect(tick.await, Math.ceil(everyMs / TICK_MS), { discard: true })

  return {
    after,

    /** Runs `check` at each tick, or less often, until it fails. */
    every: <E, R>(check: Effect.Effect<unknown, E, R>, everyMs: number = TICK_MS): Effect.Effect<never, E, R> =>
      Effect.forever(Effect.andThen(after(everyMs), check)),

    /** Completes at the first tick at which `check` holds. */
    until: <R>(check: Effect.Effect<boolean, never, R>, everyMs: number = TICK_MS): Effect.Effect<void, never, R> =>
      Effect.asVoid(Effect.repeat(Effect.andThen(after(everyMs), check), { until: (holds) => holds })),
  }
})

/** The one timer behind every check for a change that nothing announces. */
export class Ticker extends Context.Service<Ticker, Effect.Success<typeof make>>()("switchboard/Ticker") {
  static readonly layer = Layer.effect(Ticker, make)
}
