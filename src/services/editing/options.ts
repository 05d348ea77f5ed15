import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import { divide, type Patch } from "../../domain/adjustment.ts"
import { type Options, transportOf } from "../../domain/entry.ts"
import { AlreadyExists, invalid } from "../../domain/errors.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import type { Author } from "../../domain/requests.ts"
import type { Edit } from "../config/edit.ts"
import { layersOf } from "../desired/layers.ts"
import type { Server } from "../desired/server.ts"
import { replace } from "../endpoints/changes.ts"
import { changeOf, type EditPlan, readOnly, stillDeclared, wouldAwaitApproval, writeConfig } from "./config-writer.ts"
import { patchManifest } from "./plugins.ts"

export interface OptionsChange {
  readonly root: string
  readonly server: Server
  readonly author: Author
  /** For this user in this project alone, wherever the entry is. */
  readonly isLocal?: boolean
}

const patchEntry = Effect.fnUntraced(function* ({ root, server, author }: OptionsChange, patch: Patch) {
  const { name, layer, written } = server
  if (layer.kind === "connections") {
    return yield* replace(name, (connection) => Effect.succeed({ ...connection, options: patch(connection.options) }))
  }
  if ("plugin" in written) return yield* patchManifest(root, server, written, patch, author)
  yield* writeConfig(root, layer, author, "kept", (declared) =>
    Effect.map(stillDeclared(declared, server, "target"), ({ config }): EditPlan => ({
      edits: "plugin" in config ? [] : [{ op: "replace", name, config: patch(config) }],
    })),
  )
})

const patchAdjustment = Effect.fnUntraced(function* ({ root, server, author }: OptionsChange, patch: Patch) {
  const layer = (yield* layersOf(root)).find(({ scope }) => scope === "local")
  if (!layer) return yield* readOnly(server)
  const name = server.adjustment?.name ?? server.name
  yield* writeConfig(
    root,
    layer,
    author,
    "kept",
    Effect.fnUntraced(function* (declared) {
      const before = declared.entries.find((entry) => entry.name === name)?.config
      const fault = !before && declared.problems.find((problem) => problem.server === name)
      if (fault) return yield* invalid(entryReason("malformed", name, layer.file, fault.message))
      if (before && transportOf(before) !== "none") return yield* new AlreadyExists({ taken: name, where: layer.file })
      const config = patch<Options>(before ?? {})
      const edit: Edit =
        Object.keys(config).length > 0 ? { op: before ? "replace" : "add", name, config } : { op: "remove", name }
      return { edits: before || edit.op === "add" ? [edit] : [] }
    }),
  )
  return layer.file
})

/**
 * Changes a server's options wherever they belong: in its own file, its connection or its plugin's manifest; or in
 * the local scope, if its file is never written or the option is adjusted there. `edit` is given the options that are
 * in force. Only what it changes is written, so that changes which are made at the same time all survive.
 */
export const changeOptions = Effect.fnUntraced(function* <E, R>(
  change: OptionsChange,
  edit: (options: Options) => Effect.Effect<Options, E, R>,
) {
  const { root, server, isLocal = false } = change
  const { name, layer, config, written } = server
  const adjustment = server.adjustment?.options ?? {}
  const mayWrite = layer.scope === "local" || (!isLocal && layer.kind !== "shared")
  const patches = yield* Effect.fromResult(divide(written, adjustment, yield* edit(config), mayWrite)).pipe(
    Effect.mapError((option) => invalid(entryReason("notAdjustable", option, name, layer.file))),
  )
  const changesEntry = !isDeepStrictEqual(patches.entry(written), written)
  const changesAdjustment = !isDeepStrictEqual(patches.adjustment(adjustment), adjustment)
  const awaitsApproval =
    changesEntry &&
    change.author === "model" &&
    (yield* wouldAwaitApproval(root, { layer, name, config: patches.entry(written) }))
  if (changesEntry) yield* patchEntry(change, patches.entry)
  const local = changesAdjustment ? yield* patchAdjustment(change, patches.adjustment) : undefined
  return { ...(yield* changeOf(root, name, changesEntry ? layer.file : (local ?? layer.file))), awaitsApproval }
})
