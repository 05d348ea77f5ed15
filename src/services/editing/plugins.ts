import path from "node:path"
import * as Effect from "effect/Effect"
import type { ToolRules } from "../../domain/entry.ts"
import type { NewPlugin } from "../../domain/requests.ts"
import { layersOf } from "../desired/layers.ts"
import type { Declared } from "../desired/server.ts"
import { TrustStore } from "../desired/trust-store.ts"
import { MANIFEST } from "../plugins/manifest.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { snapshotOf } from "../projects/lookup.ts"

/** The user has just made or changed the plugin in this folder, which approves it as it is now. */
const approveFolder = Effect.fnUntraced(function* (root: string, folder: string) {
  const { servers } = yield* snapshotOf({ cwd: root })
  const server = servers.find(({ server: { config } }) => "plugin" in config && config.plugin === folder)?.server
  if (server?.layer.scope === "project") yield* (yield* TrustStore).approve(root, [server])
  return server
})

export const newPlugin = Effect.fnUntraced(function* ({ id, scope = "project", cwd }: NewPlugin) {
  const { root } = yield* snapshotOf({ cwd })
  const { scaffoldPlugin } = yield* Effect.promise(() => import("../plugins/scaffold.ts"))
  const layers = layersOf(yield* Environment, root)
  const layer = yield* Effect.orDie(
    Effect.fromNullishOr(layers.find((found) => found.kind === "plugins" && found.scope === scope)),
  )
  const folder = yield* scaffoldPlugin(layer.file, id)
  const server = yield* approveFolder(root, folder)
  return { name: server?.name ?? id, file: folder, vaulted: [], shadowedBy: server?.shadowedBy?.layer.file }
})

/** Only a plugin that runs has tools to set rules for, so it was approved before. */
export const setPluginRules = Effect.fnUntraced(function* (
  root: string,
  { layer }: Declared,
  folder: string,
  rules: ToolRules,
) {
  const { applyEdits, modify } = yield* Effect.promise(() => import("jsonc-parser"))
  const value = Object.keys(rules).length > 0 ? rules : undefined
  const formattingOptions = { insertSpaces: true, tabSize: 2 }
  const change = (text = "{}") =>
    Effect.succeed([undefined, applyEdits(text, modify(text, ["tools"], value, { formattingOptions }))] as const)
  yield* (yield* Files).modify(path.join(folder, MANIFEST), change, { shared: true })
  if (layer.scope === "project") yield* approveFolder(root, folder)
})
