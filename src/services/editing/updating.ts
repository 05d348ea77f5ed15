import * as Effect from "effect/Effect"
import type { Entry } from "../../domain/entry.ts"
import { AlreadyExists, invalid } from "../../domain/errors.ts"
import { validName } from "../../domain/names.ts"
import type { Author, UpdateServer } from "../../domain/requests.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import type { Edit } from "../config/edit.ts"
import { fieldAt, withFields } from "../config/set-fields.ts"
import { isWritable } from "../desired/layers.ts"
import { TrustStore } from "../desired/trust-store.ts"
import { pick, snapshotOf } from "../projects/lookup.ts"
import { stash, unmask } from "../secrets/stash.ts"
import { declares, writeConfig } from "./config-writer.ts"
import { changeOf, parse, readOnly, stillDeclared } from "./entries.ts"
import { checkNewName, planLoginMove, underNewName } from "./renaming.ts"

const MAY_HOLD_SECRETS = new Set<unknown>(["command", "args", "env", "url", "headers", "oauth"])

const edited = Effect.fnUntraced(function* (entry: Entry, { config, set }: UpdateServer) {
  const given = config ?? entry.config
  const changed = set ? yield* Effect.mapError(Effect.fromResult(withFields(given, set)), invalid) : given
  return yield* unmask(yield* parse(changed), entry.config)
})

export const update = Effect.fnUntraced(function* (request: UpdateServer, author: Author) {
  const snapshot = yield* snapshotOf(request)
  const { root } = snapshot
  const { server } = yield* pick(snapshot, request)
  const { name, layer } = server
  const { config, set = {}, newName = name } = request
  if (!config && !request.set && !request.newName) return yield* invalid(entryReason("nothingToChange"))
  if (!isWritable(layer)) return yield* readOnly(server)

  const to = newName === server.declaredName ? name : validName(newName)
  const renames = to !== name
  if (renames) yield* checkNewName(snapshot, server, newName)
  const moveLogin = renames ? yield* planLoginMove(server, to, root) : Effect.void
  // A change of some option leaves alone what the file has always held in the open.
  const mayBringSecrets = config || Object.keys(set).some((path) => MAY_HOLD_SECRETS.has(fieldAt(path)?.[0]))

  // Only someone who gives the whole entry has seen it, and so approves it.
  const { vaulted } = yield* writeConfig(
    root,
    layer,
    author,
    config ? "seen" : "kept",
    Effect.fnUntraced(function* (declared) {
      const changed = yield* edited(yield* stillDeclared(declared, server, request.revision), request)
      if (renames && declares(declared, to)) return yield* new AlreadyExists({ taken: to, where: layer.file })
      const owned = {
        name: to,
        place: layer.file,
        config: renames ? yield* underNewName(changed, name, newName) : changed,
      }
      const stashed = mayBringSecrets ? yield* stash([owned]) : { entries: [owned], vaulted: [] }
      const edits = stashed.entries.map((entry): Edit => ({
        op: "replace",
        name,
        config: entry.config,
        ...(renames && { newName: to }),
      }))
      return { ...stashed, edits }
    }),
  )
  if (renames && layer.scope === "project") yield* (yield* TrustStore).forget(root, { name, layer })
  yield* moveLogin
  return yield* changeOf(root, to, layer.file, vaulted)
})
