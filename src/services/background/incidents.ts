import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as SubscriptionRef from "effect/SubscriptionRef"
import { describeIncident } from "../../domain/explain.ts"
import { say } from "../../domain/localized.ts"
import type { Reason } from "../../domain/reason.ts"
import { type Incident, isoTime } from "../../domain/status.ts"
import { Notifier } from "../ports/notifier.ts"
import { Redactor } from "../secrets/redactor.ts"

const make = Effect.gen(function* () {
  const notifier = yield* Notifier
  const { redact } = yield* Redactor
  const open = yield* SubscriptionRef.make<ReadonlyArray<Incident>>([])
  const about = (subject: string): Incident | undefined =>
    SubscriptionRef.getUnsafe(open).find((incident) => incident.subject === subject)
  const replace = (subject: string, ...next: ReadonlyArray<Incident>): Effect.Effect<void> =>
    SubscriptionRef.update(open, (all) => [...all.filter((incident) => incident.subject !== subject), ...next])

  return {
    current: SubscriptionRef.get(open),
    changes: SubscriptionRef.changes(open),

    /** Redacts the reason, prints it, and shows it in the status until it is resolved. A subject has one at most. */
    report: Effect.fnUntraced(function* (subject: string, raw: Reason) {
      const reason = { ...raw, en: redact(raw.en), zh: redact(raw.zh) }
      if (about(subject)?.reason.en === reason.en) return
      const incident = { subject, reason, at: isoTime(yield* Clock.currentTimeMillis) }
      yield* replace(subject, incident)
      yield* notifier.tell(
        say(describeIncident(incident, "en"), describeIncident(incident, "zh")),
        `${subject} ${reason.code}`,
      )
    }),

    resolve: (subject: string): Effect.Effect<void> =>
      Effect.suspend(() => (about(subject) ? replace(subject) : Effect.void)),
  }
})

/** Where a failure goes that has no caller to be returned to. The page, stderr, `status` and doctor show them. */
export class Incidents extends Context.Service<Incidents, Effect.Success<typeof make>>()("switchboard/Incidents") {
  static readonly layer = Layer.effect(Incidents, make)
}
