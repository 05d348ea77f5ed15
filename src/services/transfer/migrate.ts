import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { Entry } from "../../domain/entry.ts"
import { FileError, invalid, NotFound } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import type { Localized } from "../../domain/localized.ts"
import type { MigrationReport } from "../../domain/overview.ts"
import type { Migrate } from "../../domain/requests.ts"
import { summarize } from "../../domain/summary.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { fileReason } from "../../domain/reasons/file.ts"
import { transferReason } from "../../domain/reasons/transfer.ts"
import { PANEL } from "../config/markers.ts"
import { digest } from "../digest.ts"
import { Environment, soleConfigOf } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { suggest } from "../search/suggest.ts"
import { Redactor } from "../secrets/redactor.ts"
import { adoptBridge, adoptServers, bridgeTest } from "./adopting.ts"
import { readHostRows, removePanelBlock } from "./host-rows.ts"
import { listProfiles } from "../desired/layers.ts"
import { PATCH_FILE } from "./patch-files.ts"
import { mayHaveServers } from "./patch-text.ts"

const PACKAGE = "dsh-mcp-switchboard"

/** A profile's patch file or, with no profile, the home's, which holds for all. */
interface Patch {
  readonly profile: string | undefined
  readonly file: string
  readonly text: string
  /** The profile is installed, and this plugin is not among its packages. */
  readonly lacksUs: boolean
}

/** What one patch file gives up. */
interface Plan extends Patch {
  readonly rows: ReadonlyArray<Entry>
  readonly hasBlock: boolean
  /** The file's text afterwards. */
  readonly cleared: string
  /** Why its other servers stay. */
  readonly notes: ReadonlyArray<Localized>
}

const readPatch = Effect.fnUntraced(function* (profile: string | undefined) {
  const files = yield* Files
  const folder = path.join((yield* Environment).home, ...(profile ? ["profiles", profile] : []))
  const file = path.join(folder, PATCH_FILE)
  const manifest = profile && (yield* files.read(path.join(folder, "package.json"), LIMITS.configBytes))
  const text = (yield* files.read(file, LIMITS.configBytes)) ?? ""
  return { profile, file, text, lacksUs: Boolean(manifest && !manifest.includes(`"${PACKAGE}"`)) } satisfies Patch
})

/** The block goes whole, so a row in it that cannot be adopted stops the migration. */
const takeBlock = Effect.fnUntraced(function* ({ file, text }: Patch) {
  if (!text.includes(`${PANEL}:mcp:`)) return undefined
  const cleared = yield* removePanelBlock(file, text)
  const { rows, problems } = yield* readHostRows(file, text)
  const outside = (yield* readHostRows(file, cleared)).problems
  const lost = problems.find((problem) => !outside.some((other) => isDeepStrictEqual(other, problem)))
  if (!lost) return { cleared, rows: rows.filter(({ migratable }) => migratable) }
  const named = (words: string): string => `${lost.server ?? ""} ${words}`.trim()
  return yield* new FileError({
    file,
    reason: { ...lost.message, en: named(lost.message.en), zh: named(lost.message.zh) },
  })
})

const planFor = Effect.fnUntraced(function* (patch: Patch, all: ReadonlyArray<Patch>, names: Migrate["names"]) {
  const { profile, file, text } = patch
  const { patchedIds, readPlainRows, removeRows } = yield* Effect.promise(() => import("./plain-rows.ts"))
  const isWanted = ({ name }: { readonly name: string | undefined }): boolean => !names || names.includes(name ?? "")
  const block = yield* takeBlock(patch)
  const takesBlock = block !== undefined && (!names || block.rows.some(isWanted))

  // The files that the host applies together with this one.
  const related = all.filter((other) => other.file !== file && (!profile || !other.profile))
  const patched = yield* Effect.forEach(related, (other) => patchedIds(other.file, other.text))
  const plain = yield* readPlainRows(file, block?.cleared ?? text, patched.flat())
  // Where this plugin is not installed, nothing would run the server afterwards. Naming a server overrules that.
  const without = names ? [] : [patch, ...related].flatMap((each) => (each.lacksUs && each.profile) || [])
  const rows = without.length > 0 ? [] : plain.rows.filter(isWanted)
  const left = [
    ...plain.left.filter(isWanted),
    ...(without.length > 0
      ? plain.rows.map(({ name }) => ({ name, reason: transferReason("notInstalledIn", without, name) }))
      : []),
  ]

  const rest = takesBlock ? block.cleared : text
  return {
    ...patch,
    rows: [...(takesBlock ? block.rows : []), ...rows],
    hasBlock: takesBlock,
    cleared:
      rows.length > 0
        ? yield* removeRows(
            file,
            rest,
            rows.map(({ name }) => name),
          )
        : rest,
    notes: left.map(({ name, reason }) => transferReason("leftToHost", name, file, reason)),
  } satisfies Plan
})

