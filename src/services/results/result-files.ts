import { randomBytes } from "node:crypto"
import path from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { BinaryPart } from "../../domain/result.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"

const KEEP_MS = 7 * 24 * 3_600_000
const KEEP_BYTES = 2 ** 30

const resultsFolder = Environment.useSync(({ stateDir }) => path.join(stateDir, "results"))

/** Removes the files that are past their age, and the oldest of those that are past the folder's size. */
export const pruneResults = Effect.gen(function* () {
  const files = yield* Files
  const folder = yield* resultsFolder
  const now = yield* Clock.currentTimeMillis
  let bytes = 0
  // Their names begin with their time.
  for (const name of (yield* files.list(folder)).toReversed()) {
    const file = path.join(folder, name)
    const { size = 0, modifiedAt = now } = (yield* files.stat(file)) ?? {}
    bytes += size
    if (bytes > KEEP_BYTES || now - modifiedAt > KEEP_MS) yield* files.remove(file)
  }
})

/** Saves something that a server sent where only the user can read it, and gives the path. No server picks the name. */
export const saveResult = Effect.fnUntraced(function* (content: string | Uint8Array, extension: string) {
  const time = new Date(yield* Clock.currentTimeMillis).toISOString().replace(/\D/g, "").slice(0, 14)
  const file = path.join(yield* resultsFolder, `${time}-${randomBytes(4).toString("hex")}.${extension}`)
  yield* pruneResults
  yield* (yield* Files).write(file, content, { cache: true })
  return file
})

/** By its media type, or where that says nothing, by its address. */
export const extensionOf = Effect.fnUntraced(function* ({ mimeType, uri = "" }: BinaryPart) {
  const { default: mime } = yield* Effect.promise(() => import("mime"))
  const named = /\.(\w{1,8})(?:[?#].*)?$/.exec(uri)?.[1]?.toLowerCase()
  const type = mimeType.replace(/;.*/, "").trim()
  const usual = type === "application/octet-stream" ? null : mime.getExtension(type)
  if (named && mime.getType(named) !== null && (!usual || mime.getType(named) === type)) return named
  // The table's first name for this type is `mpga`.
  return /^audio\/(?:mpeg|mp3)$/.test(type) ? "mp3" : (usual ?? "bin")
})
