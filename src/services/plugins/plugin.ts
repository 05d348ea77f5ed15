import path from "node:path"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { FileError } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { pluginReason } from "../../domain/reasons/plugin.ts"
import { digest } from "../digest.ts"
import type { FileInfo, Files } from "../ports/files.ts"
import { mayPass } from "../storage/tracked.ts"
import { MANIFEST, type Manifest, parseManifest } from "./manifest.ts"

export interface Plugin extends Omit<Manifest, "identity"> {
  readonly folder: string
  /** A hash of the manifest and of everything that the plugin can import. */
  readonly code: string
}

export type Inspected = Result.Result<Plugin, FileError>

const MAX_FILES = 20_000

// serve/python/plugin_imports.py refuses to import what these two rules leave out of the hash.
const isSource = (name: string): boolean => /\.py$/i.test(name)
export const isIgnored = (name: string): boolean => /^(\..*|__pycache__|node_modules|venv)$/i.test(name)

/** The stamp of each path that a result was read from. */
type Stamps = Map<string, string | undefined>

const inspect = Effect.fnUntraced(function* (files: Files["Service"], folder: string, stamps: Stamps) {
  const watch = (file: string): Effect.Effect<FileInfo | undefined> =>
    Effect.tap(files.stat(file), (info) => Effect.sync(() => stamps.set(file, info?.stamp)))

  const manifestFile = path.join(folder, MANIFEST)
  yield* watch(manifestFile)
  const manifestText = yield* files.read(manifestFile, LIMITS.configBytes)
  const { identity, ...manifest } = yield* parseManifest(manifestFile, manifestText)
  const script = path.join(folder, manifest.entry)
  if ((yield* watch(script))?.isDirectory !== false) {
    return yield* new FileError({ file: manifestFile, reason: pluginReason("noEntry", manifest.entry) })
  }
  yield* watch(folder)

  const sources = new Set([script])
  const inSubfolders: Stamps = new Map()
  const pending = [{ parent: folder, ancestors: [yield* files.realPath(folder)] }]
  let seen = 0
  for (const { parent, ancestors } of pending) {
    for (const name of yield* files.list(parent)) {
      if (isIgnored(name)) continue
      if (++seen > MAX_FILES)
        return yield* new FileError({ file: folder, reason: pluginReason("tooManyFiles", MAX_FILES) })
      const file = path.join(parent, name)
      const info = yield* files.stat(file)
      // A link can turn into a package while its folder stays the same, so only plain data goes unwatched.
      const isData = info?.isDirectory === false && name.includes(".") && !isSource(name)
      if (!isData) (parent === folder ? stamps : inSubfolders).set(file, info?.stamp)
      if (info?.isDirectory) {
        const real = yield* files.realPath(file)
        if (!ancestors.includes(real)) pending.push({ parent: file, ancestors: [...ancestors, real] })
      } else if (info && isSource(name)) sources.add(file)
    }
  }
  // Subfolders are watched only once the walk has succeeded, so that a tree of too many files is not polled.
  for (const [file, stamp] of inSubfolders) if (!stamps.has(file)) stamps.set(file, stamp)

  const contents = yield* Effect.forEach(sources, (file) =>
    files.read(file, LIMITS.configBytes).pipe(
      // What cannot be read as text is known by its stamp, which changes with it.
      Effect.catch((error) => (mayPass(error) ? error : Effect.succeed({ stamp: stamps.get(file) }))),
      Effect.map((content) => digest([path.relative(folder, file), content])),
    ),
  )
  return { ...manifest, folder, code: digest([identity, contents]) }
})

const versionOf = (inspected: Inspected): string =>
  Result.match(inspected, {
    onSuccess: ({ code, options }) => digest([code, options]),
    onFailure: ({ reason }) => digest(reason),
  })

/** One plugin, at the cost of a `stat` for each of its folders and scripts. The same object until it changes. */
export function trackPlugin(files: Files["Service"], folder: string): Effect.Effect<Inspected> {
  let last: { stamps: Stamps; value: Inspected } | undefined
  const isFresh = Effect.fnUntraced(function* (stamps: Stamps) {
    for (const [file, stamp] of stamps) {
      if ((yield* files.stat(file))?.stamp === stamp) continue
      if (stamp !== undefined) yield* files.awaitSave(file)
      return false
    }
    return true
  })
  return Effect.gen(function* () {
    const mayHavePassed = last && Result.isFailure(last.value) && mayPass(last.value.failure)
    if (last && !mayHavePassed && (yield* isFresh(last.stamps))) return last.value
    const stamps: Stamps = new Map()
    const value = yield* Effect.result(inspect(files, folder, stamps))
    last = { stamps, value: last && versionOf(last.value) === versionOf(value) ? last.value : value }
    return last.value
  })
}
