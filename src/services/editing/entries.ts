import * as Effect from "effect/Effect"
import type { JsonObject } from "../../domain/catalog.ts"
import { type Declarations, type Entry, isEnabled, transportOf } from "../../domain/entry.ts"
import { AlreadyExists, ChangedMeanwhile, invalid, ReadOnlySource } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { keepingName, validName } from "../../domain/names.ts"
import type { Change } from "../../domain/overview.ts"
import type * as Request from "../../domain/requests.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import type { Edit } from "../config/edit.ts"
import { readNewEntry } from "../config/read.ts"
import { type ConfigLayer, isWritable, layersOf } from "../desired/layers.ts"
import { declare, type Declared } from "../desired/server.ts"
import { TrustStore } from "../desired/trust-store.ts"
import { Environment } from "../ports/environment.ts"
import type { Snapshot } from "../projects/snapshot.ts"
import { stash, unmask } from "../secrets/stash.ts"
import { declares, destinationOf, type EditPlan, writeConfig } from "./config-writer.ts"
import { changeOptions } from "../endpoints/changes.ts"
import { asShown, pick, snapshotOf } from "../projects/lookup.ts"
import { testDeclared } from "../running/testing.ts"

export const parse = (config: JsonObject) => Effect.mapError(Effect.fromResult(readNewEntry(config)), invalid)

/** Also makes the change hold in this process before the caller is answered. */
export const changeOf = Effect.fnUntraced(function* (
  root: string,
  name: string,
  file: string,
  vaulted: ReadonlyArray<string> = [],
) {
  const { servers } = yield* snapshotOf({ cwd: root })
  const server = servers.find((bound) => bound.server.name === name && bound.server.layer.file === file)?.server
  return { name, file, vaulted, shadowedBy: server?.shadowedBy?.layer.file } satisfies Change
})

export const readOnly = ({ name, layer }: Pick<Declared, "name" | "layer">): ReadOnlySource =>
  new ReadOnlySource({ server: name, file: layer.file })

/** The entry as the file has it under the lock, which must be the one that the caller saw. */
export function stillDeclared(
  { entries }: Declarations,
  { name, layer }: Pick<Declared, "name" | "layer">,
  revision?: string,
): Effect.Effect<Entry, ChangedMeanwhile> {
  const entry = entries.find((candidate) => candidate.name === name)
  const isSame = entry && (revision === undefined || declare(layer, entry).revision === revision)
  return isSame ? Effect.succeed(entry) : Effect.fail(new ChangedMeanwhile({ server: name, file: layer.file }))
}

export const add = Effect.fnUntraced(function* (request: Request.AddServer, author: Request.Author) {
  const { root, servers } = yield* snapshotOf(request)
  const layer = yield* destinationOf(root, request)
  const name = validName(request.name)
  const config = yield* Effect.flatMap(parse(request.config), (read) => unmask(read, undefined))
  if (servers.length >= LIMITS.servers) {
    return yield* invalid(entryReason("tooManyServers"))
  }
  const { vaulted } = yield* writeConfig(
    root,
    layer,
    author,
    "seen",
    Effect.fnUntraced(function* (declared) {
      if (declares(declared, name)) return yield* new AlreadyExists({ taken: name, where: layer.file })
      const stashed = yield* stash([{ name, place: layer.file, config: keepingName(request.name, config) }])
      return {
        ...stashed,
        edits: stashed.entries.map((entry): Edit => ({ op: "add", name: request.name, config: entry.config })),
      }
    }),
  )
  return yield* changeOf(root, name, layer.file, vaulted)
})

export const testDraft = Effect.fnUntraced(function* (request: Request.TestDraft) {
  const snapshot = yield* snapshotOf(request)
  const saved = (yield* Effect.catchTag(pick(snapshot, request), "NotFound", () => Effect.undefined))?.server
  const name = validName(request.name)
  const config = yield* Effect.flatMap(parse(request.config), (read) => unmask(read, saved?.config))
  const layer = saved?.layer ?? (yield* destinationOf(snapshot.root, request))
  return yield* testDeclared(declare(layer, { name, declaredName: request.name, config }), snapshot.root)
})

