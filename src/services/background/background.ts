import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import { statusReason } from "../../domain/reasons/status.ts"
import { inEarnest } from "../ports/files.ts"
import { Incidents } from "./incidents.ts"

const RESTARTS = Schedule.min([Schedule.exponential("100 millis"), Schedule.spaced("30 seconds")])

/** Enough of a stack trace to find the place. */
const TRACE_LINES = 4

const traceOf = (cause: Cause.Cause<unknown>): string => Cause.pretty(cause).split("\n", TRACE_LINES).join("\n")

export interface ForkOptions {
  /** For work that must go on for as long as the scope lasts. */
  readonly restart?: boolean
}

const make = Effect.gen(function* () {
  const incidents = yield* Incidents
  const reportDefect = (
    subject: string,
    cause: Cause.Cause<unknown>,
    isRestarted: boolean = true,
  ): Effect.Effect<void> => incidents.report(subject, statusReason("defect", traceOf(cause), isRestarted))

  return {
    reportDefect,

    /** Starts `work` now, in the scope. If it fails or dies, that becomes an incident about `subject`. */
    fork<R>(
      this: void,
      subject: string,
      work: Effect.Effect<unknown, unknown, R>,
      { restart = false }: ForkOptions = {},
    ): Effect.Effect<void, never, R | Scope.Scope> {
      const watched = Effect.catchCause(inEarnest(work), (cause) =>
        Cause.hasInterruptsOnly(cause)
          ? Effect.interrupt
          : Effect.andThen(reportDefect(subject, cause, restart), Effect.fail(cause)),
      )
      return Effect.asVoid(
        Effect.forkScoped(Effect.ignore(restart ? Effect.retry(watched, RESTARTS) : watched), {
          startImmediately: true,
        }),
      )
    },
  }
})

/** The one way to start a fiber that nobody waits for, so that none ends unseen. */
export class Background extends Context.Service<Background, Effect.Success<typeof make>>()("switchboard/Background") {
  static readonly layer = Layer.effect(Background, make)
}
