import path from "node:path"
import * as Effect from "effect/Effect"
import { type Declarations, transportOf } from "../../domain/entry.ts"
import { FileError, invalid } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { validName } from "../../domain/names.ts"
import type { Author, Destination } from "../../domain/requests.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import type { Edit } from "../config/edit.ts"
import { readConfig } from "../config/read.ts"
import { type ConfigLayer, isWritable, layersOf } from "../desired/layers.ts"
import { isApproved, type Subject, TrustStore } from "../desired/trust-store.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"

/** The file that new entries of a scope go to. */
export const destinationOf = Effect.fnUntraced(function* (root: string, { scope = "project", format }: Destination) {
  const files = yield* Files
  const environment = yield* Environment
  const layers = layersOf(environment, root).filter((layer) => layer.scope === scope && isWritable(layer))
  const wanted = format ?? environment.variables["DSH_MCP_CLI_FORMAT"]?.trim().toLowerCase()
  const present = yield* Effect.filter(layers, ({ file }) => Effect.map(files.stat(file), Boolean))
  const layer = layers.find(({ kind }) => kind === wanted) ?? present[0] ?? layers[0]
  return layer ?? (yield* invalid(entryReason("needsProfile")))
})

export const declarationsIn = (file: string, text: string | undefined): Effect.Effect<Declarations, FileError> =>
  Effect.mapError(readConfig({ file, text: text ?? "" }), ({ message }) => new FileError({ file, reason: message }))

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
    const approvals = yield* trust.read
    /** The name that each edited entry has now, and the one that it had. */
    const touched = new Map(
      edits.map((each) => [validName((each.op === "replace" && each.newName) || each.name), validName(each.name)]),
    )
    const wasApproved = new Set(
      before.entries.filter((entry) => isApproved(approvals, root, { ...entry, layer })).map(({ name }) => name),
    )
    // A bare mask runs nothing, whoever wrote it.
    const earned = (yield* declarationsIn(file, edited)).entries.filter(
      ({ name, config }) =>
        touched.has(name) &&
        (transportOf(config) === "none" ||
          (author === "user" && (approval === "seen" || wasApproved.has(touched.get(name) ?? "")))),
    )
    return earned.map((entry) => ({ ...entry, layer }))
  })

  const edit = Effect.fnUntraced(function* (text: string | undefined) {
    const before = yield* declarationsIn(file, text)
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
      shared: true,
      maxBytes: LIMITS.configBytes,
    })
    if (earned.length > 0) yield* trust.approve(root, earned)
    return planned
  })
  // The project's lock keeps approvals in the order of the writes that they belong to.
  return yield* isProjects ? files.withLock(root, save) : save
})