/** An entry that is too malformed to be a server can still be removed. */
const malformed = Effect.fnUntraced(function* ({ root, problems }: Snapshot, { name, file, scope }: Request.ServerRef) {
  const fits = (layer: ConfigLayer): boolean =>
    (file ?? layer.file) === layer.file && (scope ?? layer.scope) === layer.scope
  const layers = layersOf(yield* Environment, root).filter(fits)
  const layer = layers.find((candidate) =>
    problems.some((problem) => problem.server === name && problem.file === candidate.file),
  )
  return layer && { name, layer }
})

export const remove = Effect.fnUntraced(function* (ref: Request.EntryRef, author: Request.Author) {
  const snapshot = yield* snapshotOf(ref)
  const { name, layer } = yield* pick(snapshot, ref).pipe(
    Effect.map(({ server }) => server),
    Effect.catch((error) =>
      Effect.flatMap(malformed(snapshot, ref), (found) => (found ? Effect.succeed(found) : Effect.fail(error))),
    ),
  )
  if (layer.kind === "connections") return yield* invalid(entryReason("isConnection", name))
  if (!isWritable(layer)) return yield* readOnly({ name, layer })
  yield* writeConfig(
    snapshot.root,
    layer,
    author,
    "kept",
    Effect.fnUntraced(function* (declared) {
      if (ref.revision) yield* stillDeclared(declared, { name, layer }, ref.revision)
      return { edits: declares(declared, name) ? [{ op: "remove", name }] : [] } satisfies EditPlan
    }),
  )
  if (layer.scope === "project") yield* (yield* TrustStore).forget(snapshot.root, { name, layer })
  return yield* changeOf(snapshot.root, name, layer.file)
})

const mask = Effect.fnUntraced(function* (
  root: string,
  name: string,
  destination: Request.Destination,
  author: Request.Author,
) {
  const layer = yield* destinationOf(root, destination)
  yield* writeConfig(root, layer, author, "kept", (declared) =>
    Effect.succeed<EditPlan>({
      edits: [
        declares(declared, name)
          ? { op: "switch", name, enabled: false }
          : { op: "add", name, config: { disabled: true } },
      ],
    }),
  )
  return yield* changeOf(root, name, layer.file)
})

export const setEnabled = Effect.fnUntraced(function* (
  { enabled, ...ref }: Request.SetEnabled,
  author: Request.Author,
) {
  const snapshot = yield* snapshotOf(ref)
  const { root } = snapshot
  // Switching off in a scope that does not declare the server masks it there.
  const { server } = yield* Effect.catch(pick(snapshot, ref), (error) =>
    enabled || ref.file || error._tag !== "NotFound" ? error : pick(snapshot, { name: ref.name }),
  )
  const { name, layer, shadowedBy } = server
  yield* asShown(server, ref.revision)
  const turn = (entry: Declared) =>
    writeConfig(root, entry.layer, author, "kept", (declared) =>
      Effect.as<EditPlan>({ edits: [{ op: "switch", name: entry.name, enabled }] })(
        stillDeclared(declared, entry, entry.revision),
      ),
    )

  if (layer.kind === "connections") {
    yield* changeOptions(name, ({ enabled: _enabled, disabled: _disabled, ...options }) =>
      enabled ? options : { ...options, disabled: true },
    )
  } else if (!enabled) {
    const scope = ref.scope ?? layer.scope
    if (!isWritable(layer) || scope !== layer.scope) return yield* mask(root, name, { scope }, author)
    yield* turn(server)
  } else {
    if (shadowedBy && transportOf(shadowedBy.config) === "none" && isWritable(shadowedBy.layer)) yield* turn(shadowedBy)
    if (!isEnabled(server.config)) yield* isWritable(layer) ? turn(server) : readOnly(server)
  }
  return yield* changeOf(root, name, layer.file)
})
