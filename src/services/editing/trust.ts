import * as Effect from "effect/Effect"
import { transportOf } from "../../domain/entry.ts"
import { ChangedMeanwhile } from "../../domain/errors.ts"
import type { Approve, Revoke } from "../../domain/requests.ts"
import { DesiredState } from "../desired/desired-state.ts"
import { subjectOf, TrustStore } from "../desired/trust-store.ts"
import { Files } from "../ports/files.ts"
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

export const untrust = Effect.fnUntraced(function* ({ root, cwd, names }: Revoke) {
  const trust = yield* TrustStore
  const project = root ?? (yield* snapshotOf({ cwd })).root
  // The folder may have been a project of its own, before one above it became a repository.
  const folders = new Set([project, ...(cwd && !root ? [yield* (yield* Files).realPath(cwd)] : [])])
  const revoked = yield* Effect.forEach(folders, (folder) => trust.revoke(folder, names?.length ? names : undefined))
  if (!root) yield* snapshotOf({ cwd })
  return [...new Set(revoked.flat())]
})

/** The servers that are approved as their files have them now. Looking at a project here starts none of them. */
export const trusted = Effect.fnUntraced(function* () {
  const { track } = yield* DesiredState
  const projects = yield* Effect.forEach(Object.keys(yield* (yield* TrustStore).read), (root) =>
    Effect.map(Effect.flatten(track(root)), ({ servers }) => {
      const approved = servers.filter(
        ({ layer, isTrusted, written }) => layer.scope === "project" && isTrusted && transportOf(written) !== "none",
      )
      return { root, servers: [...new Set(approved.map(({ name }) => name))] }
    }),
  )
  return projects.filter(({ servers }) => servers.length > 0)
})
