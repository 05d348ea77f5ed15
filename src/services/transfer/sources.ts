import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { CLIENT_IDS, type ClientId } from "../../domain/client-ids.ts"
import type { Declarations, Entry, EntryConfig, Options, Problem } from "../../domain/entry.ts"
import { invalid, NotFound } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import type { Import } from "../../domain/requests.ts"
import { importReason } from "../../domain/reasons/import.ts"
import { transferReason } from "../../domain/reasons/transfer.ts"
import { readPasted } from "../config/paste.ts"
import { readConfig } from "../config/read.ts"
import type { Settings } from "../config/restrictions/restriction.ts"
import { formatOf, parseText } from "../config/syntax/parse.ts"
import type { Parsed } from "../config/syntax/tree.ts"
import { problemOf } from "../desired/sources.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { suggest } from "../search/suggest.ts"
import { type ClientFile, findClientFiles, identifyFile, settingsFilesOf } from "./clients.ts"
import { readHostRows } from "./host-rows.ts"
import { PATCH_FILE } from "./patch-files.ts"

// Reads what an import is asked to take.

export interface Found extends Declarations {
  readonly level: ClientFile["level"]
  /** They go to the local scope, whatever scope the others go to. One with no target adjusts its namesake. */
  readonly isLocal?: boolean
}

/** A server that its client confines, as in a sandbox, is saved switched off: here nothing would confine it. */
function holdBack({ entries, problems }: Declarations): Declarations {
  const confined = new Set(
    problems.flatMap(({ server, message }) => (message.code === "import.notConfined" ? [server] : [])),
  )
  const held = (entry: Entry): Entry => ({ ...entry, config: { ...entry.config, enabled: false } })
  return { entries: entries.map((entry) => (confined.has(entry.name) ? held(entry) : entry)), problems }
}

const orProblem = <R>(read: Effect.Effect<Declarations, Problem, R>): Effect.Effect<Declarations, never, R> =>
  Effect.match(read, { onSuccess: holdBack, onFailure: (problem) => ({ entries: [], problems: [problem] }) })

const EMPTY: Parsed = { documents: [], trees: [] }

const readText = (file: string) =>
  Files.use((files) => Effect.mapError(files.read(file, LIMITS.configBytes), problemOf))

/** A file that may hold restrictions, and cannot be read, keeps the servers from being imported without them. */
const settingsOf = Effect.fnUntraced(function* (client: ClientFile, root: string | undefined) {
  const project = client.root ?? root
  const found: Array<Settings> = []
  for (const file of yield* Effect.mapError(settingsFilesOf(client.client, project), problemOf)) {
    const { documents } = yield* readText(file).pipe(
      Effect.flatMap((text) => (text ? parseText(file, text, formatOf(file, text)) : Effect.succeed(EMPTY))),
      Effect.mapError((problem) =>
        file === client.file
          ? problem
          : { ...problem, message: importReason("settingsUnreadable", client.file, problem.message) },
      ),
    )
    found.push(...documents.map((document) => ({ file, document })))
  }
  return found
})

/** Without a root, what the file says for every project. */
export const readFile = Effect.fnUntraced(function* (
  file: string,
  root: string | undefined,
  client: ClientFile | undefined,
) {
  const read = Effect.gen(function* () {
    const text = (yield* readText(file)) ?? ""
    // The host's patch file has rows of every other plugin too.
    if (path.basename(file) === PATCH_FILE) {
      const { rows, problems } = yield* readHostRows(file, text, "import")
      return { entries: rows, problems }
    }
    const settings = client && (yield* settingsOf(client, root))
    return yield* readConfig({
      file: client?.file ?? file,
      text,
      dialect: client?.dialect,
      projectRoot: root,
      settings,
    })
  })
  return { ...(yield* orProblem(read)), level: client?.level ?? "project" } satisfies Found
})

const unrestricted = ({ enabled: _enabled, tools: _tools, ...rest }: EntryConfig): object => rest

