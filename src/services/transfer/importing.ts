import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import { adjusted } from "../../domain/adjustment.ts"
import { type Declarations, type Entry, isEnabled, transportOf } from "../../domain/entry.ts"
import { NotFound } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { keepingName } from "../../domain/names.ts"
import type { ImportReport, ImportSource } from "../../domain/overview.ts"
import type { Author, Import, InProject } from "../../domain/requests.ts"
import { summarize } from "../../domain/summary.ts"
import { findClientFiles } from "./clients.ts"
import type { Edit } from "../config/edit.ts"
import { declare } from "../desired/server.ts"
import { Files } from "../ports/files.ts"
import { Projects } from "../projects/projects.ts"
import { testDeclared } from "../running/testing.ts"
import { suggest } from "../search/suggest.ts"
import { Redactor } from "../secrets/redactor.ts"
import { stash } from "../secrets/stash.ts"
import { declarationsIn, declares, destinationOf, secretOwnerOf, writeConfig } from "../editing/config-writer.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { takenNames } from "../projects/taken-names.ts"
import { type Found, readFile, readSource } from "./sources.ts"

export const importSources = Effect.fnUntraced(function* ({ cwd }: InProject) {
  const root = yield* (yield* Projects).rootOf(cwd)
  const sources = yield* Effect.forEach(
    yield* findClientFiles(root),
    Effect.fnUntraced(function* (found) {
      const { client, label, file, level } = found
      const { entries } = yield* readFile(file, root, found)
      return { client, label, file, level, servers: entries.map(({ name }) => name) } satisfies ImportSource
    }),
  )
  return sources.filter(({ servers }) => servers.length > 0)
})

const isWanted = ({ name, declaredName }: Entry, { names }: Import): boolean =>
  !names || names.includes(name) || names.includes(declaredName)

const layerFor = (root: string, request: Import, { level, isLocal }: Found) =>
  destinationOf(root, isLocal ? { scope: "local" } : { ...request, scope: request.scope ?? level })

/** Tests the servers that an import would bring, as they would run where it would put them. It saves nothing, and starts none that is switched off. */
export const testImport = Effect.fnUntraced(function* (request: Import) {
  const { root } = yield* snapshotOf(request)
  const drafts = yield* Effect.forEach(yield* readSource(request, root), (source) =>
    Effect.map(layerFor(root, request, source), (layer) =>
      source.entries
        .filter((entry) => isWanted(entry, request) && transportOf(entry.config) !== "none" && isEnabled(entry.config))
        .map((entry) => declare(layer, entry)),
    ),
  )
  return yield* Effect.forEach(drafts.flat(), (draft) => testDeclared(draft, root, true), { concurrency: 4 })
})

export const importServers = Effect.fnUntraced(function* (request: Import, author: Author) {
  const { dryRun = false, overwrite = false, names } = request
  // As it was before the import, whose own files may declare one name in two scopes.
  const snapshot = yield* snapshotOf(request)
  const { root } = snapshot
  const sources: ReadonlyArray<Found> = yield* readSource(request, root)
  const offered = sources.flatMap(({ entries }) => entries.flatMap(({ name, declaredName }) => [name, declaredName]))
  const problems = sources.flatMap((source) => source.problems)
  const unknown = names?.find((name) => !offered.includes(name) && !problems.some(({ server }) => server === name))
  if (unknown !== undefined && offered.length > 0)
    return yield* new NotFound({ kind: "server", wanted: unknown, suggestions: suggest(unknown, offered) })
  const servers: Array<ImportReport["servers"][number]> = []
  const vaulted: Array<string> = []
  const kept = new Set<string>()
  const inVault = (yield* Redactor).vaulted()

  for (const source of sources) {
    const { entries, isLocal } = source
    const wanted = entries
      .filter((entry) => isWanted(entry, request))
      .map((entry) => ({ ...entry, config: keepingName(entry.declaredName, entry.config) }))
    if (wanted.length === 0) continue
    const layer = yield* layerFor(root, request, source)
    const { file } = layer
    const clashOf = yield* takenNames(snapshot, layer)
    const reported = servers.length
    const sort = (declared: Declarations): ReadonlyArray<Entry> => {
      // It runs again if an editor saves the file meanwhile.
      servers.length = reported
      // Of two files of one client, the first wins.
      const earlier = new Set(servers.flatMap((server) => (server.file === file ? [server.name] : [])))
      return wanted.flatMap((entry) => {
        const { name } = entry
        const before = declared.entries.find((each) => each.name === name)?.config
        // An adjustment takes no name, and adds to one that is there.
        const adjusts = isLocal && [entry.config, before ?? {}].every((each) => transportOf(each) === "none")
        const config = adjusts && before ? adjusted(before, entry.config) : entry.config
        const takenIn = adjusts || declares(declared, name) ? undefined : clashOf(entry)?.where
        const isFree = adjusts ? !isDeepStrictEqual(config, before) : !declares(declared, name) && !takenIn
        const mayReplace = overwrite && !(isLocal && transportOf(config) === "none")
        const action = earlier.has(name) ? "skip" : isFree ? "add" : mayReplace ? "overwrite" : "skip"
        servers.push({
          ...summarize(name, config, inVault),
          action,
          file,
          scope: layer.scope,
          ...(takenIn && { takenIn }),
        })
        return action === "skip" ? [] : [{ ...entry, config }]
      })
    }
    if (dryRun) {
      sort(yield* declarationsIn(layer, yield* (yield* Files).read(file, LIMITS.configBytes)))
      continue
    }
    const written = yield* writeConfig(
      root,
      layer,
      author,
      "seen",
      Effect.fnUntraced(function* (declared) {
        const taken = sort(declared).flatMap(({ name, config }) =>
          "plugin" in config ? [] : [{ name, place: file, config }],
        )
        const stashed = yield* stash(taken, yield* secretOwnerOf(root, layer))
        const edits = stashed.entries.map(({ name, config }): Edit => ({
          op: declares(declared, name) ? "replace" : "add",
          name,
          config,
        }))
        return { ...stashed, edits }
      }),
    )
    vaulted.push(...written.vaulted)
    for (const name of written.kept) kept.add(name)
  }
  if (!dryRun) yield* snapshotOf(request)
  return { dryRun, servers, problems, vaulted, kept: [...kept] } satisfies ImportReport
})
