import path from "node:path"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Declarations, Entry, Problem } from "../../domain/entry.ts"
import { LIMITS } from "../../domain/limits.ts"
import type { Reason } from "../../domain/reason.ts"
import { configReason } from "../../domain/reasons/config.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import type { Dialect } from "./dialect.ts"
import { caveatsOf } from "./entry/caveats.ts"
import { configOf, type FileConfig, isRequired } from "./entry/config.ts"
import { isMapping } from "./entry/fields.ts"
import { type Slip, slipsOf } from "./entry/slips.ts"
import { attempt, refuse } from "./refusal.ts"
import type { Settings } from "./restrictions/restriction.ts"
import {
  hasSettings,
  misplacedBeside,
  misplacedInside,
  nameResolver,
  projectLists,
  projectSection,
  rawEntriesOf,
  type ServerList,
  serverListsOf,
  slipsAround,
} from "./shape.ts"
import { locator } from "./syntax/locate.ts"
import { checking, formatOf, parseText, parseTrees, problemOf, withoutBom } from "./syntax/parse.ts"
import { overridden, type Parsed } from "./syntax/tree.ts"

export interface ConfigText {
  /** Its extension tells the format. Without a known one, as for `-`, the text does. */
  readonly file: string
  readonly text: string
  /** Given for a known client's file. */
  readonly dialect?: Dialect
  /** For the local scope. */
  readonly adjusts?: boolean
  /** Selects a project's own section of Claude Code's user file. */
  readonly projectRoot?: string
  /** The client's files that may restrict these servers, the weakest first. This one comes last unless it is among them. */
  readonly settings?: ReadonlyArray<Settings>
}

/** How many problems of one kind are worth listing. */
const SHOWN = 10

const readFields = (raw: unknown, dialect?: Dialect): Result.Result<FileConfig, Reason> =>
  Result.mapError(
    attempt(() => configOf(raw, dialect)),
    ({ reason }) => reason,
  )

/** One entry as it stands in a file, in any client's spelling. */
export function readEntry(raw: unknown, dialect?: Dialect): Result.Result<FileConfig, Reason> {
  const [slip] = slipsOf(raw)
  return slip?.stops ? Result.fail(slip.reason) : readFields(raw, dialect)
}

/** An entry that is about to be saved. A misspelt key would not be saved with it, so any slip refuses it. */
export function readNewEntry(raw: unknown, dialect?: Dialect): Result.Result<FileConfig, Reason> {
  const [slip] = slipsOf(raw)
  return slip ? Result.fail(slip.reason) : readFields(raw, dialect)
}

function repeatedKeys({ file, text }: ConfigText, { trees }: Parsed): ReadonlyArray<Problem> {
  return trees
    .flatMap(overridden)
    .filter(({ key = "" }) => !/^(?:\/\/|_+comment|<<$)/.test(key))
    .slice(0, SHOWN)
    .map(({ key = "", start }) => problemOf(file, text, { reason: configReason("repeatedKey", key), offset: start }))
}

/** A slip in its target explains why an entry has none. */
const isTarget = ({ meant = "" }: Slip): boolean => /^(?:command|docs)$|url$/i.test(meant)

