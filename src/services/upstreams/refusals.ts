import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { Unauthorized } from "../../domain/errors.ts"
import type { RemoteLaunch } from "../../domain/launch.ts"
import { isoTime, type Status } from "../../domain/status.ts"
import { cacheFolder } from "../cache/cache-folder.ts"
import { digest } from "../digest.ts"
import { loginKey, Vault } from "../secrets/vault.ts"

const Refusal = Schema.Struct({ error: Unauthorized, at: Schema.Finite })

const make = Effect.gen(function* () {
  const vault = yield* Vault
  const folder = yield* cacheFolder("refusals", Refusal)

  // A vault that cannot be read is among the project's problems, and holds no login that we could use.
  const logins = Effect.match(vault.read, { onSuccess: (contents) => contents.logins, onFailure: () => undefined })

  const credentialsOf = (server: string, { url, headers }: RemoteLaunch): Effect.Effect<string> =>
    Effect.map(logins, (all) => digest([server, url, headers, all?.[loginKey(server, url)]?.["tokens"]]))

  return {
    /** Equal for as long as the server is sent the same credentials. */
    credentialsOf,
    /** These differ whenever a login or a refusal may have changed, in any process. */
    stamps: Effect.all([logins, folder.stamp]),
    prune: folder.prune,

    read: (credentials: string): Effect.Effect<Status | undefined> =>
      Effect.map(
        folder.get(credentials),
        (found) => found && { state: "unauthorized", error: found.error, checkedAt: isoTime(found.at) },
      ),
    record: (credentials: string, error: Unauthorized): Effect.Effect<void> =>
      Effect.flatMap(Clock.currentTimeMillis, (at) => folder.set(credentials, { error, at })),
    clear: folder.remove,
  }
})

/**
 * The credentials with which a server has refused a call. Many servers list their tools to anyone, so only a call
 * that succeeds, or other credentials, make it authorized again. They are on disk, for every process to see.
 */
export class Refusals extends Context.Service<Refusals, Effect.Success<typeof make>>()("switchboard/Refusals") {
  static readonly layer = Layer.effect(Refusals, make)
}
