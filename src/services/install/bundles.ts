import fs from "node:fs/promises"
import path from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { causedBy, invalid, type InvalidInput } from "../../domain/errors.ts"
import { messageOf } from "../../domain/message.ts"
import type { Recipe } from "../../domain/recipe.ts"
import { installReason } from "../../domain/reasons/install.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { download, MiB } from "../registry/download.ts"
import { startThread } from "../registry/thread.ts"
import { BUNDLE_LIMITS, folderName, tooLarge } from "./bundle-format.ts"
import { bundleRecipe } from "./bundle-recipe.ts"
import type { BundleApi, Outcome } from "./bundle-worker.ts"

/** A file with this ending stands beside the folder of each bundle that was ever installed. */
const INSTALLED = ".installed"
const KEPT_UNINSTALLED_MS = 24 * 3600_000

export type BundleSource =
  | { readonly url: string; readonly sha256: string }
  | { readonly file: string; readonly sha256?: string | undefined }

const bundlesFolder = Environment.useSync(({ stateDir }) => path.join(stateDir, "bundles"))
const folderOf = (sha256: string) => Effect.map(bundlesFolder, (parent) => path.join(parent, folderName(sha256)))

const onDisk = <A>(work: () => Promise<A>): Effect.Effect<A, InvalidInput> =>
  Effect.tryPromise({
    try: work,
    catch: (error) => causedBy(error, invalid(installReason("notUnpacked", messageOf(error)))),
  })

const removeAll = (folder: string): Effect.Effect<void, InvalidInput> =>
  onDisk(() => fs.rm(folder, { recursive: true, force: true, maxRetries: 3 }))

const valueOf = <A>(outcome: Outcome<A>): Effect.Effect<A, InvalidInput> =>
  "value" in outcome ? Effect.succeed(outcome.value) : Effect.fail(invalid(outcome.refusal))

/** Removes what was only looked at. An installed bundle stays: an entry anywhere may use it, and it may hold data. */
const removeUninstalled = Effect.fnUntraced(function* (parent: string) {
  const files = yield* Files
  const names = yield* files.list(parent)
  const cutoff = (yield* Clock.currentTimeMillis) - KEPT_UNINSTALLED_MS
  for (const name of names.filter((each) => !names.includes(each + INSTALLED))) {
    const info = yield* files.stat(path.join(parent, name))
    if (info?.isDirectory && info.modifiedAt < cutoff) yield* removeAll(path.join(parent, name))
  }
})

const saveAs = Effect.fnUntraced(function* (url: string, file: string) {
  const { body } = yield* download(new URL(url), BUNDLE_LIMITS.packedMiB * MiB)
  const handle = yield* Effect.acquireRelease(
    onDisk(() => fs.open(file, "wx")),
    (opened) => Effect.promise(() => opened.close()),
  )
  yield* Stream.runForEach(body, (chunk) => onDisk(() => handle.appendFile(chunk)))
  return file
}, Effect.scoped)

const checkedFile = Effect.fnUntraced(function* (file: string) {
  const info = yield* (yield* Files).stat(file)
  if (!info?.size || info.isDirectory) return yield* invalid(installReason("noFile", file))
  return info.size > BUNDLE_LIMITS.packedMiB * MiB ? yield* invalid(tooLarge) : file
})

export const isUnpacked = Effect.fnUntraced(function* (sha256: string) {
  return (yield* (yield* Files).stat(yield* folderOf(sha256))) !== undefined
})

/** Checks a bundle and unpacks it into a folder of its own. Nothing in it runs. */
export const openBundle = Effect.fnUntraced(function* (source: BundleSource) {
  const parent = yield* bundlesFolder
  yield* onDisk(() => fs.mkdir(parent, { recursive: true, mode: 0o700 }))
  yield* removeUninstalled(parent)
  const work = yield* Effect.acquireRelease(
    onDisk(() => fs.mkdtemp(path.join(parent, "work-"))),
    // What is left now is removed with the bundles that were never installed.
    (made) => Effect.ignore(removeAll(made)),
  )
  const thread = yield* startThread<BundleApi>("bundle-worker.js")
  const unpacked = Effect.gen(function* () {
    if ("url" in source && (yield* isUnpacked(source.sha256))) return source.sha256
    const file =
      "url" in source ? yield* saveAs(source.url, path.join(work, "download")) : yield* checkedFile(source.file)
    return yield* valueOf(yield* thread("unpack", file, source.sha256, work, parent))
  })
  const sha256 = yield* unpacked
  const folder = yield* folderOf(sha256)
  const contents = yield* valueOf(yield* thread("read", folder))
  return { ...(yield* bundleRecipe(contents, folder)), sha256, manifest: contents.manifest }
}, Effect.scoped)

/** Keeps an unpacked bundle for good, and lets its program run: one that was packed on Windows has no file modes. */
export const keepBundle = Effect.fnUntraced(function* (sha256: string, { target }: Recipe) {
  const files = yield* Files
  const folder = yield* folderOf(sha256)
  yield* files.write(folder + INSTALLED, "")
  if ("command" in target && target.command.startsWith(folder + path.sep) && (yield* files.stat(target.command)))
    yield* onDisk(() => fs.chmod(target.command, 0o755))
})
