import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Schedule from "effect/Schedule"
import type { Link } from "../../services/ports/connector.ts"
import { Countdown } from "../../services/countdown.ts"

/** A server that has been silent for this long is no longer taken to be working. */
const SILENCE_MS = 10 * 60_000

/** Time for the server to begin the call, so that it does not answer the probe first. */
const FIRST_PROBE = "1 second"
const FURTHER_PROBES = Schedule.min([Schedule.exponential("1 second"), Schedule.spaced("30 seconds")])

/** The calls that were cancelled or timed out, for as long as the server may still be working on them. */
export class AbandonedCalls {
  readonly #some = Latch.makeUnsafe(false)
  readonly #none = Latch.makeUnsafe(true)
  readonly silence = new Countdown(SILENCE_MS)
  /** Request ids only grow, so the answer to this one or a later one settles them all. */
  #lastId = -1

  get exist(): boolean {
    return Latch.isOpen(this.#some)
  }

  add(requestId: number): void {
    this.#lastId = Math.max(this.#lastId, requestId)
    this.silence.restart()
    this.#none.closeUnsafe()
    this.#some.openUnsafe()
  }

  answered(requestId: number): void {
    if (!(requestId >= this.#lastId)) return
    this.#some.closeUnsafe()
    this.#none.openUnsafe()
  }

  /** A server that honours a cancellation never answers that call, so a probe finds out when it is free again. */
  watch(probe: Link["probe"]): Effect.Effect<never> {
    const isFree = Effect.suspend(() => {
      const lastId = this.#lastId
      const answers = Effect.retry(Effect.delay(probe(SILENCE_MS), FIRST_PROBE), FURTHER_PROBES)
      return Effect.map(Effect.ignore(answers), () => this.answered(lastId))
    })
    const givenUp = Effect.map(this.silence.expired, () => this.answered(Infinity))
    return Effect.forever(Effect.andThen(this.#some.await, Effect.raceAllFirst([this.#none.await, isFree, givenUp])))
  }
}
