import path from "node:path"
import * as Effect from "effect/Effect"
import { type Declarations, transportOf } from "../../domain/entry.ts"
import { type ActionError, FileError, invalid } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { say } from "../../domain/localized.ts"
import { validName } from "../../domain/names.ts"
import type { Destination } from "../../domain/requests.ts"
import type { Edit } from "../config/edit.ts"
import { readConfig } from "../config/read.ts"
import { type ConfigLayer, isWritable, layersOf } from "../desired/layers.ts"
import { isApproved, TrustStore } from "../desired/trust-store.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { ByUser } from "../management/by-user.ts"

/** The file that new entries of a scope go to. */
export const destinationOf = Effect.fnUntraced(function* (root: string, { scope = "project", format }: Destination) {
  const files = yield* Files
  const environment = yield* Environment
  const layers = layersOf(environment, root).filter((layer) => layer.scope === scope && isWritable(layer))
  const wanted = format ?? environment.variables["DSH_MCP_CLI_FORMAT"]?.trim().toLowerCase()
  const present = yield* Effect.filter(layers, ({ file }) => Effect.map(files.stat(file), Boolean))
  const layer = layers.find(({ kind }) => kind === wanted) ?? present[0] ?? layers[0]
  return (
    layer ??
    (yield* invalid(
      "The profile scope needs a profile. Give --profile.",
      "profile 范围需要指定 profile：请加上 --profile。",
    ))
  )
})

export const declarationsIn = (file: string, text: string | undefined): Effect.Effect<Declarations, FileError> =>
  Effect.mapError(readConfig({ file, text: text ?? "" }), ({ message }) => new FileError({ file, reason: message }))

/** A malformed entry holds its name too. */
export const declares = ({ entries, problems }: Declarations, name: string): boolean =>
  entries.some((entry) => entry.name === name) || problems.some(({ server }) => server === name)

/** `seen`: the user gave the whole entry, which approves it. `kept`: it stays approved if it was. */
export type Approval = "seen" | "kept"

/** Edits a config file under its lock. `plan` decides on the edits from what the file holds at that moment. */
export const writeConfig = Effect.fnUntraced(function* <R>(
  root: string,
  layer: ConfigLayer,
  approval: Approval,
  plan: (declared: Declarations) => Effect.Effect<ReadonlyArray<Edit>, ActionError, R>,
) {
  const { file } = layer
  const files = yield* Files
  const trust = yield* TrustStore
  const byUser = yield* ByUser
  const { editConfig } = yield* Effect.promise(() => import("../config/edit.ts"))

  if (layer.scope === "project" && !(yield* files.stat(root))?.isDirectory) {
    return yield* invalid(`The folder ${root} does not exist.`, `文件夹 ${root} 不存在。`)
  }

  const edit = Effect.gen(function* () {
    const text = yield* files.read(file, LIMITS.configBytes)
    const before = yield* declarationsIn(file, text)
    const edits = yield* plan(before)
    if (edits.length === 0) return
    const target = yield* files.realPath(file)
    if (path.basename(target) === ".mcp.json") {
      const reason = say(
        `it is a link to ${target}, which other clients share and is never written; edit that file`,
        `它链接到 ${target}，该文件由其他客户端共用，不会被改写，请手动编辑`,
      )
      return yield* new FileError({ file, reason })
    }
    const edited = yield* editConfig(file, text, edits)
    const approvals = layer.scope === "project" ? yield* trust.read : undefined
    yield* files.write(file, edited, { shared: true })
    if (!approvals) return

    const touched = new Set(edits.map(({ name }) => validName(name)))
    const wasApproved = new Set(
      before.entries.filter((entry) => isApproved(approvals, root, { ...entry, layer })).map(({ name }) => name),
    )
    // A bare mask runs nothing, whoever wrote it.
    const earned = (yield* declarationsIn(file, edited)).entries.filter(
      ({ name, config }) =>
        touched.has(name) &&
        (transportOf(config) === "none" || (byUser && (approval === "seen" || wasApproved.has(name)))),
    )
    if (earned.length > 0)
      yield* trust.approve(
        root,
        earned.map((entry) => ({ ...entry, layer })),
      )
  })
  yield* files.withLock(file, edit)
})
