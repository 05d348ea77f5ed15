import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { baseUrlOf, newConnection } from "../../domain/connection.ts"
import type { Declarations, Entry, EntryConfig, RemoteConfig } from "../../domain/entry.ts"
import { FileError, invalid } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import type { Localized } from "../../domain/localized.ts"
import { validName } from "../../domain/names.ts"
import type { MigrationReport } from "../../domain/overview.ts"
import { QMT } from "../../domain/qmt.ts"
import type { Migrate } from "../../domain/requests.ts"
import { summarize } from "../../domain/summary.ts"
import { fileReason } from "../../domain/reasons/file.ts"
import { transferReason } from "../../domain/reasons/transfer.ts"
import type { Edit } from "../config/edit.ts"
import { readHostRows, removePanelBlock } from "./host-rows.ts"
import { ConnectionStore } from "../connections/connection-store.ts"
import { digest } from "../digest.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { stash } from "../secrets/stash.ts"
import { declares, destinationOf, writeConfig } from "../editing/config-writer.ts"
import { storable } from "../endpoints/changes.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { listProfiles, PATCH_FILE } from "./patch-files.ts"

const PANEL = "dsh-skill-mcp-panel"

const NOTES: ReadonlyArray<Localized> = [transferReason("nowInEveryProfile"), transferReason("nowAsks")]

const isBridge = (row: Entry): row is Entry & { config: RemoteConfig } => row.name === QMT && "url" in row.config

/** Each step can be repeated, so an interrupted run is finished by the next. */
const adoptBridge = Effect.fnUntraced(function* (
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

/** Ours wins a name. A row that differs from it is kept beside it, switched off. */
function editsFor(
  declared: Declarations,
  { name, config }: Pick<Entry, "name" | "config">,
  profile: string,
  notes: Array<Localized>,
): ReadonlyArray<Edit> {
  if (
    "plugin" in config ||
    declared.entries.some((entry) => entry.name === name && isDeepStrictEqual(entry.config, config))
  )
    return []
  if (!declares(declared, name)) return [{ op: "add", name, config }]
  const other = validName(`${name}-${profile}`)
  notes.push(transferReason("keptBeside", name, other))
  return declares(declared, other) ? [] : [{ op: "add", name: other, config: { ...config, enabled: false } }]
}

const adoptServers = Effect.fnUntraced(function* (
  rows: ReadonlyArray<Entry>,
  profile: string,
  notes: Array<Localized>,
) {
  const { root } = yield* snapshotOf({})
  const layer = yield* destinationOf(root, { scope: "user" })
  const owned = rows.map(({ name, config }): { name: string; place: string; config: EntryConfig } => ({
    name,
    place: layer.file,
    config,
  }))
  yield* writeConfig(root, layer, "user", "seen", (declared) =>
    Effect.map(stash(owned), ({ entries }) => ({
      edits: entries.flatMap((entry) => editsFor(declared, entry, profile, notes)),
    })),
  )
})

const migrateProfile = Effect.fnUntraced(function* (profile: string, dryRun: boolean, notes: Array<Localized>) {
  const files = yield* Files
  const { home, stateDir } = yield* Environment
  const patchFile = path.join(home, "profiles", profile, PATCH_FILE)
  const hasBlock = (text: string | undefined): text is string => text?.includes(`${PANEL}:mcp:`) === true
  if (!hasBlock(yield* files.read(patchFile, LIMITS.configBytes))) return []

  const work = Effect.gen(function* () {
    const text = yield* files.read(patchFile, LIMITS.configBytes)
    if (!hasBlock(text)) return []
    const cleared = yield* removePanelBlock(patchFile, text)
    const { rows, problems } = yield* readHostRows(patchFile, text)
    const outside = (yield* readHostRows(patchFile, cleared)).problems
    const lost = problems.find((problem) => !outside.some((other) => isDeepStrictEqual(other, problem)))
    if (lost) {
      const named = (text: string): string => `${lost.server ?? ""} ${text}`.trim()
      const reason = { ...lost.message, en: named(lost.message.en), zh: named(lost.message.zh) }
      return yield* new FileError({ file: patchFile, reason })
    }

    const adopted = rows.filter(({ migratable }) => migratable)
    // It holds the panel's literal secrets, so it goes where only the owner can read.
    const backup = dryRun
      ? undefined
      : path.join(stateDir, "backups", `${profile}.${digest(text).slice(0, 8)}.${PATCH_FILE}`)
    if (backup) {
      yield* files.write(backup, text)
      for (const row of adopted) if (isBridge(row)) yield* adoptBridge(row.config, profile)
      yield* adoptServers(
        adopted.filter((row) => !isBridge(row)),
        profile,
        notes,
      )
      const changed = new FileError({ file: patchFile, reason: fileReason("keepsChanging") })
      yield* files.modify(patchFile, (now) => (now === text ? Effect.succeed([undefined, cleared]) : changed), {
        shared: true,
      })
    }
    const servers = adopted.map((row) => ({
      ...summarize(row.name, row.config),
      becomes: isBridge(row) ? ("connection" as const) : ("server" as const),
    }))
    return [{ profile, patchFile, backup, servers, removeCommand: `dsh plugin --profile ${profile} remove ${PANEL}` }]
  })
  return yield* dryRun ? work : files.withLockFile(`${patchFile}.panel.lock`, work)
})

export const migrate = Effect.fnUntraced(function* ({ profile, dryRun = false }: Migrate) {
  const all = yield* listProfiles
  if (profile && !all.includes(profile)) return yield* invalid(transferReason("noProfile", profile))
  const notes = [...NOTES]
  const profiles = (yield* Effect.forEach(profile ? [profile] : all, (name) =>
    migrateProfile(name, dryRun, notes),
  )).flat()
  yield* snapshotOf({})
  return { dryRun, profiles, notes: profiles.length > 0 ? Arr.dedupe(notes) : [] } satisfies MigrationReport
})
