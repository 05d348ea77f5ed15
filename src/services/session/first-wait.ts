import * as Effect from "effect/Effect"
import { statusReason } from "../../domain/reasons/status.ts"
import type { Notifier } from "../ports/notifier.ts"
import type { Upstream } from "../upstreams/upstream.ts"

const FIRST_WAIT = "5 seconds"

/** For a server that has used up the first wait before, in any run. */
const REPEATED_WAIT = "300 millis"

/** Waits, for all of them side by side, until servers with no catalog have listed their tools or failed to. */
export const waitForTools = (upstreams: ReadonlyArray<Upstream>, notifier: Notifier["Service"]): Effect.Effect<void> =>
  Effect.forEach(
    upstreams,
    Effect.fnUntraced(function* ({ spec: { server }, tools, firstOutcome, status }) {
      const inTime = yield* firstOutcome.pipe(
        Effect.as(true),
        Effect.timeoutOrElse({
          duration: tools.isSlow() ? REPEATED_WAIT : FIRST_WAIT,
          orElse: () => Effect.succeed(false),
        }),
      )
      if (inTime) return
      const { installing } = status()
      // A download that makes progress says nothing about how long the next start will take.
      if (installing?.files) return yield* notifier.tell(statusReason("stillInstalling", server, installing.package))
      yield* tools.markSlow
      yield* notifier.tell(statusReason("slowFirstListing", server))
    }),
    { concurrency: "unbounded", discard: true },
  )
