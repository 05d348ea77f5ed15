import { randomUUID } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import { FileError } from "../../domain/errors.ts"
import { fileReason } from "../../domain/reasons/file.ts"
import { digest } from "../../services/digest.ts"
import { Environment } from "../../services/ports/environment.ts"
import { type FileInfo, Files, Rehearsal, SAVE_MS, type WriteOptions } from "../../services/ports/files.ts"
import { foreignLock, holding, ticketLock } from "./locks.ts"
import { realPath } from "./real-path.ts"
import { replaceFile } from "./replace-file.ts"
import { codeOf, failing, isAbsent, unlessAbsent } from "./system-error.ts"

/** File times are coarse: two writes this close together can share one. */
const CLOCK_GRAIN_MS = 20

const PROGRAM_KNOWN_MS = 100

const LOOK_AGAIN_MS = 20

/** How often a change is made afresh, when another program keeps saving the file under it. */
const MAX_CONFLICTS = 5

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true })

function stat(file: string): FileInfo | undefined {
  try {
    const info = fs.statSync(file, { throwIfNoEntry: false })
    if (!info) return undefined
    const settled = Math.abs(Date.now() - info.ctimeMs) > CLOCK_GRAIN_MS
    const stamp = settled ? `${info.ino}:${info.size}:${info.mtimeMs}:${info.ctimeMs}` : randomUUID()
    return { isDirectory: info.isDirectory(), size: info.size, modifiedAt: info.mtimeMs, stamp }
  } catch (error) {
    return isAbsent(error) ? undefined : { isDirectory: false, size: 0, modifiedAt: 0, stamp: String(codeOf(error)) }
  }
}

const attempt = <A>(file: string, act: () => A): Effect.Effect<A | undefined, FileError> =>
  Effect.try({ try: () => unlessAbsent(act), catch: failing(file) })

const textOf = (file: string): string => utf8.decode(fs.readFileSync(file))

const read = Effect.fnUntraced(function* (file: string, maxBytes: number = Infinity) {
  const info = yield* attempt(file, () => fs.statSync(file, { throwIfNoEntry: false }))
  if (!info) return undefined
  if (info.size > maxBytes) {
    const limit = `${maxBytes / 2 ** 20} MiB`
    return yield* new FileError({ file, reason: fileReason("tooLarge", limit) })
  }
  // A project can link its config to a device or a pipe, which never ends.
  if (!info.isFile()) return yield* new FileError({ file, reason: fileReason("notRegular") })
  return yield* attempt(file, () => textOf(file))
})

/** Such a file is out of reach, as on a drive that is not mounted, which is not the same as deleted. */
function isBehindBrokenLink(file: string): boolean {
  const own = unlessAbsent(() => fs.lstatSync(file, { throwIfNoEntry: false }))
  if (own) return own.isSymbolicLink() && !stat(file)
  return file !== path.dirname(file) && isBehindBrokenLink(path.dirname(file))
}

const unlessBroken = Effect.fnUntraced(function* <A>(file: string, look: Effect.Effect<A | undefined, FileError>) {
  const found = yield* look
  const isBroken = found === undefined && (yield* attempt(file, () => isBehindBrokenLink(file)))
  return isBroken ? yield* new FileError({ file, reason: fileReason("brokenLink") }) : found
})

const namesIn = (folder: string): Effect.Effect<Array<string> | undefined, FileError> =>
  attempt(folder, () => fs.readdirSync(folder).sort())

/** When the file was last written; or, if it is missing, its nearest folder. */
const touchedAt = (file: string): number =>
  stat(file)?.modifiedAt ?? (file === path.dirname(file) ? 0 : touchedAt(path.dirname(file)))

/** Windows refuses to open a file that an editor is writing. */
function isBeingSaved(file: string): boolean {
  return !stat(file)?.size || Result.isFailure(Result.try(() => fs.closeSync(fs.openSync(file, "r"))))
}

/** On the real clock, which is the one that files and editors go by. */
const awaitSave = (file: string): Effect.Effect<void> =>
  Effect.suspend(() => {
    const waitMs = isBeingSaved(file) ? SAVE_MS - Math.abs(Date.now() - touchedAt(file)) : 0
    if (waitMs <= 0) return Effect.void
    return Effect.promise(async (signal) => {
      const deadline = performance.now() + waitMs
      while (isBeingSaved(file) && !signal.aborted && performance.now() < deadline) await sleep(LOOK_AGAIN_MS)
    })
  })

const replace = (file: string, content: string | Uint8Array, options: WriteOptions = {}, isUnchanged?: () => boolean) =>
  Effect.uninterruptible(
    Effect.tryPromise({ try: () => replaceFile(realPath(file), content, options, isUnchanged), catch: failing(file) }),
  )

export const layerFiles: Layer.Layer<Files, never, Environment> = Layer.effect(
  Files,
  Effect.gen(function* () {
    const { stateDir, variables, isRunning } = yield* Environment

    // Locks live in our own folder, so that nothing but config is written inside a project.
    const withLock: Files["Service"]["withLock"] = (file, work) =>
      Effect.suspend(() =>
        holding(file, ticketLock(path.join(stateDir, "locks"), digest(realPath(file)), isRunning), work),
      )

    const modify: Files["Service"]["modify"] = (file, change, options) =>
      withLock(
        file,
        Effect.gen(function* () {
          for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
            if (conflicts > 0 || stat(file)) yield* awaitSave(file)
            const before = yield* read(file, options?.maxBytes)
            const [outcome, after] = yield* change(before)
            if (after === undefined || after === before || (yield* Rehearsal)) return outcome
            if (yield* replace(file, after, options, () => unlessAbsent(() => textOf(file)) === before)) return outcome
          }
          return yield* new FileError({ file, reason: fileReason("keepsChanging") })
        }),
      )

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
      read: (file, maxBytes) => unlessBroken(file, read(file, maxBytes)),
      awaitSave,
      write: (file, content, options) => Effect.asVoid(replace(file, content, options)),
      modify,
      withLock,
      withLockFile: (lockFile, work) => withLock(lockFile, holding(lockFile, foreignLock(lockFile), work)),
      stat: (file) => Effect.sync(() => stat(file)),
      realPath: (file) => Effect.sync(() => realPath(path.resolve(file))),
      list: (folder) => Effect.map(unlessBroken(folder, namesIn(folder)), (names) => names ?? []),
      remove: (file) => attempt(file, () => fs.unlinkSync(file)),
      which,
    })
  }),
)
