import path from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { Catalog } from "../../domain/catalog.ts"
import type { ProcessLaunch } from "../../domain/launch.ts"
import { PackageStatus } from "../../domain/packages.ts"
import { cacheFolder } from "../cache/cache-folder.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { digest } from "../digest.ts"
import { Files } from "../ports/files.ts"

/** A record with no catalog says that a first request has waited for this server in vain. */
const Cached = Schema.Struct({
  at: Schema.Finite,
  catalog: Schema.optional(Catalog),
  project: Schema.optional(Schema.String),
  /** The npm package that gave this list. */
  package: Schema.optional(PackageStatus),
  /** From the last `Verdict` on this list. */
  receipt: Schema.optional(Schema.String),
})
export type Cached = typeof Cached.Type

/** Other arguments may name data, such as a database, which changes without changing the tools. */
const SCRIPT = /\.(?:[cm]?[jt]sx?|pyz?|rb|php|pl|lua|sh|ps1|bat|cmd|exe|dll|jar|go|wasm)$/i

const make = Effect.gen(function* () {
  const files = yield* Files
  const folder = yield* cacheFolder("catalogs", Cached)

  const localCode = Effect.fnUntraced(function* ({ command, args, cwd }: ProcessLaunch) {
    const program = /[\\/]/.test(command) ? command : yield* files.which(command)
    const firstOperand = args.find((arg) => !arg.startsWith("-"))
    const scripts = args.filter((arg) => SCRIPT.test(arg) || (arg === firstOperand && path.extname(arg) === ""))
    const found: Array<unknown> = []
    for (const file of program ? [program, ...scripts] : scripts) {
      const info = yield* files.stat(path.resolve(cwd, file))
      if (info && !info.isDirectory) found.push([info.size, info.modifiedAt])
    }
    return found
  })

  return {
    fingerprint: Effect.fnUntraced(function* ({ catalogKey, launch }: UpstreamSpec) {
      return digest([catalogKey, launch.kind === "process" ? yield* localCode(launch) : []])
    }),
    load: folder.get,
    save: folder.set,
    remove: folder.remove,
    stamp: folder.stamp,
    prune: folder.prune,
  }
})

/** Repaired tool lists on disk, by the fingerprint of what produced them. */
export class CatalogCache extends Context.Service<CatalogCache, Effect.Success<typeof make>>()(
  "switchboard/CatalogCache",
) {
  static readonly layer = Layer.effect(CatalogCache, make)
}
