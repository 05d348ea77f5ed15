import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import type { ServerError } from "../../domain/errors.ts"
import type { Link } from "../ports/connector.ts"

/** A link, from its handshake until it has closed. What happens on it after it has ended concerns no newer link. */
export class ActiveLink {
  readonly link: Link
  /** Open while no request is in flight. */
  readonly drained = Latch.makeUnsafe(true)
  /** Opened to have the link probed ahead of its time. */
  readonly probeNow = Latch.makeUnsafe()
  readonly closed = Latch.makeUnsafe()
  readonly #end = Deferred.makeUnsafe<ServerError | undefined>()
  #requests = 0

  constructor(link: Link) {
    this.link = link
  }

  get inService(): boolean {
    return !Deferred.isDoneUnsafe(this.#end)
  }

  /** Gives the fault, or nothing if the link was stopped on purpose. */
  get ended(): Effect.Effect<ServerError | undefined> {
    return Deferred.await(this.#end)
  }

  /** Takes no more requests. Those in flight finish. */
  end(fault?: ServerError): Effect.Effect<void> {
    return Effect.asVoid(Deferred.succeed(this.#end, fault))
  }

  /** Keeps the link open until `request` has finished. */
  track<A, E>(request: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.acquireUseRelease(
      this.#count(1),
      () => request,
      () => this.#count(-1),
    )
  }

  #count(change: number): Effect.Effect<boolean> {
    return Effect.suspend(() => {
      this.#requests += change
      return this.#requests === 0 ? this.drained.open : this.drained.close
    })
  }
}
