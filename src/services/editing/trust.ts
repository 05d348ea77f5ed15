import * as Effect from "effect/Effect"
import { ChangedMeanwhile } from "../../domain/errors.ts"
import type { Approve, SomeServers } from "../../domain/requests.ts"
import { subjectOf, TrustStore } from "../desired/trust-store.ts"
import { snapshotOf } from "../projects/lookup.ts"

export const approve = Effect.fnUntraced(function* (request: Approve) {
  const { root, servers } = yield* snapshotOf(request)
  const declared = servers.map(({ server }) => server).filter(({ layer }) => layer.scope === "project")
  const shown = declared.filter(({ revision }) => request.revisions.includes(revision))
  if (shown.length < new Set(request.revisions).size) {
    const changed = declared.find((server) => server.approval && !shown.includes(server))
    return yield* new ChangedMeanwhile({ server: changed?.name ?? "An entry", file: changed?.layer.file ?? root })
  }
  if (shown.length > 0) yield* (yield* TrustStore).approve(root, shown.map(subjectOf))
  yield* snapshotOf(request)
  return shown.map(({ name }) => name)
})

export const untrust = Effect.fnUntraced(function* (request: SomeServers) {
  const { root } = yield* snapshotOf(request)
  const revoked = yield* (yield* TrustStore).revoke(root, request.names?.length ? request.names : undefined)
  yield* snapshotOf(request)
  return [...new Set(revoked)]
})

export const trusted = () =>
  Effect.map(
    TrustStore.use(({ read }) => read),
    (approvals) =>
      Object.entries(approvals).map(([root, held]) => ({
        root,
        servers: [...new Set(Object.values(held).map(({ name }) => name))],
      })),
  )