/** Each step can be repeated, so an interrupted run is finished by the next. */
const carryOut = Effect.fnUntraced(function* (
  { profile, file, text, rows, cleared }: Plan,
  staysInProfile: (row: Entry) => boolean,
) {
  const files = yield* Files
  const origin = profile ?? "home"
  // It holds the rows' literal secrets, so it goes where only the owner can read.
  const backup = path.join(
    (yield* Environment).stateDir,
    "backups",
    `${origin}.${digest(text).slice(0, 8)}.${PATCH_FILE}`,
  )
  const changed = new FileError({ file, reason: fileReason("keepsChanging") })
  yield* files.write(backup, text)
  const isBridge = yield* bridgeTest
  for (const row of rows) if (isBridge(row)) yield* adoptBridge(row.config, origin)
  const servers = rows.filter((row) => !isBridge(row))
  const notes = [
    ...(yield* adoptServers(
      servers.filter((row) => !staysInProfile(row)),
      origin,
    )),
    ...(yield* adoptServers(servers.filter(staysInProfile), origin, profile)),
  ]
  yield* files.modify(file, (now) => (now === text ? Effect.succeed([undefined, cleared]) : changed), { shared: true })
  return { backup, notes }
})

const migrateFile = Effect.fnUntraced(function* (plan: Plan, contested: ReadonlySet<string>, dryRun: boolean) {
  const { profile, file, rows } = plan
  if (plan.cleared === plan.text) return { report: undefined, notes: plan.notes }
  const isBridge = yield* bridgeTest
  const staysInProfile = (row: Entry): boolean => profile !== undefined && !isBridge(row) && contested.has(row.name)
  const inVault = (yield* Redactor).vaulted()
  const done = dryRun ? undefined : yield* carryOut(plan, staysInProfile)
  const report: MigrationReport["profiles"][number] = {
    profile,
    patchFile: file,
    backup: done?.backup,
    servers: rows.map((row) => ({
      ...summarize(row.name, row.config, inVault),
      becomes: isBridge(row) ? "connection" : "server",
    })),
    removeCommand: plan.hasBlock ? `dsh plugin${profile ? ` --profile ${profile}` : ""} remove ${PANEL}` : undefined,
  }
  const notes = [
    ...plan.notes,
    ...(profile && !rows.every(staysInProfile) ? [transferReason("nowInEveryProfile")] : []),
    ...rows.filter(staysInProfile).map(({ name }) => transferReason("staysInProfile", name)),
    ...rows.flatMap(({ name, config }) =>
      "url" in config && config.oauth ? [transferReason("logInAgain", name)] : [],
    ),
    transferReason("nowInProjects"),
    transferReason("nowAsks"),
    ...(done?.notes ?? []),
  ]
  return { report, notes }
})

export const migrate = Effect.fnUntraced(function* ({ profile, file, names, dryRun = false }: Migrate) {
  const files = yield* Files
  // The rows would leave the host for a file that its other runs do not read.
  const sole = soleConfigOf(yield* Environment)
  if (sole && !dryRun) return yield* invalid(entryReason("onlySoleConfig", sole))
  const profiles = yield* listProfiles
  if (profile && !profiles.includes(profile)) return yield* invalid(transferReason("noProfile", profile))
  const all = yield* Effect.forEach([undefined, ...profiles], readPatch)
  const declared = yield* Effect.forEach(all, (patch) =>
    Effect.map(readHostRows(patch.file, patch.text), ({ rows }) => ({ patch, rows })),
  )
  const chosen = declared.filter(
    ({ patch }) => (!profile || patch.profile === profile) && (!file || patch.file === file),
  )
  const known = chosen.flatMap(({ rows }) => rows.map(({ name }) => name))
  const unknown = names?.find((name) => !known.includes(name))
  if (unknown) return yield* new NotFound({ kind: "server", wanted: unknown, suggestions: suggest(unknown, known) })

  // Where profiles give one name to different servers, each keeps its own.
  const everyRow = declared.flatMap(({ rows }) => rows)
  const contested = new Set(
    everyRow.flatMap(({ name, config }) =>
      isDeepStrictEqual(config, everyRow.find((row) => row.name === name)?.config) ? [] : [name],
    ),
  )
  const outcomes = yield* Effect.forEach(
    chosen.filter(({ patch }) => mayHaveServers(patch.text) || patch.text.includes(PANEL)),
    ({ patch }) => {
      const work = Effect.flatMap(readPatch(patch.profile), (now) =>
        Effect.flatMap(planFor(now, all, names), (plan) => migrateFile(plan, contested, dryRun)),
      )
      return dryRun ? work : files.withLockFile(`${patch.file}.panel.lock`, work)
    },
  )
  yield* snapshotOf({})
  const notes = Arr.dedupe(outcomes.flatMap((outcome) => outcome.notes))
  return { dryRun, profiles: outcomes.flatMap(({ report }) => report ?? []), notes } satisfies MigrationReport
})
