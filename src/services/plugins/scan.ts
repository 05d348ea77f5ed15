import path from "node:path"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Declarations, Entry, Problem } from "../../domain/entry.ts"
import type { FileError } from "../../domain/errors.ts"
import { validName } from "../../domain/names.ts"
import { pluginReason } from "../../domain/reasons/plugin.ts"
import { memoize } from "../memoize.ts"
import { Files } from "../ports/files.ts"
import { MANIFEST } from "./manifest.ts"
import { type Inspected, isIgnored, trackPlugin } from "./plugin.ts"

/** The plugins in a folder, in the order of their folders' names. The same array until one of them changes. */
export function trackFolder(files: Files["Service"], folder: string): Effect.Effect<ReadonlyArray<Inspected>> {
  let listed: { readonly stamp?: string; readonly trackers: ReadonlyMap<string, Effect.Effect<Inspected>> } = {
    trackers: new Map(),
  }
  let last: ReadonlyArray<Inspected> = []

  const list = Effect.fnUntraced(function* () {
    const trackers = new Map<string, Effect.Effect<Inspected>>()
    for (const name of yield* files.list(folder)) {
      const child = path.join(folder, name)
      if (isIgnored(name) || (yield* files.stat(child))?.isDirectory === false) continue
      trackers.set(name, listed.trackers.get(name) ?? trackPlugin(files, child))
    }
    return trackers
  })

  const unlisted = (error: FileError): typeof listed.trackers =>
    listed.trackers.has("") ? listed.trackers : new Map([["", Effect.succeed(Result.fail(error))]])

  return Effect.gen(function* () {
    const stamp = (yield* files.stat(folder))?.stamp ?? ""
    if (stamp !== listed.stamp) {
      const found = yield* Effect.result(list())
      // With no stamp, a folder that could not be listed is tried again.
      listed = Result.isSuccess(found) ? { stamp, trackers: found.success } : { trackers: unlisted(found.failure) }
    }
    const now = yield* Effect.all([...listed.trackers.values()])
    if (now.length !== last.length || now.some((plugin, index) => plugin !== last[index])) last = now
    return last
  })
}

function declare(found: ReadonlyArray<Inspected>): Declarations {
  const entries = new Map<string, Entry>()
  const problems: Array<Problem> = []
  for (const inspected of found) {
    if (Result.isFailure(inspected)) {
      problems.push({ file: inspected.failure.file, message: inspected.failure.reason })
      continue
    }
    const { id, folder, code, options } = inspected.success
    const name = validName(id)
    if (entries.has(name)) {
      problems.push({ file: path.join(folder, MANIFEST), message: pluginReason("idTaken", id) })
    } else {
      entries.set(name, { name, declaredName: id, config: { plugin: folder, code, ...options } })
    }
  }
  return { entries: [...entries.values()], problems }
}

/** The servers that a plugins folder declares: the same object until that changes. */
export const trackPlugins = (folder: string): Effect.Effect<Effect.Effect<Declarations>, never, Files> =>
  Files.useSync((files) => Effect.map(trackFolder(files, folder), memoize(declare)))
