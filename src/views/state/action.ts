import { signal } from "@preact/signals"
import * as Effect from "effect/Effect"
import type { Call, Failure } from "./api.ts"

interface Run<A> {
  /** While it is under way. */
  readonly stop?: AbortController
  readonly value?: A
  readonly failure?: Failure
  readonly wasCancelled?: boolean
}

/** Something that the user sets off. It holds one outcome, of its last run, so no old result stays by a new error. */
export class Action<A = unknown> {
  readonly #last = signal<Run<A>>({})

  get value(): A | undefined {
    return this.#last.value.value
  }
  get failure(): Failure | undefined {
    return this.#last.value.failure
  }
  get isRunning(): boolean {
    return this.#last.value.stop !== undefined
  }
  get wasCancelled(): boolean {
    return this.#last.value.wasCancelled === true
  }

  /** Runs to its end even if the view goes away, since the host may already be acting on it. */
  async run<B extends A>(call: Call<B>, onSuccess?: (value: B) => void): Promise<void> {
    const stop = new AbortController()
    const last = this.#last
    last.value = { stop }
    const settled = Effect.match(call, {
      onSuccess(value) {
        if (last.peek().stop === stop) last.value = { value }
        onSuccess?.(value)
      },
      onFailure(failure) {
        last.value = { failure }
      },
    })
    try {
      await Effect.runPromise(settled, { signal: stop.signal })
    } catch (defect) {
      if (stop.signal.aborted) return
      last.value = {}
      throw defect
    }
  }

  /** For a step that needs no request. Only its failure becomes the outcome. */
  unlessFailed<B>(step: Call<B>, onSuccess: (value: B) => void): void {
    const onFailure = (failure: Failure): void => {
      this.#last.value = { ...(this.isRunning && this.#last.value), failure }
    }
    Effect.runSync(Effect.match(step, { onSuccess, onFailure }))
  }

  /** Drops the request, at which the host cancels its work. Never for a write, which could stop halfway. */
  cancel(): void {
    const { stop } = this.#last.peek()
    if (!stop) return
    stop.abort()
    this.#last.value = { wasCancelled: true }
  }

  /** Forgets the outcome of a run that has ended. */
  clear(): void {
    if (!this.#last.peek().stop) this.#last.value = {}
  }
}
