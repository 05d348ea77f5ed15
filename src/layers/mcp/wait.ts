import * as Effect from "effect/Effect"

/** Waits for `work`, but no longer than `ms`. It is for clean-up, which must end even under a test's clock. */
export function waitAtMost(ms: number, work: Promise<unknown>): Promise<unknown> {
  let timer: NodeJS.Timeout | undefined
  const limit = new Promise((resolve) => (timer = setTimeout(resolve, ms)))
  return Promise.race([work, limit]).finally(() => clearTimeout(timer))
}

const LONGEST_TICK_MS = 250

/** A time limit on the Effect clock that can be restarted and paused. */
export class Countdown {
  readonly #limitMs: number
  #elapsedMs = 0
  #restarted = false
  pauses = 0

  constructor(limitMs: number) {
    this.#limitMs = limitMs
  }

  restart(): void {
    this.#restarted = true
  }

  readonly expired: Effect.Effect<void> = Effect.gen({ self: this }, function* () {
    while (this.#elapsedMs < this.#limitMs) {
      const tickMs = Math.min(LONGEST_TICK_MS, this.#limitMs - this.#elapsedMs)
      yield* Effect.sleep(tickMs)
      this.#elapsedMs = this.#restarted || this.pauses > 0 ? 0 : this.#elapsedMs + tickMs
      this.#restarted = false
    }
  })
}
