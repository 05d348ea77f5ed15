import * as Effect from "effect/Effect"
import { isEnabled } from "../../domain/entry.ts"
import type { ServerError } from "../../domain/errors.ts"
import { describe, describeProblem } from "../../domain/explain.ts"
import { type Localized, say } from "../../domain/localized.ts"
import { messageOf } from "../../domain/message.ts"
import { statusReason } from "../../domain/reasons/status.ts"
import { type BoundServer, type Snapshot, upstreamOf } from "../projects/snapshot.ts"

const inBoth = (word: (locale: "en" | "zh") => string): Localized => say(word("en"), word("zh"))

/** A cached tool list proves nothing, so it connects. */
const connect = Effect.fnUntraced(function* (bound: BoundServer): Effect.fn.Return<void, ServerError> {
  const upstream = yield* Effect.mapError(upstreamOf(bound), ({ reason }) => reason)
  yield* upstream.start()
  // Anyone may be let in to list the tools, with credentials that a call has been refused for.
  const refusal = upstream.state().refusal?.error
  if (refusal) return yield* refusal
})

/** Starts a project's `required` servers side by side, and says why each one that is not up cannot be used. */
export const unmetRequirements = Effect.fnUntraced(function* ({
  servers,
  problems,
  byName,
}: Snapshot): Effect.fn.Return<ReadonlyArray<Localized>> {
  const required = servers.filter(
    ({ server }) => server.config.required && isEnabled(server.config) && !server.shadowedBy,
  )
  const failures = yield* Effect.forEach(
    required,
    (bound) =>
      connect(bound).pipe(
        Effect.as([]),
        Effect.catch((error) => Effect.succeed([inBoth((locale) => describe(error, locale))])),
        Effect.catchDefect((defect) => Effect.succeed([statusReason("defect", messageOf(defect), false)])),
        Effect.map((causes) => causes.map((cause) => statusReason("requiredUnavailable", bound.server.name, cause))),
      ),
    { concurrency: "unbounded" },
  )
  // An entry that cannot be read does not count if a higher one has its name anyway.
  const unreadable = problems.filter(({ required: isRequired, server = "" }) => {
    const owner = byName.get(server)?.server
    return isRequired && (!owner || owner.heldBy !== undefined)
  })
  return [
    ...unreadable.map((problem) =>
      statusReason(
        "requiredUnavailable",
        problem.server,
        inBoth((locale) => describeProblem(problem, locale)),
      ),
    ),
    ...failures.flat(),
  ]
})
