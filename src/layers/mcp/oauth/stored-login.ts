import path from "node:path"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { Strings } from "../../../domain/entry.ts"
import type { FileError } from "../../../domain/errors.ts"
import type { RemoteLaunch } from "../../../domain/launch.ts"
import type { Incidents } from "../../../services/background/incidents.ts"
import { cacheFolder } from "../../../services/cache/cache-folder.ts"
import { Environment } from "../../../services/ports/environment.ts"
import { Files } from "../../../services/ports/files.ts"
import { loginKey, Vault } from "../../../services/secrets/vault.ts"

const Text = Schema.optional(Schema.String)
const Secret = Schema.RedactedFromValue(Schema.String)

export const Tokens = Schema.Struct({
  access_token: Secret,
  refresh_token: Schema.optional(Secret),
  scope: Text,
  expiresAt: Schema.optional(Schema.Finite),
  renewAt: Schema.optional(Schema.Finite),
  /** The server refused them when they were new, so another 401 is no reason to renew them. */
  refused: Schema.optional(Schema.Boolean),
})
export type Tokens = typeof Tokens.Type

/** Who issued the tokens, and to whom. A refresh goes there and nowhere else, whatever the server says later. */
export const Grant = Schema.Struct({
  issuer: Schema.String,
  tokenEndpoint: Schema.String,
  revocationEndpoint: Text,
  authMethods: Strings,
  resource: Text,
  client: Schema.Struct({
    client_id: Schema.String,
    client_secret: Schema.optional(Secret),
    token_endpoint_auth_method: Text,
  }),
})
export type Grant = typeof Grant.Type

const StoredLogin = Schema.Struct({
  tokens: Schema.optional(Tokens),
  grant: Schema.optional(Grant),
  /** What the server has asked for in its challenges, for the next login. */
  wantedScope: Text,
  /** Where the server said that its resource metadata is. */
  metadataUrl: Text,
})
export type StoredLogin = typeof StoredLogin.Type

const decode = Schema.decodeUnknownOption(StoredLogin)
const encode = Schema.encodeSync(StoredLogin)
const loginIn = (record: unknown): StoredLogin => Option.getOrElse(decode(record ?? {}), () => ({}))

export interface LoginStore {
  readonly key: string
  readonly read: Effect.Effect<StoredLogin, FileError>
  /** Whether there were tokens when the vault was last read. It is kept outside the vault, for when that cannot be. */
  readonly hadTokens: Effect.Effect<boolean>
  /** An empty login is removed. */
  update(change: (current: StoredLogin) => StoredLogin): Effect.Effect<void, FileError>
  /** One process at a time. It is not the vault's lock, so a slow authorization server holds up nothing else. */
  exclusively<A, E>(work: Effect.Effect<A, E>): Effect.Effect<A, E | FileError>
}

export const loginStore = Effect.fnUntraced(function* (
  server: string,
  launch: RemoteLaunch,
): Effect.fn.Return<LoginStore, never, Environment | Files | Incidents | Vault> {
  const vault = yield* Vault
  const files = yield* Files
  const key = loginKey(server, launch.url)
  const lockName = path.join((yield* Environment).stateDir, `login-${key}`)
  const marks = yield* cacheFolder("logged-in", Schema.Boolean)
  const hadTokens = Effect.map(marks.get(key), Boolean)
  let marked = yield* hadTokens
  const read = Effect.gen(function* () {
    const login = loginIn((yield* vault.read).logins[key])
    if (marked === Boolean(login.tokens)) return login
    marked = !marked
    return yield* Effect.as(marked ? marks.set(key, true) : marks.remove(key), login)
  })
  return {
    key,
    read,
    hadTokens,
    update: (change) =>
      vault
        .update((contents) =>
          Effect.sync(() => {
            const { [key]: record, ...others } = contents.logins
            const before = loginIn(record)
            const after = change(before)
            if (after === before) return contents
            return { ...contents, logins: Object.keys(after).length > 0 ? { ...others, [key]: encode(after) } : others }
          }),
        )
        .pipe(Effect.tap(read)),
    exclusively: (work) => files.withLock(lockName, work),
  }
})
