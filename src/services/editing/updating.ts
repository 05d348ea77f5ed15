import * as Effect from "effect/Effect"
import type { JsonObject } from "../../domain/catalog.ts"
import { type Entry, Options } from "../../domain/entry.ts"
import * as Record from "effect/Record"
import { AlreadyExists, invalid } from "../../domain/errors.ts"
import { validName } from "../../domain/names.ts"
import type { Author, UpdateServer } from "../../domain/requests.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { applyMarks } from "../../domain/secret-marks.ts"
import type { Edit } from "../config/edit.ts"
import { fieldAt, withFields } from "../config/set-fields.ts"
import { isWritable } from "../desired/layers.ts"
import { TrustStore } from "../desired/trust-store.ts"
import { asShown, pickToAdjust, snapshotOf } from "../projects/lookup.ts"
import { stash, unmask } from "../secrets/stash.ts"
import { changeOf, declares, readOnly, secretOwnerOf, stillDeclared, writeConfig } from "./config-writer.ts"
import { awaitsApprovalOf, parse } from "./entries.ts"
import { changeOptions } from "./options.ts"
import { checkNewName, keepAcceptedTools, planLoginMove, underNewName } from "./renaming.ts"

const MAY_HOLD_SECRETS = new Set(["command", "args", "env", "url", "headers", "oauth"])

const isOption = (key: string): boolean => Object.hasOwn(Options.fields, key)

/** Of the tool rules only `allow` replaces the entry's. The other lists add up. */
const overriddenBy =
  ({ tools, ...options }: Options) =>
  (path: string): boolean => {
    const [field = "", rule] = fieldAt(path) ?? []
    return field === "tools" ? rule === "allow" && tools?.allow !== undefined : Object.hasOwn(options, field)
  }

const edited = Effect.fnUntraced(function* (entry: Entry, { config, set }: UpdateServer) {
  const given = config ?? entry.config
  const changed = set ? yield* Effect.mapError(Effect.fromResult(withFields(given, set)), invalid) : given
  return yield* unmask(yield* parse(changed), entry.config)
})

/** The entry with `set` applied to its options, and its target as it is. */
const withOptions = Effect.fnUntraced(function* (config: Options, set: JsonObject) {
  const all: JsonObject = config
  const changed = yield* Effect.mapError(
    Effect.fromResult(
      withFields(
        Record.filter(all, (_, key) => isOption(key)),
        set,
      ),
    ),
    invalid,
  )
  return { ...Record.filter(all, (_, key) => !isOption(key)), ...(yield* parse(changed, true)) }
})

export const update = Effect.fnUntraced(function* (request: UpdateServer, author: Author) {
  const snapshot = yield* snapshotOf(request)
  const { root } = snapshot
  const { server } = yield* pickToAdjust(snapshot, request)
  const { name, layer } = server
  const { config, set = {}, newName = name } = request
  const hasMarks = Boolean(request.secret?.length || request.plain?.length)
  if (!config && !request.set && !request.newName && !hasMarks) return yield* invalid(entryReason("nothingToChange"))
  yield* asShown(server, request.revision)
  const isLocal = request.scope === "local"
  const fields = Object.keys(set).map((path) => fieldAt(path)?.[0] ?? "")
  const isOfOptions = !config && !hasMarks && !request.newName && fields.every(isOption)
  // A change in the entry would have no effect while the local scope overrides it.
  const overridden = overriddenBy(server.adjustment?.options ?? {})
  const isAdjusted = isOfOptions && !request.scope && Object.keys(set).some(overridden)
  if (!isWritable(layer) || (isLocal && layer.scope !== "local") || isAdjusted) {
    if (!isOfOptions) return yield* isLocal ? invalid(entryReason("onlyOptions", name)) : readOnly(server)
    return yield* changeOptions({ root, server, author, isLocal }, (options) => withOptions(options, set))
  }

  const to = newName === server.declaredName ? name : validName(newName)
  const renames = to !== name
  if (renames) yield* checkNewName(snapshot, server, newName)
  const moveLogin = renames ? yield* planLoginMove(server, to, root) : Effect.void
  if (renames) yield* keepAcceptedTools(server, to)
  // A change of some option leaves alone what the file has always held in the open.
  const mayBringSecrets = config || hasMarks || fields.some((field) => MAY_HOLD_SECRETS.has(field))

  // Only someone who gives the whole entry has seen it, and so approves it.
  const { vaulted, kept, changed } = yield* writeConfig(
    root,
    layer,
    author,
    config ? "seen" : "kept",
    Effect.fnUntraced(function* (declared) {
      const typed = yield* edited(yield* stillDeclared(declared, server, request.revision ? "whole" : "name"), request)
      const { config: changed, secrets } = yield* Effect.fromResult(applyMarks(typed, request))
      if (renames && declares(declared, to)) return yield* new AlreadyExists({ taken: to, where: layer.file })
      const owned = {
        name: to,
        place: layer.file,
        secrets,
        config: renames ? yield* underNewName(changed, name, newName) : changed,
      }
      const stashed = mayBringSecrets
        ? yield* stash([owned], yield* secretOwnerOf(root, layer))
        : { entries: [owned], vaulted: [], kept: [] }
      const edits = stashed.entries.map((entry): Edit => ({
        op: "replace",
        name,
        config: entry.config,
        ...(renames && { newName: to }),
      }))
      return { ...stashed, changed, edits }
    }),
  )
  if (renames && layer.scope === "project") yield* (yield* TrustStore).forget(root, { name, layer })
  yield* moveLogin
  const awaitsApproval = yield* awaitsApprovalOf(root, { layer, name: to, config: changed }, author)
  return { ...(yield* changeOf(root, to, layer.file, vaulted)), kept, awaitsApproval }
})
