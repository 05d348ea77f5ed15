import * as Effect from "effect/Effect"
import { isEnabled, switchedOn, transportOf } from "../../domain/entry.ts"
import type { Author, SetEnabled } from "../../domain/requests.ts"
import { type ConfigLayer, isWritable } from "../desired/layers.ts"
import type { Declared } from "../desired/server.ts"
import { asShown, pick, snapshotOf } from "../projects/lookup.ts"
import {
  changeOf,
  declares,
  destinationOf,
  type EditPlan,
  stillDeclared,
  wouldAwaitApproval,
  writeConfig,
} from "./config-writer.ts"
import { changeOptions } from "./options.ts"

const mask = Effect.fnUntraced(function* (root: string, name: string, layer: ConfigLayer, author: Author) {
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

export const setEnabled = Effect.fnUntraced(function* ({ enabled, ...ref }: SetEnabled, author: Author) {
  const snapshot = yield* snapshotOf(ref)
  const { root } = snapshot
  // A scope that does not declare the server is where it is to be switched.
  const { server } = yield* Effect.catchTag(pick(snapshot, ref), "NotFound", (error) =>
    ref.scope ? pick(snapshot, { name: ref.name, file: ref.file }) : error,
  )
  const { name, layer, shadowedBy, adjustment } = server
  yield* asShown(server, ref.revision)
  const scope = ref.scope ?? (layer.kind === "shared" ? "local" : layer.scope)
  const isElsewhere = scope !== layer.scope
  const isOwnSwitch = !isElsewhere && (isWritable(layer) || layer.kind === "connections")
  const destination = isOwnSwitch ? layer : yield* destinationOf(root, { scope })
  // No file can mask a connection, so for one project it is switched in the local scope.
  const isLocal = destination.scope === "local" || (layer.kind === "connections" && scope === "project")
  if (!enabled && !isOwnSwitch && !isLocal && layer.kind !== "connections")
    return yield* mask(root, name, destination, author)
  // Another scope's file can switch a server on only by giving up its mask.
  if (enabled && isElsewhere && !isLocal) yield* pick(snapshot, ref)

  /** Keeps the file's own spelling of the switch, and removes a bare mask. */
  const turn = (entry: Declared) =>
    writeConfig(root, entry.layer, author, "kept", (declared) =>
      Effect.as(stillDeclared(declared, entry, "whole"), {
        edits: [{ op: "switch", name: entry.name, enabled }],
      } satisfies EditPlan),
    )
  const isMasked = shadowedBy && transportOf(shadowedBy.config) === "none" && isWritable(shadowedBy.layer)
  const awaitsApproval =
    enabled && (yield* wouldAwaitApproval(root, { layer, name, config: switchedOn(server.written) }))
  if (enabled && isMasked && ref.scope !== "local") yield* turn(shadowedBy)
  if (isOwnSwitch && isWritable(layer) && (adjustment?.options.disabled ?? adjustment?.options.enabled) === undefined) {
    if (!enabled || !isEnabled(server.config)) yield* turn(server)
    return { ...(yield* changeOf(root, name, layer.file)), awaitsApproval }
  }
  const change = yield* changeOptions({ root, server, author, isLocal }, (options) =>
    Effect.succeed(enabled ? switchedOn(options) : { ...options, disabled: true }),
  )
  return { ...change, awaitsApproval }
})
