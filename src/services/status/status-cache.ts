import { isDeepStrictEqual } from "node:util"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import * as SubscriptionRef from "effect/SubscriptionRef"
import type { Status } from "../../domain/status.ts"

/** One upstream's place in the cache. */
export interface StatusEntry {
  get(this: void): Status
  set(status: Status): Effect.Effect<void>
}

const make = Effect.gen(function* () {
  const statuses = yield* SubscriptionRef.make(HashMap.empty<number, Status>())
  let registered = 0

  return {
    /** Another object whenever a status differs. */
    current: SubscriptionRef.get(statuses),
    /** Emits at once, and then at each change. */
    changes: SubscriptionRef.changes(statuses),

    /** Each upstream has its own entry while the scope lasts, so a retired one cannot overwrite its successor's. */
    register: Effect.fnUntraced(function* (initial: Status): Effect.fn.Return<StatusEntry, never, Scope.Scope> {
      const key = registered++
      yield* Effect.acquireRelease(SubscriptionRef.update(statuses, HashMap.set(key, initial)), () =>
        SubscriptionRef.update(statuses, HashMap.remove(key)),
      )
      const get = (): Status => Option.getOrElse(HashMap.get(SubscriptionRef.getUnsafe(statuses), key), () => initial)
      const set = (status: Status): Effect.Effect<void> =>
        isDeepStrictEqual(status, get())
          ? Effect.void
          : SubscriptionRef.update(
              statuses,
              HashMap.modify(key, () => status),
            )
      return { get, set }
    }),
  }
})

/** The status of every upstream. Reading it never touches a server. */
export class StatusCache extends Context.Service<StatusCache, Effect.Success<typeof make>>()(
  "switchboard/StatusCache",
) {
  static readonly layer = Layer.effect(StatusCache, make)
}
