import path from "node:path"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Declarations, Entry, Problem } from "../../domain/entry.ts"
import { LIMITS } from "../../domain/limits.ts"
import type { Reason } from "../../domain/reason.ts"
import { configReason } from "../../domain/reasons/config.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import type { Dialect } from "./dialect.ts"
import { caveatOf, configOf, type FileConfig, mayHaveCaveats } from "./entry/config.ts"
import { attempt, refuse } from "./refusal.ts"
import { nameResolver, projectLists, serverListsOf, rawEntriesOf, misplacedInside, misplacedBeside } from "./shape.ts"
import { outerSwitches } from "./switches.ts"
import { checking, formatOf, parseText, problemOf } from "./syntax/parse.ts"
import { overridden, type Parsed } from "./syntax/tree.ts"

export interface ConfigText {
  /** Its extension tells the format. Without a known one, as for `-`, the text does. */
  readonly file: string
  readonly text: string
  /** Given for a known client's file. */
  readonly dialect?: Dialect
  /** Selects a project's own section of Claude Code's user file. */
  readonly projectRoot?: string
}

/** How many problems of one kind are worth listing. */
const SHOWN = 10

/** One entry in any client's spelling. */
export const readEntry = (raw: unknown, dialect?: Dialect): Result.Result<FileConfig, Reason> =>
  Result.mapError(
    attempt(() => configOf(raw, dialect)),
    ({ reason }) => reason,
  )

function repeatedKeys({ file, text }: ConfigText, { trees }: Parsed): ReadonlyArray<Problem> {
  return trees
    .flatMap(overridden)
    .filter(({ key = "" }) => !/^(?:\/\/|_+comment|<<$)/.test(key))
    .slice(0, SHOWN)
    .map(({ key = "", start }) => problemOf(file, text, { reason: configReason("repeatedKey", key), offset: start }))
}

/** What parsed text declares. */
export function declarationsOf(source: ConfigText, parsed: Parsed): Declarations {
  const { file, dialect, projectRoot } = source
  // A client's file without "mcp" in its name holds its other settings too, and perhaps no servers.
  const isSettings = dialect !== undefined && !/mcp/i.test(path.basename(file))
  const entries: Array<Entry> = []
  const problems = [...repeatedKeys(source, parsed)]

  const rawEntries = parsed.documents.flatMap((document) => {
    const local = projectLists(document, projectRoot).flatMap(rawEntriesOf)
    const lists = serverListsOf(document, isSettings || local.length > 0) ?? refuse(configReason("noServerList"))
    // A client's other settings are not misplaced entries, nor is a YAML anchor that entries share.
    const misplaced = (isSettings ? [] : misplacedBeside(document, lists))
      .slice(0, SHOWN)
      .filter((key) => !source.text.includes(`${key}: &`))
    for (const key of misplaced) problems.push({ file, message: configReason("outsideList", key) })
    return [...local, ...lists.flatMap(rawEntriesOf)]
  })
  if (rawEntries.length > LIMITS.servers) refuse(entryReason("pastTheLimit"))

  const nameOf = nameResolver(rawEntries)
  const switched = outerSwitches(parsed.documents[0], projectRoot)
  const caveat = mayHaveCaveats(source.text) ? caveatOf : () => undefined
  const seen = new Set<string>()
  for (const { list, declaredName, raw } of rawEntries) {
    if (!declaredName) {
      problems.push({ file, message: configReason("nameless") })
      continue
    }
    const name = nameOf(declaredName)
    const read = seen.has(name) ? Result.fail(configReason("repeatedName")) : readEntry(raw, dialect ?? list.dialect)
    seen.add(name)
    if (Result.isSuccess(read)) entries.push({ name, declaredName, config: switched(declaredName, read.success) })
    const message = Result.isSuccess(read) ? caveat(raw, read.success) : read.failure
    if (message) problems.push({ file, server: name, message })
    for (const key of misplacedInside(raw).slice(0, SHOWN))
      problems.push({ file, message: configReason("insideEntry", key, declaredName) })
  }
  return { entries, problems }
}

/** The one reader for every shape. It fails only if the file as a whole is unusable: a bad entry costs only itself. */
export const readConfig = Effect.fnUntraced(function* (source: ConfigText): Effect.fn.Return<Declarations, Problem> {
  const { file, text } = source
  const parsed = yield* parseText(file, text, formatOf(file, text))
  return yield* checking(file, text, () => declarationsOf(source, parsed))
})
