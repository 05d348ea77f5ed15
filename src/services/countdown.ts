import { setImmediate as nextTurn } from "node:timers/promises"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"

/** Lets the event loop poll for I/O at least once, whichever phase it is in. */
export const pollIo = (): Promise<void> => nextTurn().then(() => nextTurn())

const TICK_MS = 250

/**
 * A time limit on the Effect clock that can be restarted and paused. It counts only time in which we could have read
 * an answer: a tick that comes late, because the machine slept or the event loop stalled, does not count.
 */
export class Countdown {
  readonly #limitMs: number
  #restarted = false
  pauses = 0

  constructor(limitMs: number) {
    this.#limitMs = limitMs
  }

  restart(): void {
    this.#restarted = true
  }

  readonly expired: Effect.Effect<void> = Effect.gen({ self: this }, function* () {
    const ticks = Math.ceil(this.#limitMs / TICK_MS)
    const tickMs = Math.min(TICK_MS, this.#limitMs / ticks)
    for (let left = ticks; left > 0;) {
      const before = yield* Clock.currentTimeMillis
      yield* Effect.sleep(tickMs)
      if ((yield* Clock.currentTimeMillis) - before < tickMs + TICK_MS) left--
      if (left === 0) yield* Effect.promise(pollIo)
      if (this.#restarted || this.pauses > 0) left = ticks
      this.#restarted = false
    }
  })
}

/** Like `Effect.timeoutOrElse`, on a `Countdown`. */
export const orAfter =
  <B, F>(limitMs: number, orElse: Effect.Effect<B, F>) =>
  <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A | B, E | F, R> =>
    Effect.suspend(() => Effect.raceFirst(work, Effect.andThen(new Countdown(limitMs).expired, orElse)))
