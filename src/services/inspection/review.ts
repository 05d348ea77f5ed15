import * as Effect from "effect/Effect"
import { findEndpoint } from "../../domain/connection.ts"
import { invalid, NotFound, Unanswered } from "../../domain/errors.ts"
import { reviewReason } from "../../domain/reasons/review.ts"
import type { AcceptReview, ReviewRef } from "../../domain/requests.ts"
import type { Review } from "../../domain/review.ts"
import { declareConnection } from "../desired/server.ts"
import { digest } from "../digest.ts"
import { pick, snapshotOf } from "../projects/lookup.ts"
import { diffOf } from "../review/diff.ts"
import type { Verdict } from "../review/reviewer.ts"
import { bindDeclared, hold } from "../running/testing.ts"

/** A connection's endpoint can be reviewed before it is switched to. */
const subjectOf = Effect.fnUntraced(function* ({ endpoint: label, ...ref }: ReviewRef) {
  const snapshot = yield* snapshotOf(ref)
  const bound = yield* pick(snapshot, ref)
  const { name, endpoint, layer } = bound.server
  if (label === undefined || label === endpoint?.label) return bound
  const connection = endpoint && snapshot.connections.find((each) => each.name === name)
  if (!connection || !findEndpoint(connection, label)) {
    const suggestions = connection?.endpoints.map((each) => each.label) ?? []
    return yield* new NotFound({ kind: "endpoint", wanted: label, suggestions })
  }
  return yield* bindDeclared(declareConnection(layer.file, { ...connection, active: label }), snapshot.root)
})

const revisionOf = ({ changes }: Verdict, endpoint: string | undefined): string => digest([endpoint, changes])

/** The changes that a notice is about. If none is known, the server is asked for its tools now. */
export const review = Effect.fnUntraced(function* (ref: ReviewRef) {
  const bound = yield* subjectOf(ref)
  const { name: server, endpoint } = bound.server
  const { tools, list } = yield* hold(bound)
  yield* tools.followReview
  if (!tools.changes()) yield* Effect.mapError(list, (reason) => new Unanswered({ server, mayHaveRun: false, reason }))
  const verdict = tools.verdict()
  return {
    server,
    endpoint: endpoint?.label,
    revision: revisionOf(verdict, endpoint?.label),
    summary: tools.changes(),
    changes: verdict.changes.toSorted((a, b) => Number(!a.heldBack) - Number(!b.heldBack)).map(diffOf),
  } satisfies Review
})

/** No tool of the model's leads here. */
export const accept = Effect.fnUntraced(function* ({ revision, ...ref }: AcceptReview) {
  const bound = yield* subjectOf(ref)
  const { name, endpoint } = bound.server
  yield* (yield* hold(bound)).tools.accept((verdict) =>
    revisionOf(verdict, endpoint?.label) === revision ? Effect.void : invalid(reviewReason("changedAgain", name)),
  )
})
