import { randomBytes } from "node:crypto"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import * as SubscriptionRef from "effect/SubscriptionRef"
import type { LimitExceeded, ServerError } from "../../domain/errors.ts"
import type { PackageStatus } from "../../domain/packages.ts"
import { Background } from "../background/background.ts"
import type { KnownTools } from "../catalog/known-tools.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { Environment } from "../ports/environment.ts"
import { StatusCache } from "../status/status-cache.ts"
import { conflictOf, heldBySibling, heldElsewhere } from "./conflict.ts"
import { type Instance, makeInstance } from "./instance.ts"
import { type Claim, instanceFor } from "./placement.ts"
import { Pools } from "./pools.ts"
import { initialState, statusOf, transition, type UpstreamEvent, type UpstreamState } from "./state.ts"

/** What an instance is wanted for. */
export interface Need {
  /** How long it may stay unused afterwards. With 0, one that was started only for this stops again. */
  readonly keepMs: number
  /** Picks the instance. Without it, any will do. */
  readonly claim?: Claim | undefined
  /** The conversation uses it, and so takes it over. */
  readonly uses?: boolean
  /** No call has asked for it, so it goes first when there is no room. */
  readonly isGuess?: boolean
}

/** One upstream's state, and the instances that it describes. */
export const makePool = Effect.fnUntraced(function* (spec: UpstreamSpec, tools: KnownTools) {
  const pools = yield* Pools
  const { pid } = yield* Environment
  const { fork } = yield* Background
  const services = yield* Effect.context<Exclude<Effect.Services<ReturnType<typeof makeInstance>>, Scope.Scope>>()
  const ref = yield* SubscriptionRef.make(initialState(tools.listedAt(), tools.package()))
  const state = (): UpstreamState => SubscriptionRef.getUnsafe(ref)
  const status = yield* (yield* StatusCache).register(statusOf(state(), pid))
  const together = yield* Scope.fork(yield* Effect.scope, "parallel")
  const running = new Map<string, { readonly instance: Instance; readonly scope: Scope.Closeable }>()

  const dispatch = Effect.fnUntraced(function* (event: UpstreamEvent) {
    const now = yield* Clock.currentTimeMillis
    yield* SubscriptionRef.update(ref, (before) => transition(before, event, now))
    yield* status.set(statusOf(state(), pid))
  }, Effect.uninterruptible)

  const notePackage = (now: PackageStatus | undefined): Effect.Effect<void> =>
    Effect.andThen(tools.notePackage(now), dispatch({ type: "package", status: now }))

  /** The instance is gone from the state at once. The effect that this gives waits until it has ended. */
  const stop = Effect.fnUntraced(function* (id: string) {
    const stopped = running.get(id)
    if (!stopped) return Effect.void
    running.delete(id)
    yield* dispatch({ type: "removed", id })
    const closed = yield* Effect.cached(Effect.uninterruptible(Scope.close(stopped.scope, Exit.void)))
    yield* Scope.provide(fork(spec.server, closed), together)
    return closed
  }, Effect.uninterruptible)

  const siblingsOf = (id: string) =>
    pools.placed().filter((other) => other.spec.entryId === spec.entryId && other.instance.id !== id)

  /**
   * A port or a lock may be held by a server that is ending, as after an edit, and that is waited for. An instance that
   * no conversation has used, such as one that was started for its tool list or as a guess, gives way.
   */
  const besideOthers = (id: string) =>
    Effect.fnUntraced(function* <A>(start: Effect.Effect<A, ServerError, Scope.Scope>) {
      const earlier = yield* pools.noteStart
      return yield* Effect.catch(start, (error): typeof start => {
        const detail = spec.launch.kind === "remote" ? undefined : conflictOf(error)
        if (!detail) return Effect.fail(error)
        const others = siblingsOf(id).filter(({ instance }) => instance.isUp)
        if (others.some(({ instance }) => instance.conversation !== undefined)) return heldBySibling(spec, detail)
        const endings = [
          ...others.map((other) => Effect.flatten(pools.stop(other))),
          ...earlier.filter(({ isEnding }) => isEnding()).map(({ end }) => end),
        ]
        return endings.length > 0 ? Effect.andThen(Effect.all(endings), start) : heldElsewhere(error)
      })
    })

  const add = Effect.fnUntraced(function* () {
    const id = randomBytes(3).toString("hex")
    const scope = yield* Scope.fork(together)
    const instance = yield* makeInstance({
      id,
      spec,
      tools,
      dispatch: (event) => dispatch({ ...event, id }),
      onPackage: notePackage,
      besideOthers: besideOthers(id),
      isServerBusy: () => spec.launch.kind === "remote" && pools.isBusy(spec.launch.url),
    }).pipe(Scope.provide(scope), Effect.provideContext(services))
    running.set(id, { instance, scope })
    yield* dispatch({ type: "added", id })
    return instance
  })

  /** Keeps an instance from being stopped or handed over, for as long as the scope lasts. */
  const hold = Effect.fnUntraced(function* ({ id }: Instance, { keepMs, claim, uses, isGuess }: Need) {
    const released = Effect.andThen(
      dispatch({ type: "released", id, wasUsed: keepMs > 0, isGuess }),
      keepMs > 0 ? Effect.void : pools.sweep,
    )
    yield* Effect.acquireRelease(dispatch({ type: "held", id, keepMs, isGuess }), () => released)
    if (!uses || !claim) return
    const { conversation } = claim
    yield* dispatch({ type: "claimed", id, conversation, inTurn: pools.isInTurn(conversation) })
  })

  const take = (need: Need): Effect.Effect<Instance, LimitExceeded, Scope.Scope> =>
    pools.placing(
      Effect.gen(function* () {
        if (together.state._tag === "Closed") return yield* Effect.interrupt
        const found = running.get(instanceFor(state(), spec.share, need.claim)?.id ?? "")?.instance
        const instance = found ?? (yield* Effect.andThen(pools.makeRoom(spec), add()))
        yield* hold(instance, need)
        return instance
      }),
    )

  const instances = (): ReadonlyArray<Instance> => [...running.values()].map(({ instance }) => instance)
  yield* pools.join({ spec, state, dispatch, stop, isBusy: () => instances().some(({ isBusy }) => isBusy()) })

  return {
    state,
    changes: SubscriptionRef.changes(ref),
    status: status.get,
    dispatch,
    notePackage,
    instances,
    hasSiblings: (id: string): boolean => siblingsOf(id).some(({ instance }) => instance.isUp),
    hasFreeRoom: (): boolean => pools.hasFreeRoom(spec),
    stop,
    hold,
    /** Holds an instance that fits the need, adding one if it must. That one is not connected yet. */
    take,
  }
})
