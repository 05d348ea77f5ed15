import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import { type Declarations, type Entry, type EntryConfig, isEnabled, transportOf } from "../../domain/entry.ts"
import { ChangedMeanwhile, FileError, invalid, ReadOnlySource } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { validName } from "../../domain/names.ts"
import type { Change, ConfigScope } from "../../domain/overview.ts"
import type { Author, Destination } from "../../domain/requests.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import type { Edit } from "../config/edit.ts"
import { readConfig } from "../config/read.ts"
import { type ConfigLayer, isForOneProject, isWritable, layersOf } from "../desired/layers.ts"
import { repositoryOf } from "../desired/repository.ts"
import type { Declared } from "../desired/server.ts"
import { targetKeyOf } from "../desired/shadowing.ts"
import { isApproved, type Subject, TrustStore } from "../desired/trust-store.ts"
import { Environment, soleConfigOf } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { snapshotOf } from "../projects/lookup.ts"

/** The file that new entries of a scope go to. */
export const destinationOf = Effect.fnUntraced(function* (root: string, { scope, format }: Destination) {
  const files = yield* Files
  const environment = yield* Environment
  const writable = (yield* layersOf(root)).filter(isWritable)
  const sole = soleConfigOf(environment)
  if (sole)
    return ((scope ?? "user") === "user" && writable[0]) || (yield* invalid(entryReason("onlySoleConfig", sole)))

  const inScope = (wanted: ConfigScope): Array<ConfigLayer> => writable.filter((layer) => layer.scope === wanted)
  // The home folder has no project files, and what is meant for it alone must not reach every project.
  const isHome = (scope ?? "project") === "project" && inScope("project").length === 0
  const layers = inScope(isHome ? "local" : (scope ?? "project"))
  if (scope === "local" && format === "yml") return yield* invalid(entryReason("localIsJson"))
  const wanted = format ?? environment.variables["DSH_MCP_CLI_FORMAT"]?.trim().toLowerCase()
  const present = yield* Effect.filter(layers, ({ file }) => Effect.map(files.stat(file), Boolean))
  const layer = layers.find(({ kind }) => kind === wanted) ?? present[0] ?? layers.find(({ kind }) => kind === "json")
  return layer ?? (yield* invalid(entryReason("needsProfile")))
})

export const declarationsIn = (
  { file, scope }: ConfigLayer,
  text: string = "",
): Effect.Effect<Declarations, FileError> =>
  Effect.mapError(
    readConfig({ file, text, adjusts: scope === "local" }),
    ({ message }) => new FileError({ file, reason: message }),
  )

/** Whose the secrets are that an entry of this layer brings. */
export const secretOwnerOf = (root: string, layer: ConfigLayer) =>
  isForOneProject(layer) ? Files.use((files) => repositoryOf(files, root)) : Effect.undefined

export const readOnly = ({ name, layer }: Pick<Declared, "name" | "layer">): ReadOnlySource =>
  new ReadOnlySource({ server: name, file: layer.file })

/** The entry as the file has it under the lock. `same` says how much of it has to be as it was before. */
export function stillDeclared(
  { entries }: Declarations,
  { name, layer, written }: Declared,
  same: "name" | "target" | "whole",
): Effect.Effect<Entry, ChangedMeanwhile> {
  const entry = entries.find((candidate) => candidate.name === name)
  const partOf = (config: EntryConfig): unknown =>
    ({ name: undefined, target: targetKeyOf(config), whole: config })[same]
  const isSame = entry && isDeepStrictEqual(partOf(entry.config), partOf(written))
  return isSame ? Effect.succeed(entry) : Effect.fail(new ChangedMeanwhile({ server: name, file: layer.file }))
}

/** Whether the entry, once it is written so, would not run until the user has approved it. */
export const wouldAwaitApproval = Effect.fnUntraced(function* (root: string, entry: Subject) {
  const { layer, config } = entry
  if (layer.scope !== "project" || !isEnabled(config)) return false
  return !isApproved(yield* (yield* TrustStore).grantedIn(root), entry)
})

