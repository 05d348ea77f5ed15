import path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import { invalid } from "../../domain/errors.ts"
import { hostReason } from "../../domain/reasons/host.ts"
import { HostCredentials } from "../../services/ports/credentials.ts"
import { Environment } from "../../services/ports/environment.ts"
import { hostRecords } from "../../services/status/host-records.ts"
import { tracked } from "../../services/storage/tracked.ts"

/**
 * The host's credentials, read from its file, which is never written. `prefersStored` tells whether this host puts
 * the file before the environment, if that is known.
 */
export const credentialsFile = Effect.fnUntraced(function* (prefersStored: Effect.Effect<boolean | undefined>) {
  const { home, variables } = yield* Environment
  const file = path.join(home, ".credentials.yaml")
  const text = yield* tracked(file, Effect.succeed)

  return HostCredentials.of({
    revision: text,
    resolve: Effect.fnUntraced(function* (name) {
      const read = yield* text
      if (Result.isSuccess(read) && !read.success?.includes(name)) return variables[name]
      const storedFirst = yield* prefersStored
      if (variables[name] && storedFirst === false) return variables[name]

      const { parseDocument } = yield* Effect.promise(() => import("yaml"))
      const document = Result.isSuccess(read) ? parseDocument(read.success ?? "") : undefined
      // A parser's message would quote the file.
      if (!document || document.errors.length > 0) return yield* invalid(hostReason("credentialsUnreadable", file))
      // The first hosts keep names at the top of the file, and put the environment first.
      const isNested = document.has("version")
      const found = isNested ? document.getIn(["refs", name]) : document.get(name)
      const stored = Predicate.isString(found) ? found : undefined
      return (storedFirst ?? isNested) ? (stored ?? variables[name]) : variables[name] || stored
    }),
  })
})

/** For a command, which runs with no host. It keeps the order of the host that ran last. */
export const layerCredentialsFile = Layer.effect(
  HostCredentials,
  Effect.flatMap(hostRecords, ({ all }) =>
    credentialsFile(Effect.map(all, ([latest]) => latest?.prefersStoredCredentials)),
  ),
)
