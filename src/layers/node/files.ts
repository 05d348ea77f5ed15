import { randomUUID } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import { Readable } from "node:stream"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { causedBy, FileError } from "../../domain/errors.ts"
import { type Localized, say } from "../../domain/localized.ts"
import { messageOf } from "../../domain/message.ts"
import { fileReason } from "../../domain/reasons/file.ts"
import { digest } from "../../services/digest.ts"
import { Environment } from "../../services/ports/environment.ts"
import { type FileInfo, Files, type WriteOptions } from "../../services/ports/files.ts"
import { codeOf, holding, takeLockFile, takeOwnLock } from "./locks.ts"

/** File times are coarse: two writes this close together can share one. */
const CLOCK_GRAIN_MS = 20

const PROGRAM_KNOWN_MS = 100

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true })

function reasonOf(error: unknown): Localized {
  switch (codeOf(error)) {
    case "ERR_ENCODING_INVALID_ENCODED_DATA":
      return fileReason("notUtf8")
    case "ENOSPC":
      return fileReason("diskFull")
    case "EISDIR":
      return fileReason("isFolder")
    case "ELOCKED":
      return fileReason("locked")
    default: {
      const detail = messageOf(error)
      return say(detail, detail)
    }
  }
}

const failing = (file: string) => (error: unknown) => causedBy(error, new FileError({ file, reason: reasonOf(error) }))

function stat(file: string): FileInfo | undefined {
  try {
    const info = fs.statSync(file, { throwIfNoEntry: false })
    if (!info) return undefined
    const settled = Math.abs(Date.now() - info.ctimeMs) > CLOCK_GRAIN_MS
    const stamp = settled ? `${info.ino}:${info.size}:${info.mtimeMs}:${info.ctimeMs}` : randomUUID()
    return { isDirectory: info.isDirectory(), size: info.size, modifiedAt: info.mtimeMs, stamp }
  } catch {
    return undefined
  }
}

function realPath(file: string): string {
  try {
    return fs.realpathSync.native(file)
  } catch (error) {
    const parent = path.dirname(file)
    if (parent === file || codeOf(error) !== "ENOENT") return file
    const dangling = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()
    const folder = realPath(parent)
    return dangling ? realPath(path.resolve(folder, fs.readlinkSync(file))) : path.join(folder, path.basename(file))
  }
}

const read = Effect.fnUntraced(function* (file: string, maxBytes: number = Infinity) {
  const info = yield* Effect.try({
    try: () => fs.statSync(file, { throwIfNoEntry: false }),
    catch: failing(file),
  })
  if (!info) return undefined
  if (info.size > maxBytes) {
    const limit = `${maxBytes / 2 ** 20} MiB`
    return yield* new FileError({ file, reason: fileReason("tooLarge", limit) })
  }
  // A project can link its config to a device or a pipe, which never ends.
  if (!info.isFile()) return yield* new FileError({ file, reason: fileReason("notRegular") })
  return yield* Effect.try({ try: () => utf8.decode(fs.readFileSync(file)), catch: failing(file) })
})

const write = (
  file: string,
  content: string | Uint8Array,
  { shared, cache }: WriteOptions = {},
): Effect.Effect<void, FileError> =>
  Effect.tryPromise({
    try: async () => {
      const { writeFile } = await import("atomically")
      const target = realPath(file)
      fs.mkdirSync(path.dirname(target), { recursive: true, mode: shared ? 0o777 : 0o700 })
      const existing = fs.statSync(target, { throwIfNoEntry: false })
      // Given a string, it takes a short write for a whole one, so a disk that fills up would cut the file.
      await writeFile(target, Readable.from([content]), {
        fsync: !cache,
        ...(!existing && { mode: shared ? false : 0o600 }),
      })
    },
    catch: failing(file),
  }).pipe(Effect.uninterruptible)

export const layerFiles: Layer.Layer<Files, never, Environment> = Layer.effect(
  Files,
  Effect.gen(function* () {
    const { stateDir, variables } = yield* Environment

    // Locks live in our own folder, so that nothing but config is written inside a project.
    const withLock = <A, E, R>(file: string, work: Effect.Effect<A, E, R>): Effect.Effect<A, E | FileError, R> =>
      holding(() => takeOwnLock(path.join(stateDir, "locks", digest(realPath(file)))), failing(file), work)

    // Most servers share a program, such as npx, and one search of PATH tries every folder in it.
    const programs = new Map<string, { readonly at: number; readonly file: string | undefined }>()
    const which = (command: string): Effect.Effect<string | undefined> =>
      Effect.map(
        Effect.promise(() => import("which")),
        ({ default: search }) => {
          const known = programs.get(command)
          if (known && performance.now() - known.at < PROGRAM_KNOWN_MS) return known.file
          const file = search.sync(command, { path: variables["PATH"], nothrow: true }) ?? undefined
          programs.set(command, { at: performance.now(), file })
          return file
        },
      )

    return Files.of({
      read,
      write,
      withLock,
      withLockFile: (lockFile, work) => holding(() => takeLockFile(lockFile), failing(lockFile), work),
      stat: (file) => Effect.sync(() => stat(file)),
      realPath: (file) => Effect.sync(() => realPath(path.resolve(file))),
      list: (folder) => Effect.try(() => fs.readdirSync(folder).sort()).pipe(Effect.orElseSucceed(() => [])),
      remove: (file) => Effect.ignore(Effect.try(() => fs.rmSync(file, { force: true }))),
      which,
      modify: (file, change, options) =>
        withLock(
          file,
          Effect.gen(function* () {
            const before = yield* read(file)
            const [outcome, after] = yield* change(before)
            if (after !== undefined && after !== before) yield* write(file, after, options)
            return outcome
          }),
        ),
    })
  }),
)
