import * as Effect from "effect/Effect"
import { ChangedMeanwhile, invalid, type InvalidInput, NotFound } from "../../domain/errors.ts"
import type { InProject, ServerRef, SomeServers } from "../../domain/requests.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import type { Declared } from "../desired/server.ts"
import { Projects } from "./projects.ts"
import { knownName, ownerOf, type BoundServer, type Snapshot } from "./snapshot.ts"

export const openProject = ({ cwd }: InProject) => Projects.use((projects) => projects.open(cwd))

export const snapshotOf = (request: InProject) => Effect.flatMap(openProject(request), ({ current }) => current)

/** A name is taken as the host knows it, or as its file spells it. */
export function pick(
  snapshot: Snapshot,
  { name: typed, file, scope }: Omit<ServerRef, "cwd">,
): Effect.Effect<BoundServer, NotFound | InvalidInput> {
  const { servers, byName, problems } = snapshot
  const name = knownName(byName, typed)
  if (!file && !scope && byName.has(name)) return ownerOf(snapshot, name)
  const found = servers.find(
    ({ server }) =>
      (server.name === name || server.declaredName === name) &&
      (file ?? server.layer.file) === server.layer.file &&
      (scope ?? server.layer.scope) === server.layer.scope,
  )
  if (found) return Effect.succeed(found)
  if (byName.has(name)) return new NotFound({ kind: "server", wanted: `${name} (${file ?? scope})`, suggestions: [] })
  const problem = problems.find((each) => each.server === name && (file ?? each.file) === each.file)
  if (!problem) return ownerOf(snapshot, name)
  const { file: where, message } = problem
  return invalid(entryReason("malformed", name, where, message))
}

/** For a change of options. The local scope can adjust any entry, so it picks the one that has the name. */
export const pickToAdjust = (
  snapshot: Snapshot,
  { name, file, scope }: Omit<ServerRef, "cwd">,
): ReturnType<typeof pick> => pick(snapshot, { name, file, scope: scope === "local" ? undefined : scope })

/** Refuses if the entry is no longer the one that the user was shown. */
export const asShown = (
  { name, layer, revision }: Declared,
  shown: string | undefined,
): Effect.Effect<void, ChangedMeanwhile> =>
  (shown ?? revision) === revision ? Effect.void : new ChangedMeanwhile({ server: name, file: layer.file })

export const serverOf = (ref: ServerRef) => Effect.flatMap(snapshotOf(ref), (snapshot) => pick(snapshot, ref))

export const serversOf = Effect.fnUntraced(function* (request: SomeServers) {
  const snapshot = yield* snapshotOf(request)
  if (request.names?.length) return yield* Effect.forEach(request.names, (name) => pick(snapshot, { name }))
  return [...snapshot.byName.values()].filter(({ server }) => !server.shadowedBy)
})
