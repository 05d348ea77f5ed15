import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import { baseUrlOf, newConnection } from "../../domain/connection.ts"
import type { Declarations, Entry, RemoteConfig } from "../../domain/entry.ts"
import { invalid } from "../../domain/errors.ts"
import type { Localized } from "../../domain/localized.ts"
import { validName } from "../../domain/names.ts"
import { QMT } from "../../domain/qmt.ts"
import { transferReason } from "../../domain/reasons/transfer.ts"
import type { Edit } from "../config/edit.ts"
import { ConnectionStore } from "../connections/connection-store.ts"
import { connectionsLayer, isForOneProject, profileLayers } from "../desired/layers.ts"
import { digest } from "../digest.ts"
import { declares, destinationOf, writeConfig } from "../editing/config-writer.ts"
import { storable } from "../endpoints/changes.ts"
import { Environment } from "../ports/environment.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { takenNames } from "../projects/taken-names.ts"
import { stash } from "../secrets/stash.ts"

// Saves the host's rows as our own servers and connections.

/** Tells which row becomes the QMT connection. None does if that would displace a server of the user's. */
export const bridgeTest = Effect.gen(function* () {
  const snapshot = yield* snapshotOf({})
  const clashOf = yield* takenNames(
    snapshot,
    connectionsLayer((yield* ConnectionStore).file),
    (other) => !isForOneProject(other),
  )
  const isFree = snapshot.connections.some(({ name }) => name === QMT) || !clashOf({ name: QMT, config: {} })
  return (row: Entry): row is Entry & { config: RemoteConfig } => isFree && row.name === QMT && "url" in row.config
})

/** Each step can be repeated, so an interrupted run is finished by the next. */
export const adoptBridge = Effect.fnUntraced(function* (
  { url, headers = {}, type: _type, oauth: _oauth, ...options }: RemoteConfig,
  profile: string,
) {
  yield* (yield* ConnectionStore).change(
    QMT,
    Effect.fnUntraced(function* (existing) {
      const hasPath = (mcpPath: string): boolean => new URL(url).pathname.replace(/\/+$/, "").endsWith(mcpPath)
      const connection = existing?.endpoints.length
        ? existing
        : { ...(existing ?? newConnection(QMT)), options, mcpPath: hasPath("/mcp") ? "/mcp" : "" }
      if (!hasPath(connection.mcpPath)) {
        return yield* invalid(transferReason("otherPath", QMT, connection.mcpPath))
      }
      const baseUrl = yield* Effect.fromResult(baseUrlOf(url, connection.mcpPath))
      const others = { ...connection, endpoints: [] }
      for (const label of [profile, `${profile}-${digest(url).slice(0, 4)}`]) {
        const { endpoints } = yield* storable(others, { label, baseUrl, headers, confirm: false })
        const isThere = connection.endpoints.some((old) =>
          endpoints.some((added) => old.baseUrl === added.baseUrl && isDeepStrictEqual(old.headers, added.headers)),
        )
        if (isThere) break
        if (!connection.endpoints.some((old) => old.label === label))
          return { connection: { ...connection, endpoints: [...connection.endpoints, ...endpoints] } }
      }
      return { connection }
    }),
  )
})

const has = ({ entries }: Declarations, { name, config }: Pick<Entry, "name" | "config">): boolean =>
  entries.some((entry) => entry.name === name && isDeepStrictEqual(entry.config, config))

/**
 * Saves rows in the user's config, or in a profile's. Ours wins a name, as it did while the row was there. A row that
 * differs from it is kept beside it, switched off, as `<name>-<origin>`. Gives a note for each of those.
 */
export const adoptServers = Effect.fnUntraced(function* (rows: ReadonlyArray<Entry>, origin: string, profile?: string) {
  if (rows.length === 0) return []
  const snapshot = yield* snapshotOf({})
  const { root } = snapshot
  const layer = yield* destinationOf(root, { scope: profile ? "profile" : "user" }).pipe(
    Effect.updateService(Environment, (environment) => ({ ...environment, profile })),
  )
  // A project or another profile has no say over a row that all projects of this profile had.
  const ofOrigin = profileLayers((yield* Environment).home, origin)
  const clashOf = yield* takenNames(
    snapshot,
    layer,
    (other) => other.scope === "user" || ofOrigin.some(({ file }) => file === other.file),
  )
  const { notes } = yield* writeConfig(
    root,
    layer,
    "user",
    "seen",
    Effect.fnUntraced(function* (declared) {
      const owned = rows.flatMap((row) =>
        "plugin" in row.config || has(declared, row) ? [] : [{ name: row.name, place: layer.file, config: row.config }],
      )
      const notes: Array<Localized> = []
      const edits = (yield* stash(owned)).entries.flatMap(({ name, config }): ReadonlyArray<Edit> => {
        if (has(declared, { name, config })) return []
        if (!declares(declared, name) && !clashOf({ name, config: {} })) return [{ op: "add", name, config }]
        const beside = { ...config, enabled: false }
        const free = [validName(`${name}-${origin}`), validName(`${name}-${digest(config).slice(0, 4)}`)]
        const kept = free.find((other) => has(declared, { name: other, config: beside }))
        const other = kept ?? free.find((each) => !declares(declared, each)) ?? name
        notes.push(transferReason("keptBeside", name, other))
        return kept ? [] : [{ op: "add", name: other, config: beside }]
      })
      return { edits, notes }
    }),
  )
  return notes
})
