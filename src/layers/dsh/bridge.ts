import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { messageOf } from "../../domain/message.ts"
import { type HostPart, hostReason } from "../../domain/reasons/host.ts"
import { Background } from "../../services/background/background.ts"
import { Incidents } from "../../services/background/incidents.ts"

const subjectOf = (part: HostPart): string => `DSH ${part}`

const make = Effect.gen(function* () {
  const incidents = yield* Incidents
  const background = yield* Background
  const runFork = Effect.runForkWith(yield* Effect.context<Scope.Scope>())
  const runPromise = yield* FiberSet.makeRuntimePromise()

  const report = (part: HostPart, thrown: unknown): Effect.Effect<void> =>
    incidents.report(subjectOf(part), hostReason("failed", part, messageOf(thrown)))

  /** If `work` fails or dies, that is reported and gives undefined. */
  const guard = <A, R>(part: HostPart, work: Effect.Effect<A, unknown, R>): Effect.Effect<A | undefined, never, R> =>
    Effect.catchCause(work, (cause) =>
      Cause.hasInterruptsOnly(cause) ? Effect.interrupt : Effect.as(report(part, Cause.squash(cause)), undefined),
    )

  /** Starts `work` from a callback that the host does not wait for. */
  function start(part: HostPart, work: Effect.Effect<unknown, unknown>): void {
    runFork(background.fork(subjectOf(part), guard(part, work)))
  }

  return {
    report,
    guard,
    start,
    recovered: (part: HostPart): Effect.Effect<void> => incidents.resolve(subjectOf(part)),

    /** Calls into the host. If that throws, it is reported and gives undefined. */
    attempt<A>(this: void, part: HostPart, call: () => A): A | undefined {
      try {
        return call()
      } catch (thrown) {
        start(part, Effect.fail(thrown))
        return undefined
      }
    },

    /** Runs `work` for a callback that the host waits for. It never rejects: that would fail a turn or end the host. */
    wait: <A>(part: HostPart, work: Effect.Effect<A, unknown>, signal?: AbortSignal): Promise<A | undefined> =>
      // What is left to reject is an interruption, by `signal` or by the plugin's unloading.
      runPromise(guard(part, work), signal && { signal }).catch(() => undefined),

    /** Makes a registration in the host, which lasts as long as the scope. */
    register: (part: HostPart, add: () => () => unknown): Effect.Effect<void, never, Scope.Scope> =>
      Effect.acquireRelease(Effect.sync(add), (remove) =>
        guard(
          part,
          Effect.promise(async () => remove()),
        ),
      ).pipe((registered) => guard(part, registered), Effect.asVoid),
  }
})

/**
 * Joins the host's callbacks to Effect. The host changes every few weeks, so whatever it throws becomes an incident
 * that says what is lost, and the turn goes on.
 */
export class Bridge extends Context.Service<Bridge, Effect.Success<typeof make>>()("switchboard/Bridge") {
  static readonly layer = Layer.effect(Bridge, make)
}
