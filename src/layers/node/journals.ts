import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { FileError } from "../../domain/errors.ts"
import { Journals } from "../../services/ports/journals.ts"
import { failing, isAbsent, unlessAbsent } from "./system-error.ts"

function openToAppend(file: string): number {
  const open = (): number => fs.openSync(file, "a", 0o600)
  const opened = unlessAbsent(open)
  if (opened !== undefined) return opened
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
  return open()
}

const attempt = <A>(file: string, act: () => A): Effect.Effect<A, FileError> =>
  Effect.try({ try: act, catch: failing(file) })

const ifPresent = <A>(file: string, act: () => Promise<A>, otherwise: A): Effect.Effect<A, FileError> =>
  Effect.tryPromise({
    try: () => act().catch((error: unknown) => (isAbsent(error) ? otherwise : Promise.reject(error))),
    catch: failing(file),
  })

async function flush(file: string): Promise<void> {
  const handle = await fs.promises.open(file, "r+")
  await handle.datasync().finally(() => handle.close())
}

// Writes are synchronous: one takes microseconds, and a turn through the thread pool takes longer.
export const layerJournals: Layer.Layer<Journals> = Layer.succeed(Journals, {
  open: Effect.fnUntraced(function* (file) {
    const descriptor = yield* Effect.acquireRelease(
      attempt(file, () => openToAppend(file)),
      // What a failed close could say of the writes, the next flush says too.
      (opened) => Effect.ignore(attempt(file, () => fs.closeSync(opened))),
    )
    const { size } = yield* attempt(file, () => fs.fstatSync(descriptor))
    return { size, append: (text: string) => attempt(file, () => fs.appendFileSync(descriptor, text)) }
  }),
  flush: (file) => ifPresent(file, () => flush(file), undefined),
  read: (file) => ifPresent(file, () => fs.promises.readFile(file, "utf8"), ""),
})
