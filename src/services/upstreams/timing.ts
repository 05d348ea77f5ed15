import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import type { ServerError } from "../../domain/errors.ts"
import type { UpstreamSpec } from "../desired/server.ts"

/** A link that lasted this long starts the schedule afresh. */
export const STABLE_MS = 30_000

/** Through this many retries a server shows as `connecting`. */
const PASSING_RETRIES = 3

/** A bridge may come to accept its key again, as after its own restart. */
const REFUSED_CONNECTION_MS = 30_000

export interface Probing {
  readonly everyMs: number
  readonly limitMs: number
}

export function probingOf({ isConnection, launch }: UpstreamSpec): Probing {
  if (isConnection) return { everyMs: 5000, limitMs: 5000 }
  // A failed probe ends a process, so a busy one gets longer.
  return { everyMs: 30_000, limitMs: launch.kind === "remote" ? 10_000 : 30_000 }
}

/** Three more timeouts would keep a connection that hangs from turning red in time. */
export const isPassing = (spec: UpstreamSpec, error: ServerError, retry: number): boolean =>
  retry <= PASSING_RETRIES && !(spec.isConnection && error._tag === "TimedOut")

/** Whether and when to try again after each failure. Where it ends, the server rests until it is asked for. */
export function reconnectSchedule(spec: UpstreamSpec): Schedule.Schedule<unknown, ServerError> {
  const { enabled, initialDelayMs, maxDelayMs, maxAttempts } = spec.reconnect
  const { everyMs } = probingOf(spec)
  const longest = spec.isConnection ? Math.min(maxDelayMs, everyMs) : maxDelayMs
  const backOff = Schedule.min([Schedule.exponential(initialDelayMs), Schedule.spaced(longest)]).pipe(
    Schedule.jittered,
    Schedule.modifyDelay(({ duration }) => Effect.succeed(Math.min(Duration.toMillis(duration), longest))),
    Schedule.upTo({ times: maxAttempts }),
  )
  const delays: Schedule.Schedule<unknown, ServerError> =
    spec.launch.kind === "remote" ? Schedule.concat(backOff, Schedule.spaced(everyMs)) : backOff
  const mayPass = ({ _tag }: ServerError): boolean =>
    _tag === "Unauthorized" ? spec.isConnection : _tag !== "RunsOnlyOnce"
  return delays.pipe(
    Schedule.while(({ input }) => enabled && mayPass(input)),
    Schedule.modifyDelay(({ input, duration }) =>
      Effect.succeed(input._tag === "Unauthorized" ? REFUSED_CONNECTION_MS : duration),
    ),
  )
}
