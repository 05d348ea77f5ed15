import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Declarations, Problem } from "../../domain/entry.ts"
import type { FileError } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { readConfig } from "../config/read.ts"
import { trackPlugins } from "../plugins/scan.ts"
import type { Files } from "../ports/files.ts"
import { type FileText, tracked } from "../storage/tracked.ts"
import type { ConfigLayer } from "./layers.ts"

const NOTHING: Declarations = { entries: [], problems: [] }

/** Some editors empty or move a file before they write it. */
const MID_SAVE = "60 millis"

export const problemOf = ({ file, reason }: FileError): Problem => ({ file, message: reason })

const trackConfig = Effect.fnUntraced(function* (file: string) {
  function interpret(text: FileText, lastGood: Declarations | undefined): Effect.Effect<Declarations> {
    const read = Result.match(text, {
      onFailure: (error) => Effect.fail(problemOf(error)),
      onSuccess: (content) => (content === undefined ? Effect.succeed(NOTHING) : readConfig({ file, text: content })),
    })
    return Effect.catch(read, (problem) => Effect.succeed({ entries: lastGood?.entries ?? [], problems: [problem] }))
  }
  const current = yield* tracked(file, interpret, LIMITS.configBytes)
  let hadEntries = false
  return Effect.gen(function* () {
    let declared = yield* current
    if (hadEntries && declared.entries.length === 0) declared = yield* Effect.delay(current, MID_SAVE)
    hadEntries = declared.entries.length > 0
    return declared
  })
})

/** What a layer declares now: the same object until that changes. A file that stops parsing keeps its servers. */
export const trackLayer = (layer: ConfigLayer): Effect.Effect<Effect.Effect<Declarations>, never, Files> =>
  layer.kind === "plugins" ? trackPlugins(layer.file) : trackConfig(layer.file)