function entriesOf(source: ConfigText, parsed: Parsed): Declarations {
  const { file, text, dialect, projectRoot } = source
  // A client's file without "mcp" in its name holds its other settings too, and perhaps no servers.
  const isSettings = dialect !== undefined && !/mcp/i.test(path.basename(file))
  const entries: Array<Entry> = []
  const problems = [...repeatedKeys(source, parsed)]
  const locate = locator(withoutBom(text), parsed)
  const located = ({ parent, key, reason }: Slip, after?: string) => ({ reason, offset: locate(parent, key, after) })

  const rawEntries = parsed.documents.flatMap((document) => {
    const local = projectLists(document, projectRoot).flatMap(rawEntriesOf)
    const slips = slipsAround(document)
      .slice(0, SHOWN)
      .map((slip) => located(slip))
    const lists =
      serverListsOf(document, isSettings || local.length > 0) ??
      refuse(slips[0]?.reason ?? configReason("noServerList"), slips[0]?.offset)
    problems.push(...slips.map((slip) => problemOf(file, text, slip)))
    // A client's other settings are not misplaced entries, nor is a YAML anchor that entries share.
    const misplaced = (isSettings ? [] : misplacedBeside(document, lists))
      .slice(0, SHOWN)
      .filter((key) => !text.includes(`${key}: &`))
    for (const key of misplaced) problems.push({ file, message: configReason("outsideList", key) })
    return [...local, ...lists.flatMap(rawEntriesOf)]
  })
  if (rawEntries.length > LIMITS.servers) refuse(entryReason("pastTheLimit"))

  // With a slip in its target, an entry was not meant as an adjustment.
  const dialectOf = (list: ServerList, slips: ReadonlyArray<Slip>): Dialect | undefined =>
    source.adjusts && !slips.some(isTarget) ? { ...list.dialect, adjusts: true } : (dialect ?? list.dialect)

  const nameOf = nameResolver(rawEntries)
  const seen = new Set<string>()
  for (const { list, declaredName, raw } of rawEntries) {
    if (!declaredName) {
      problems.push({ file, message: configReason("nameless") })
      continue
    }
    const name = nameOf(declaredName)
    const slips = seen.has(name) ? [] : slipsOf(raw).slice(0, SHOWN)
    const read = seen.has(name) ? Result.fail(configReason("repeatedName")) : readFields(raw, dialectOf(list, slips))
    const config = slips[0]?.stops ? undefined : Result.getOrUndefined(read)
    const isExplained = slips.some((slip) => slip.stops || isTarget(slip))
    const found = [
      ...(Result.isFailure(read) && !isExplained ? [{ file, message: read.failure }] : []),
      ...slips.map((slip) => problemOf(file, text, located(slip, declaredName))),
      ...(config && isMapping(raw) ? caveatsOf(raw, config).map((message) => ({ file, message })) : []),
    ]
    const required = !config && !seen.has(name) && isRequired(raw, slips)
    problems.push(...found.map((problem) => ({ ...problem, server: name, ...(required && { required }) })))
    if (config) entries.push({ name, declaredName, config })
    seen.add(name)
    for (const key of misplacedInside(raw).slice(0, SHOWN))
      problems.push({ file, message: configReason("insideEntry", key, declaredName) })
  }
  return { entries, problems }
}

/** What parsed text declares. */
export const declarationsOf = Effect.fnUntraced(function* (
  source: ConfigText,
  parsed: Parsed,
): Effect.fn.Return<Declarations, Problem> {
  const { file, text, projectRoot, dialect, settings: given = [] } = source
  const declared = yield* checking(file, text, () => entriesOf(source, parsed))
  const [document] = parsed.documents
  if (given.length === 0 && !hasSettings(document)) return declared
  const settings = (given.some((each) => each.file === file) ? given : [...given, { file, document }]).flatMap(
    (each) => [each, { file: each.file, document: projectSection(each.document, projectRoot) }],
  )
  const { withRestrictions } = yield* Effect.promise(() => import("./restrictions.ts"))
  return withRestrictions(declared, file, settings, dialect)
})

const SAYS_REQUIRED = /\brequired(?<!^\s{0,80}(?:#|\/\/).{0,200})["']?\s*[:=]\s*["']?(?:true|yes|on)\b/im

/** For a file that cannot be used, only its text tells whether it has a required server. */
export const requiredIfSaid = (problem: Problem, text: string): Problem =>
  SAYS_REQUIRED.test(text) ? { ...problem, required: true } : problem

/** The one reader for every shape. It fails only if the file as a whole is unusable: a bad entry costs only itself. */
export const readConfig = Effect.fnUntraced(
  function* (source: ConfigText): Effect.fn.Return<Declarations, Problem> {
    const { file, text } = source
    const format = formatOf(file, text)
    const parsed = yield* parseText(file, text, format)
    const declared = yield* declarationsOf(source, parsed)
    // The quick parser gives no positions, so a line that was found without them may be a namesake's.
    const needsPositions = format === "json" && parsed.trees.length === 0 && declared.problems.some(({ line }) => line)
    return needsPositions ? yield* declarationsOf(source, yield* parseTrees(file, text, format)) : declared
  },
  (read, { text }) => Effect.mapError(read, (problem) => requiredIfSaid(problem, text)),
)