/** Also makes the change hold in this process before the caller is answered. */
export const changeOf = Effect.fnUntraced(function* (
  root: string,
  name: string,
  file: string,
  vaulted: ReadonlyArray<string> = [],
) {
  const { servers } = yield* snapshotOf({ cwd: root })
  const server = servers.find((bound) => bound.server.name === name && bound.server.layer.file === file)?.server
  return { name, file, vaulted, shadowedBy: server?.shadowedBy?.layer.file } satisfies Change
})

/** A malformed entry holds its name too. */
export const declares = ({ entries, problems }: Declarations, name: string): boolean =>
  entries.some((entry) => entry.name === name) || problems.some(({ server }) => server === name)

/** `seen`: the user gave the whole entry, which approves it. `kept`: it stays approved if it was. */
export type Approval = "seen" | "kept"

export interface EditPlan {
  readonly edits: ReadonlyArray<Edit>
}

interface Saved<P> {
  readonly planned: P
  readonly earned: ReadonlyArray<Subject>
}

/**
 * Edits a config file under its lock. `plan` decides from what the file holds at that moment, and is given back. It
 * runs again if an editor saves the file meanwhile.
 */
export const writeConfig = Effect.fnUntraced(function* <P extends EditPlan, E, R>(
  root: string,
  layer: ConfigLayer,
  author: Author,
  approval: Approval,
  plan: (declared: Declarations) => Effect.Effect<P, E, R>,
) {
  const { file } = layer
  const isProjects = layer.scope === "project"
  const files = yield* Files
  const trust = yield* TrustStore
  const { editConfig } = yield* Effect.promise(() => import("../config/edit.ts"))

  if (isProjects && !(yield* files.stat(root))?.isDirectory) return yield* invalid(entryReason("noFolder", root))

  const approvedBy = Effect.fnUntraced(function* (edits: ReadonlyArray<Edit>, before: Declarations, edited: string) {
    const approvals = yield* trust.grantedIn(root)
    /** The name that each edited entry has now, and the one that it had. */
    const touched = new Map(
      edits.map((each) => [validName((each.op === "replace" && each.newName) || each.name), validName(each.name)]),
    )
    const wasApproved = new Set(
      before.entries.filter((entry) => isApproved(approvals, { ...entry, layer })).map(({ name }) => name),
    )
    // A bare mask runs nothing, whoever wrote it.
    const earned = (yield* declarationsIn(layer, edited)).entries.filter(
      ({ name, config }) =>
        touched.has(name) &&
        (transportOf(config) === "none" ||
          (author === "user" && (approval === "seen" || wasApproved.has(touched.get(name) ?? "")))),
    )
    return earned.map((entry) => ({ ...entry, layer }))
  })

  const edit = Effect.fnUntraced(function* (text: string | undefined) {
    const before = yield* declarationsIn(layer, text)
    const planned = yield* plan(before)
    if (planned.edits.length === 0) return [{ planned, earned: [] }, undefined] as const
    const target = yield* files.realPath(file)
    if (path.basename(target) === ".mcp.json")
      return yield* new FileError({ file, reason: entryReason("linkedToShared", target) })
    const edited = yield* editConfig(file, text, planned.edits)
    return [{ planned, earned: isProjects ? yield* approvedBy(planned.edits, before, edited) : [] }, edited] as const
  })

  const save = Effect.gen(function* () {
    const { planned, earned } = yield* files.modify<Saved<P>, E | FileError, R>(file, edit, {
      shared: layer.scope !== "local",
      maxBytes: LIMITS.configBytes,
    })
    if (earned.length > 0) yield* trust.approve(root, earned)
    return planned
  })
  // The project's lock keeps approvals in the order of the writes that they belong to.
  return yield* isProjects ? files.withLock(root, save) : save
})
