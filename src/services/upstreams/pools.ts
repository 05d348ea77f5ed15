import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Layer from "effect/Layer"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { LimitExceeded } from "../../domain/errors.ts"
import { instanceReason } from "../../domain/reasons/instance.ts"
import { Settings } from "../../domain/settings.ts"
import { Background } from "../background/background.ts"
import { Ticker } from "../background/ticker.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { expired, type Placed, roomFor } from "./placement.ts"
import type { UpstreamEvent, UpstreamState } from "./state.ts"

/** What is asked of each upstream's pool. */
interface Pool {
  readonly spec: UpstreamSpec
  readonly state: () => UpstreamState
  readonly isBusy: () => boolean
  readonly dispatch: (event: UpstreamEvent) => Effect.Effect<void>
  readonly stop: (id: string) => Effect.Effect<Effect.Effect<void>>
}

/** When every instance is taken, a turn may end soon. */
const WAIT_FOR_ROOM = Schedule.spaced("200 millis").pipe(Schedule.upTo({ duration: "10 seconds" }))

const make = Effect.gen(function* () {
  const settings = yield* Settings
  const pools = new Set<Pool>()
  /** By conversation, how many of its agents are in a turn. */
  const turns = new Map<string, number>()
  /** The scope of each start, until whatever it started has ended. */
  const started = new Map<Scope.Scope, Latch.Latch>()
  // One decision at a time, so that nothing is stopped or handed over between being chosen and being held.
  const deciding = Semaphore.withPermit(yield* Semaphore.make(1))

  const inUse = (): ReadonlyArray<Pool> => [...pools].filter(({ state }) => state().instances.length > 0)
  const placed = (): ReadonlyArray<Placed> =>
    inUse().flatMap(({ spec, state }) => state().instances.map((instance) => ({ spec, instance })))

  const stop = ({ spec, instance }: Placed): Effect.Effect<Effect.Effect<void>> =>
    inUse()
      .find((pool) => pool.spec === spec)
      ?.stop(instance.id) ?? Effect.succeed(Effect.void)

  const sweep = Effect.flatMap(Clock.currentTimeMillis, (now) =>
    Effect.forEach(expired(placed(), now), stop, { discard: true }),
  ).pipe(deciding)
  yield* (yield* Background).fork("idle instances", (yield* Ticker).every(sweep), { restart: true })

  const countTurn = Effect.fnUntraced(function* (conversation: string, change: 1 | -1) {
    const count = (turns.get(conversation) ?? 0) + change
    if (count > 0) turns.set(conversation, count)
    else turns.delete(conversation)
    const type = count === 0 ? "turnEnded" : count === change ? "turnBegan" : undefined
    if (type) for (const pool of inUse()) yield* pool.dispatch({ type, conversation })
  }, deciding)

  return {
    placed,
    stop,
    /** Stops the instances that have outlived their use. */
    sweep,

    join: (pool: Pool): Effect.Effect<unknown, never, Scope.Scope> =>
      Effect.acquireRelease(
        Effect.sync(() => pools.add(pool)),
        () => Effect.sync(() => pools.delete(pool)),
      ),

    /** While the scope lasts, the conversation keeps the instances that it used last, and those that it comes to use. */
    turn: (conversation: string): Effect.Effect<void, never, Scope.Scope> =>
      Effect.acquireRelease(countTurn(conversation, 1), () => countTurn(conversation, -1)),
    isInTurn: (conversation: string): boolean => turns.has(conversation),

    /** Notes a start that lasts as long as the scope. Gives the earlier ones, each with the wait for its end. */
    noteStart: Effect.gen(function* () {
      const [scope, ended, earlier] = [yield* Effect.scope, yield* Latch.make(), [...started]]
      started.set(scope, ended)
      yield* Effect.addFinalizer(() => Effect.map(ended.open, () => started.delete(scope)))
      return earlier.map(([other, { await: end }]) => ({ isEnding: () => other.state._tag === "Closed", end }))
    }).pipe(Effect.uninterruptible),

    /** Whether any session with the server at this address is busy. */
    isBusy: (url: string): boolean =>
      inUse().some(({ spec: { launch }, isBusy }) => launch.kind === "remote" && launch.url === url && isBusy()),

    /** Runs the choice of an instance, and again for a while if there is no room. */
    placing: <A, R>(choose: Effect.Effect<A, LimitExceeded, R>): Effect.Effect<A, LimitExceeded, R> =>
      Effect.retry(deciding(Effect.uninterruptible(choose)), WAIT_FOR_ROOM),

    hasFreeRoom(spec: UpstreamSpec): boolean {
      const room = roomFor(spec, placed(), settings)
      return "stop" in room && room.stop.length === 0
    },

    makeRoom: Effect.fnUntraced(function* (spec: UpstreamSpec) {
      const room = roomFor(spec, placed(), settings)
      if ("stop" in room) return yield* Effect.forEach(room.stop, stop, { discard: true })
      return yield* new LimitExceeded({
        limit:
          room.full === "server"
            ? instanceReason("serverFull", spec.server, settings.maxInstancesPerServer)
            : instanceReason("allFull", settings.maxInstances),
      })
    }),
  }
})

/** What concerns the instances of all upstreams together: their bounds, their idle time and conversations' turns. */
export class Pools extends Context.Service<Pools, Effect.Success<typeof make>>()("switchboard/Pools") {
  static readonly layer = Layer.effect(Pools, make)
}
