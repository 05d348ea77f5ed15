import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import type { Declarations, Entry, Problem } from "../../domain/entry.ts"
import { invalid, NotFound } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { keepingName } from "../../domain/names.ts"
import type { ImportReport, ImportSource } from "../../domain/overview.ts"
import type { Author, Import, InProject } from "../../domain/requests.ts"
import { summarize } from "../../domain/summary.ts"
import { transferReason } from "../../domain/reasons/transfer.ts"
import { CLIENT_IDS, type ClientFile, findClientFiles, identifyFile } from "./clients.ts"
import type { Edit } from "../config/edit.ts"
import { readHostRows } from "./host-rows.ts"
import { readPasted } from "../config/paste.ts"
import { readConfig } from "../config/read.ts"
import { problemOf } from "../desired/sources.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { Projects } from "../projects/projects.ts"
import { suggest } from "../search/suggest.ts"
import { stash } from "../secrets/stash.ts"
import { declarationsIn, declares, destinationOf, writeConfig } from "../editing/config-writer.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { PATCH_FILE } from "./patch-files.ts"

interface Found extends Declarations {
  readonly level: ClientFile["level"]
  /** They are this project's alone, whatever scope the others go to. */
  readonly isLocal?: boolean
}

const orProblem = <R>(read: Effect.Effect<Declarations, Problem, R>): Effect.Effect<Declarations, never, R> =>
  Effect.catch(read, (problem) => Effect.succeed({ entries: [], problems: [problem] }))

const readFile = Effect.fnUntraced(function* (file: string, root: string | undefined, client: ClientFile | undefined) {
  const read = Effect.mapError((yield* Files).read(file, LIMITS.configBytes), problemOf).pipe(
    Effect.flatMap((text = "") =>
      // The host's patch file has rows of every other plugin too.
      path.basename(file) === PATCH_FILE
        ? Effect.map(readHostRows(file, text, "import"), ({ rows, problems }) => ({ entries: rows, problems }))
        : readConfig({ file, text, dialect: client?.dialect, projectRoot: root }),
    ),
  )
  return { ...(yield* orProblem(read)), level: client?.level ?? "project" } satisfies Found
})

/** Claude Code keeps a project's own servers and switches in the user's file, and they must not reach other projects. */
const readApart = Effect.fnUntraced(function* (
  file: string,
  root: string,
  client: ClientFile | undefined,
  scope: Import["scope"],
) {
  const here: Found = yield* readFile(file, root, client)
  if ((scope ?? here.level) === "project") return [here]
  const everywhere = yield* readFile(file, undefined, client)
  const general = new Map(everywhere.entries.map(({ name, config }) => [name, config]))
  const own = here.entries
    .filter(({ name, config }) => !isDeepStrictEqual(config, general.get(name)))
    .map((entry): Entry => {
      const isSwitch = isDeepStrictEqual(entry.config, { ...general.get(entry.name), enabled: false })
      return isSwitch ? { ...entry, config: { disabled: true } } : entry
    })
  // An entry that the project overrides is imported too, and so is no problem.
  const isOverridden = ({ server }: Problem): boolean =>
    general.has(server ?? "") && own.some(({ name }) => name === server)
  const problems = [...here.problems.filter((each) => !isOverridden(each)), ...everywhere.problems.filter(isOverridden)]
  return [
    { ...everywhere, problems },
    { entries: own, problems: [], level: "project", isLocal: true },
  ] satisfies Array<Found>
})

const readSource = Effect.fnUntraced(function* ({ from, cwd, scope }: Import, root: string) {
  if ("text" in from) return [{ ...(yield* orProblem(readPasted(from.text))), level: "project" } satisfies Found]
  const environment = yield* Environment
  const file = path.resolve(
    cwd || environment.cwd,
    from.source.replace(/^~(?=[\\/])/, () => environment.userHome),
  )
  const info = yield* (yield* Files).stat(file)
  const client = from.source.toLowerCase().replace(/[\s_]+/g, "-")
  if (!CLIENT_IDS.includes(client) || (info && !info.isDirectory)) {
    if (info) return yield* readApart(file, root, yield* identifyFile(file, root), scope)
    return yield* new NotFound({ kind: "source", wanted: from.source, suggestions: suggest(client, CLIENT_IDS) })
  }
  const found = (yield* findClientFiles(root)).filter((candidate) => candidate.client === client)
  if (found.length === 0) return yield* invalid(transferReason("clientNotFound", client))
  return (yield* Effect.forEach(found, (candidate) => readApart(candidate.file, root, candidate, scope))).flat()
})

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

export const importServers = Effect.fnUntraced(function* (request: Import, author: Author) {
  const { dryRun = false, overwrite = false, names } = request
  const root = yield* (yield* Projects).rootOf(request.cwd)
  const sources: ReadonlyArray<Found> = yield* readSource(request, root)
  const offered = sources.flatMap(({ entries }) => entries.flatMap(({ name, declaredName }) => [name, declaredName]))
  const problems = sources.flatMap((source) => source.problems)
  const unknown = names?.find((name) => !offered.includes(name) && !problems.some(({ server }) => server === name))
  if (unknown !== undefined && offered.length > 0)
    return yield* new NotFound({ kind: "server", wanted: unknown, suggestions: suggest(unknown, offered) })
  const servers: Array<ImportReport["servers"][number]> = []
  const vaulted: Array<string> = []

  for (const { entries, level, isLocal } of sources) {
    const layer = yield* destinationOf(root, { ...request, scope: isLocal ? level : (request.scope ?? level) })
    const { file } = layer
    const wanted = entries
      .filter(({ name, declaredName }) => !names || names.includes(name) || names.includes(declaredName))
      .map((entry) => ({ ...entry, config: keepingName(entry.declaredName, entry.config) }))
    const sort = (declared: Declarations): ReadonlyArray<Entry> => {
      // Of two files of one client, the first wins.
      const earlier = new Set(servers.flatMap((server) => (server.file === file ? [server.name] : [])))
      return wanted.filter(({ name, config }) => {
        const action = earlier.has(name) ? "skip" : !declares(declared, name) ? "add" : overwrite ? "overwrite" : "skip"
        servers.push({ ...summarize(name, config), action, file })
        return action !== "skip"
      })
    }
    if (wanted.length === 0) continue
    if (dryRun) {
      sort(yield* declarationsIn(file, yield* (yield* Files).read(file, LIMITS.configBytes)))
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
        const stashed = yield* stash(taken)
        const edits = stashed.entries.map(({ name, config }): Edit => ({
          op: declares(declared, name) ? "replace" : "add",
          name,
          config,
        }))
        return { ...stashed, edits }
      }),
    )
    vaulted.push(...written.vaulted)
  }
  if (!dryRun) yield* snapshotOf(request)
  return { dryRun, servers, problems, vaulted } satisfies ImportReport
})
