import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { adjusted } from "../../domain/adjustment.ts"
import type { JsonObject } from "../../domain/catalog.ts"
import { transportOf } from "../../domain/entry.ts"
import { AlreadyExists, ChangedMeanwhile, invalid } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { keepingName, validName } from "../../domain/names.ts"
import type * as Request from "../../domain/requests.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { applyMarks } from "../../domain/secret-marks.ts"
import type { Edit } from "../config/edit.ts"
import { readNewEntry } from "../config/read.ts"
import { type ConfigLayer, isWritable, layersOf } from "../desired/layers.ts"
import { declare } from "../desired/server.ts"
import { type Subject, TrustStore } from "../desired/trust-store.ts"
import { asShown, pick, snapshotOf } from "../projects/lookup.ts"
import type { Snapshot } from "../projects/snapshot.ts"
import { testDeclared } from "../running/testing.ts"
import { stash, unmask } from "../secrets/stash.ts"
import {
  changeOf,
  declares,
  destinationOf,
  type EditPlan,
  readOnly,
  secretOwnerOf,
  stillDeclared,
  wouldAwaitApproval,
  writeConfig,
} from "./config-writer.ts"
import { takenNames } from "../projects/taken-names.ts"

export const parse = (config: JsonObject, adjusts: boolean = false) =>
  Effect.mapError(Effect.fromResult(readNewEntry(config, { adjusts })), invalid)

/** What the user writes is approved by that act. */
export const awaitsApprovalOf = (root: string, entry: Subject, author: Request.Author) =>
  author === "user" ? Effect.succeed(false) : wouldAwaitApproval(root, entry)

export const add = Effect.fnUntraced(function* (request: Request.AddServer, author: Request.Author) {
  const snapshot = yield* snapshotOf(request)
  const { root, servers } = snapshot
  const layer = yield* destinationOf(root, request)
  const name = validName(request.name)
  const read = yield* parse(request.config, request.scope === "local")
  const typed = keepingName(request.name, yield* unmask(read, undefined))
  const { config, secrets } = yield* Effect.fromResult(applyMarks(typed, request))
  if (servers.length >= LIMITS.servers) return yield* invalid(entryReason("tooManyServers"))
  // A mask or an adjustment is there for another entry's name.
  const hasTarget = transportOf(config) !== "none"
  const clash = hasTarget && !request.override && (yield* takenNames(snapshot, layer))({ name, config })
  if (clash) return yield* clash

  const { vaulted, kept } = yield* writeConfig(
    root,
    layer,
    author,
    "seen",
    Effect.fnUntraced(function* (declared) {
      // The user's own entry takes over what they had adjusted in another's.
      const before = declared.entries.find((entry) => entry.name === name)?.config
      const adjustment = hasTarget && layer.scope === "local" && before && transportOf(before) === "none" && before
      if (!adjustment && declares(declared, name)) return yield* new AlreadyExists({ taken: name, where: layer.file })
      const whole = adjustment && adjustment.tools ? adjusted(config, { tools: adjustment.tools }) : config
      const stashed = yield* stash(
        [{ name, place: layer.file, config: whole, secrets }],
        yield* secretOwnerOf(root, layer),
      )
      const op = adjustment ? "replace" : "add"
      return {
        ...stashed,
        edits: stashed.entries.map((entry): Edit => ({ op, name: request.name, config: entry.config })),
      }
    }),
  )
  const awaitsApproval = yield* awaitsApprovalOf(root, { layer, name, config }, author)
  return { ...(yield* changeOf(root, name, layer.file, vaulted)), kept, awaitsApproval }
})

export const testDraft = Effect.fnUntraced(function* (request: Request.TestDraft) {
  const snapshot = yield* snapshotOf(request)
  const saved = (yield* Effect.catchTag(pick(snapshot, request), "NotFound", () => Effect.undefined))?.server
  const name = validName(request.name)
  const config = yield* Effect.flatMap(parse(request.config), (read) => unmask(read, saved?.written))
  const layer = saved?.layer ?? (yield* destinationOf(snapshot.root, request))
  return yield* testDeclared(declare(layer, { name, declaredName: request.name, config }), snapshot.root, true)
})

/** An adjustment, or an entry that is too malformed to be a server, can still be removed. */
const otherEntry = Effect.fnUntraced(function* (
  { root, problems, adjustments }: Snapshot,
  { name: typed, file, scope }: Request.ServerRef,
) {
  const name = validName(typed)
  const fits = (layer: ConfigLayer): boolean =>
    (file ?? layer.file) === layer.file && (scope ?? layer.scope) === layer.scope
  const holders = [
    ...problems.filter(({ server }) => server === name),
    ...adjustments.filter((each) => each.name === name),
  ]
  const layer = (yield* layersOf(root)).find(
    (each) => fits(each) && holders.some((holder) => holder.file === each.file),
  )
  return layer && { name, layer }
})

export const remove = Effect.fnUntraced(function* (ref: Request.EntryRef, author: Request.Author) {
  const snapshot = yield* snapshotOf(ref)
  const picked = yield* Effect.result(pick(snapshot, ref))
  const server = Result.getOrUndefined(picked)?.server
  const { name, layer } = server ?? (yield* otherEntry(snapshot, ref)) ?? (yield* Effect.fromResult(picked)).server
  if (layer.kind === "connections") return yield* invalid(entryReason("isConnection", name))
  if (!isWritable(layer)) return yield* readOnly({ name, layer })
  if (ref.revision)
    yield* server ? asShown(server, ref.revision) : new ChangedMeanwhile({ server: name, file: layer.file })
  yield* writeConfig(
    snapshot.root,
    layer,
    author,
    "kept",
    Effect.fnUntraced(function* (declared) {
      if (server && ref.revision) yield* stillDeclared(declared, server, "whole")
      return { edits: declares(declared, name) ? [{ op: "remove", name }] : [] } satisfies EditPlan
    }),
  )
  if (layer.scope === "project") yield* (yield* TrustStore).forget(snapshot.root, { name, layer })
  return yield* changeOf(snapshot.root, name, layer.file)
})