/** What `config` restricts beyond `base`, as an adjustment in the local scope. */
function addedRestrictions({ enabled, tools = {} }: Options, base: Options): Options {
  const more = (rule: "deny" | "ask") => Arr.difference(tools[rule] ?? [], base.tools?.[rule] ?? [])
  const rules = {
    ...(tools.allow && !isDeepStrictEqual(tools.allow, base.tools?.allow) && { allow: tools.allow }),
    ...(more("deny").length > 0 && { deny: more("deny") }),
    ...(more("ask").length > 0 && { ask: more("ask") }),
  }
  return {
    ...(enabled === false && base.enabled !== false && { disabled: true }),
    ...(Object.keys(rules).length > 0 && { tools: rules }),
  }
}

/** A project may have servers of its own in a user's file, or restrict the user's. That must not reach other projects. */
const readApart = Effect.fnUntraced(function* (
  file: string,
  root: string,
  client: ClientFile | undefined,
  scope: Import["scope"],
) {
  const here: Found = yield* readFile(file, root, client)
  if (client?.level === "project" || (scope ?? here.level) === "project") return [here]
  if (here.entries.length === 0) return [here]
  const everywhere = yield* readFile(file, undefined, client)
  const general = new Map(everywhere.entries.map(({ name, config }) => [name, config]))
  const own = here.entries
    .filter(({ name, config }) => !isDeepStrictEqual(config, general.get(name)))
    .map((entry): Entry => {
      const base = general.get(entry.name)
      const isAdjusted = base && isDeepStrictEqual(unrestricted(entry.config), unrestricted(base))
      return isAdjusted ? { ...entry, config: addedRestrictions(entry.config, base) } : entry
    })
    .filter(({ config }) => Object.keys(config).length > 0)
  // An entry that the project overrides is imported too, and so is no problem.
  const isOverridden = ({ server = "", message }: Problem): boolean =>
    message.code === "config.repeatedName" && general.has(server) && own.some(({ name }) => name === server)
  const problems = Arr.union(
    here.problems.filter((each) => !isOverridden(each)),
    everywhere.problems,
  )
  return [
    { ...everywhere, problems },
    { entries: own, problems: [], level: "project", isLocal: true },
  ] satisfies Array<Found>
})

/** `.mcp.json` is read where it is, so of its servers only what Claude Code's settings restrict is imported. */
const sharedFileRules = Effect.fnUntraced(function* (root: string) {
  const file = path.join(root, ".mcp.json")
  if (!(yield* (yield* Files).stat(file))) return []
  const asWritten = new Map((yield* readFile(file, root, undefined)).entries.map(({ name, config }) => [name, config]))
  const { entries, problems } = yield* readFile(file, root, yield* identifyFile(file, root))
  const adjustments = entries.flatMap((entry) => {
    const config = addedRestrictions(entry.config, asWritten.get(entry.name) ?? {})
    return Object.keys(config).length > 0 ? [{ ...entry, config }] : []
  })
  const unreadable = problems.filter((problem) => problem.file !== file)
  return [{ entries: adjustments, problems: unreadable, level: "project", isLocal: true } satisfies Found]
})

const readClient = Effect.fnUntraced(function* (client: ClientId, root: string, scope: Import["scope"]) {
  const found = (yield* findClientFiles(root)).filter((candidate) => candidate.client === client)
  const shared = client === "claude-code" ? yield* sharedFileRules(root) : []
  if (found.length + shared.length === 0) return yield* invalid(transferReason("clientNotFound", client))
  const own = yield* Effect.forEach(found, (candidate) => readApart(candidate.file, root, candidate, scope))
  return [...own.flat(), ...shared]
})

export const readSource = Effect.fnUntraced(function* ({ from, cwd, scope }: Import, root: string) {
  if ("text" in from) return [{ ...(yield* orProblem(readPasted(from.text))), level: "project" } satisfies Found]
  if ("client" in from) return yield* readClient(from.client, root, scope)
  const environment = yield* Environment
  const file = path.resolve(
    cwd || environment.cwd,
    from.source.replace(/^~(?=[\\/])/, () => environment.userHome),
  )
  const info = yield* (yield* Files).stat(file)
  const typed = from.source.toLowerCase().replace(/[\s_]+/g, "-")
  const client = CLIENT_IDS.find((id) => id === typed)
  if (client && (!info || info.isDirectory)) return yield* readClient(client, root, scope)
  if (info) return yield* readApart(file, root, yield* identifyFile(file, root), scope)
  return yield* new NotFound({ kind: "source", wanted: from.source, suggestions: suggest(typed, CLIENT_IDS) })
})
