import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Latch from "effect/Latch"
import * as Result from "effect/Result"
import * as Schedule from "effect/Schedule"
import * as Scope from "effect/Scope"
import { ConnectionLost, type ServerError } from "../../domain/errors.ts"
import { Background } from "../background/background.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import type { Link } from "../ports/connector.ts"
import { ActiveLink } from "./active-link.ts"
import type { InstanceEvent } from "./state.ts"
import { isPassing, reconnectSchedule, STABLE_MS } from "./timing.ts"

export interface Supervised {
  readonly spec: UpstreamSpec
  readonly open: Effect.Effect<Link, ServerError, Scope.Scope>
  /** Runs while a link is in service. Its failure is the link's fault. */
  readonly watch: (active: ActiveLink) => Effect.Effect<never, ServerError>
  readonly dispatch: (event: InstanceEvent) => Effect.Effect<void>
}

export interface Supervisor {
  current(this: void): ActiveLink | undefined
  /** The link in service, or the outcome of an attempt that starts now. All callers share that attempt. */
  readonly connect: Effect.Effect<ActiveLink, ServerError>
}

/** Keeps one instance connected, from the first time that it is asked for until the scope closes. */
export const supervise = Effect.fnUntraced(function* ({
  spec,
  open,
  watch,
  dispatch,
}: Supervised): Effect.fn.Return<Supervisor, never, Background | Scope.Scope> {
  const { fork } = yield* Background
  const links = yield* Scope.fork(yield* Effect.scope, "parallel")
  const asked = yield* Latch.make()
  let attempt = Deferred.makeUnsafe<ActiveLink, ServerError>()
  let latest: ActiveLink | undefined

  const answerCallers = (outcome: Effect.Effect<ActiveLink, ServerError>): Effect.Effect<unknown> =>
    Effect.suspend(() => {
      const shared = attempt
      attempt = Deferred.makeUnsafe()
      asked.closeUnsafe()
      return Deferred.completeWith(shared, outcome)
    })

  /** In the background, so that a hung link never delays the next. */
  const closeLater = (scope: Scope.Closeable, active?: ActiveLink): Effect.Effect<void> => {
    const close = (active?.drained.await ?? Effect.void).pipe(
      Effect.andThen(Effect.uninterruptible(Scope.close(scope, Exit.void))),
      Effect.ensuring(active?.closed.open ?? Effect.void),
    )
    return Scope.provide(fork(spec.server, close), links)
  }

  const serve = Effect.fnUntraced(function* (active: ActiveLink) {
    yield* dispatch({ type: "connected", hasSession: active.link.hasSession })
    latest = active
    yield* answerCallers(Effect.succeed(active))
    yield* active.end(yield* Effect.raceAllFirst([active.ended, active.link.lost, Effect.flip(watch(active))]))
    return yield* active.ended
  })

  const newSchedule = Effect.map(Schedule.toStep(reconnectSchedule(spec)), (step) => ({ step, retries: 0 }))

  /** Reports a fault, and gives the delay before the next attempt; nothing if the schedule has ended. */
  const backOff = Effect.fnUntraced(function* (error: ServerError, schedule: Effect.Success<typeof newSchedule>) {
    const next = Result.getOrUndefined(yield* Effect.result(schedule.step(yield* Clock.currentTimeMillis, error)))
    const retryInMs = next && Duration.toMillis(next[1])
    schedule.retries++
    yield* dispatch({ type: "failed", error, retryInMs, isPassing: !!next && isPassing(spec, error, schedule.retries) })
    return retryInMs
  })

  const stayConnected = Effect.gen(function* () {
    yield* dispatch({ type: "connecting" })
    let schedule = yield* newSchedule
    for (;;) {
      const scope = yield* Scope.fork(links)
      const opened = yield* Effect.result(Scope.provide(open, scope))
      let retryInMs: number | undefined
      if (Result.isFailure(opened)) {
        yield* closeLater(scope)
        retryInMs = yield* backOff(opened.failure, schedule)
        yield* answerCallers(Effect.fail(opened.failure))
      } else {
        const active = new ActiveLink(opened.success)
        const since = yield* Clock.currentTimeMillis
        const fault = yield* serve(active)
        yield* closeLater(scope, active)
        if (!fault) return yield* dispatch({ type: "closed" })
        if ((yield* Clock.currentTimeMillis) - since >= STABLE_MS) schedule = yield* newSchedule
        retryInMs = yield* backOff(fault, schedule)
      }
      if (retryInMs === undefined) return
      yield* Effect.raceFirst(asked.await, Effect.sleep(retryInMs))
    }
  })

  const stopped = Effect.suspend(() => Deferred.fail(attempt, new ConnectionLost({ detail: "it was stopped" })))
  yield* Effect.addFinalizer(() => Effect.andThen(latest?.end() ?? Effect.void, stopped))
  yield* fork(spec.server, Effect.forever(Effect.andThen(asked.await, stayConnected)), { restart: true })

  const current = (): ActiveLink | undefined => (latest?.inService ? latest : undefined)
  return {
    current,
    connect: Effect.suspend(() => {
      const active = current()
      if (active) return Effect.succeed(active)
      const shared = attempt
      asked.openUnsafe()
      return Deferred.await(shared)
    }),
  }
})
