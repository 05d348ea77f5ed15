import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Result from "effect/Result"
import { type Declarations, type Problem, Strings } from "../../domain/entry.ts"
import type { FileError } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { nameKey, validName } from "../../domain/names.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { fileReason } from "../../domain/reasons/file.ts"
import { cacheFolder } from "../cache/cache-folder.ts"
import { readConfig, requiredIfSaid } from "../config/read.ts"
import { digest } from "../digest.ts"
import { trackPlugins } from "../plugins/scan.ts"
import { Files } from "../ports/files.ts"
import { type FileText, mayPass, tracked } from "../storage/tracked.ts"
import type { ConfigLayer } from "./layers.ts"

/** What a layer declares, as far as that can be read. */
export interface Reading extends Declarations {
  /** Why the file as a whole cannot be used. */
  readonly unusable: Problem | undefined
  /** The fault that may hide an entry of this name. No lower entry may then answer to it. */
  faultHiding(name: string): Problem | undefined
}

const NOTHING: Declarations = { entries: [], problems: [] }

export const problemOf = ({ file, reason }: FileError): Problem => ({ file, message: reason })

/** A key, or the value of a row's `name` or `serverName`. */
const NAME_IN_TEXT = /[nN]ame["']?: *["']?([^"'\n,]{1,64})|([^\s"'{,:][^"'\n{,:]{0,63})["']? *:/g

/** What a text that does not parse seems to declare. */
const namesIn = (text: string): ReadonlyArray<string> =>
  Array.from(text.matchAll(NAME_IN_TEXT), ([, value, key]) => validName((value ?? key ?? "").trim()))

/** What is known of a file that cannot be used at all. */
interface Damage {
  /** The names that it may have gained since it was last whole. Undefined if its text cannot be seen. */
  readonly suspects: ReadonlyArray<string> | undefined
}

export const makeSources = Effect.gen(function* () {
  const files = yield* Files
  // What each file declared when it was last whole, for a process that first meets it damaged.
  const remembered = yield* cacheFolder("names", Strings)

  const readingOf = Effect.fnUntraced(function* (
    file: string,
    declared: Declarations,
    damage?: Damage,
  ): Effect.fn.Return<Reading> {
    const { entries, problems } = declared
    const key = digest(file)
    const ofFile = problems.find(({ server }) => server === undefined)
    const before = (yield* remembered.get(key)) ?? []
    const own = [...entries.map(({ name }) => name), ...problems.flatMap(({ server }) => server ?? [])]
    const names = [...new Set(ofFile ? [...before, ...own] : own)]
    if (!Equal.equals(names, before)) yield* names.length > 0 ? remembered.set(key, names) : remembered.remove(key)

    const hidesAny = damage !== undefined && !damage.suspects && before.length === 0
    const suspected = ofFile ? [...names, ...(damage?.suspects ?? [])] : []
    const faults = new Map(suspected.map((name) => [nameKey(name), ofFile]))
    for (const problem of problems) if (problem.server) faults.set(nameKey(problem.server), problem)
    if (faults.size > 0) for (const { name } of entries) faults.delete(nameKey(name))
    return {
      ...declared,
      unusable: damage && ofFile,
      faultHiding: (name) => (hidesAny ? ofFile : faults.get(nameKey(name))),
    }
  })

  const unseen = (problem: Problem): Effect.Effect<Reading> =>
    readingOf(problem.file, { entries: [], problems: [problem] }, { suspects: undefined })

  const trackConfig = Effect.fnUntraced(function* ({ file, scope, source }: ConfigLayer) {
    const isSole = source === "sole-config"
    const whenMissing = isSole
      ? Effect.fail<Problem>({ file, message: entryReason("soleConfigMissing") })
      : Effect.succeed(NOTHING)
    const faultOf = (problem: Problem): Problem => (isSole ? { ...problem, required: true } : problem)
    const hadNames = Effect.map(remembered.get(digest(file)), (names) => names !== undefined)
    let lastGood = NOTHING
    const interpret = Effect.fnUntraced(function* (read: FileText) {
      // The text may be another by now, and a good one, so the old entries are not used meanwhile.
      if (Result.isFailure(read) && mayPass(read.failure)) return yield* unseen(faultOf(problemOf(read.failure)))
      // A full disk or a crash cuts a file to nothing, and that does not give its names away.
      if (Result.getOrUndefined(read)?.trim() === "" && (yield* hadNames)) {
        lastGood = NOTHING
        return yield* unseen(faultOf({ file, message: fileReason("emptied") }))
      }
      const parsed = yield* Effect.mapError(Effect.fromResult(read), problemOf).pipe(
        Effect.flatMap((text) =>
          text === undefined ? whenMissing : readConfig({ file, text, adjusts: scope === "local" }),
        ),
        Effect.result,
      )
      if (Result.isSuccess(read) && read.success === undefined) lastGood = NOTHING
      if (Result.isSuccess(parsed)) {
        lastGood = parsed.success
        return yield* readingOf(file, lastGood)
      }
      const suspects = namesIn(Result.getOrUndefined(read) ?? "")
      return yield* readingOf(file, { entries: lastGood.entries, problems: [faultOf(parsed.failure)] }, { suspects })
    })
    return yield* tracked(file, interpret, LIMITS.configBytes, yield* hadNames)
  })

  /** A plugin that cannot be used is still required if its manifest says so. */
  const ofPlugin = (problem: Problem): Effect.Effect<Problem> =>
    Effect.match(files.read(problem.file, LIMITS.configBytes), {
      onSuccess: (text = "") => requiredIfSaid(problem, text),
      onFailure: () => problem,
    })

  const trackFolder = Effect.fnUntraced(function* ({ file }: ConfigLayer) {
    const current = yield* trackPlugins(file)
    let last: { readonly declared: Declarations; readonly reading: Reading } | undefined
    return Effect.gen(function* () {
      const declared = yield* current
      if (last?.declared !== declared) {
        const problems = yield* Effect.forEach(declared.problems, ofPlugin)
        last = { declared, reading: yield* readingOf(file, { ...declared, problems }) }
      }
      return last.reading
    })
  })

  return {
    readingOf,
    unreadable: (error: FileError): Effect.Effect<Reading> => unseen(problemOf(error)),
    /** What a layer declares now: the same object until that changes. A file that stops parsing keeps its servers. */
    track: (layer: ConfigLayer): Effect.Effect<Effect.Effect<Reading>> =>
      Effect.provideService(layer.kind === "plugins" ? trackFolder(layer) : trackConfig(layer), Files, files),
  }
})
