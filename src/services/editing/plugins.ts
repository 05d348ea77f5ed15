import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import type { Patch } from "../../domain/adjustment.ts"
import type { PluginConfig } from "../../domain/entry.ts"
import { AlreadyExists, invalid } from "../../domain/errors.ts"
import { validName } from "../../domain/names.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { pluginReason } from "../../domain/reasons/plugin.ts"
import type { Author, NewPlugin } from "../../domain/requests.ts"
import { layersOf } from "../desired/layers.ts"
import type { Server } from "../desired/server.ts"
import { isApproved, subjectOf, TrustStore } from "../desired/trust-store.ts"
import { MANIFEST, parseManifest } from "../plugins/manifest.ts"
import { Environment, soleConfigOf } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { takenNames } from "../projects/taken-names.ts"

export const newPlugin = Effect.fnUntraced(function* ({ id, scope = "project", cwd }: NewPlugin) {
  const snapshot = yield* snapshotOf({ cwd })
  const { root } = snapshot
  const { scaffoldPlugin } = yield* Effect.promise(() => import("../plugins/scaffold.ts"))
  const layer = (yield* layersOf(root)).find((found) => found.kind === "plugins" && found.scope === scope)
  const sole = soleConfigOf(yield* Environment)
  if (!layer) return yield* invalid(sole ? entryReason("onlySoleConfig", sole) : entryReason("homeIsNoProject", root))
  const clash = (yield* takenNames(snapshot, layer))({ name: validName(id), config: {} })
  if (clash) return yield* new AlreadyExists({ taken: clash.taken, where: clash.where })

  const folder = yield* scaffoldPlugin(layer.file, id)
  const { servers } = yield* snapshotOf({ cwd: root })
  const server = servers.find(({ server: { config } }) => "plugin" in config && config.plugin === folder)?.server
  // The user has just made it, which approves it.
  if (server && scope === "project") yield* (yield* TrustStore).approve(root, [subjectOf(server)])
  return { name: server?.name ?? id, file: folder, vaulted: [], shadowedBy: server?.shadowedBy?.layer.file }
})

/** A project's plugin that was approved stays so, with the code that was approved and no other. */
export const patchManifest = Effect.fnUntraced(function* (
  root: string,
  server: Server,
  { plugin, code }: PluginConfig,
  patch: Patch,
  author: Author,
) {
  const files = yield* Files
  const file = path.join(plugin, MANIFEST)
  const { applyEdits, modify } = yield* Effect.promise(() => import("jsonc-parser"))
  const formattingOptions = { insertSpaces: true, tabSize: 2 }
  const change = Effect.fnUntraced(function* (text = "{}") {
    const { options } = yield* parseManifest(file, text)
    const wanted: Record<string, unknown> = patch(options)
    const differing = (read: Record<string, unknown>): ReadonlyArray<string> =>
      Object.keys({ ...read, ...wanted }).filter((key) => !isDeepStrictEqual(read[key], wanted[key]))
    const edited = differing(options).reduce(
      (json, key) => applyEdits(json, modify(json, [key], wanted[key], { formattingOptions })),
      text,
    )
    const [unchanged] = differing((yield* parseManifest(file, edited)).options)
    if (unchanged) return yield* invalid(pluginReason("speltOtherwise", file, unchanged))
    return [options, edited] as const
  })
  const trust = yield* TrustStore
  const save = Effect.gen(function* () {
    const config = { ...(yield* files.modify(file, change, { shared: true })), plugin, code }
    const wasApproved =
      server.layer.scope === "project" && isApproved(yield* trust.grantedIn(root), { ...server, config })
    if (wasApproved && author === "user") yield* trust.approve(root, [{ ...server, config: patch(config) }])
  })
  yield* files.withLock(root, save)
})
