import path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import { HostCredentials } from "../../services/ports/credentials.ts"
import { Environment } from "../../services/ports/environment.ts"
import type { Files } from "../../services/ports/files.ts"
import { tracked } from "../../services/storage/tracked.ts"

/** The host's credentials for a command, which runs with no host. The file is only ever read. */
export const layerCredentialsFile: Layer.Layer<HostCredentials, never, Environment | Files> = Layer.effect(
  HostCredentials,
  Effect.gen(function* () {
    const { home, variables } = yield* Environment
    const text = yield* tracked(path.join(home, ".credentials.yaml"), (read) =>
      Effect.succeed(Result.getOrUndefined(read)),
    )
    return HostCredentials.of({
      revision: text,
      resolve: Effect.fnUntraced(function* (name) {
        const yaml = yield* text
        // The host, too, puts the process's environment before its file.
        if (variables[name] || !yaml?.includes(name)) return variables[name]
        const { parseDocument } = yield* Effect.promise(() => import("yaml"))
        const value = parseDocument(yaml).get(name)
        return Predicate.isString(value) ? value : undefined
      }),
    })
  }),
)
