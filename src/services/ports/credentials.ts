import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { InvalidInput } from "../../domain/errors.ts"

/** The host's own store of named credentials. */
export class HostCredentials extends Context.Service<
  HostCredentials,
  {
    resolve(name: string): Effect.Effect<string | undefined, InvalidInput>
    /** Another value once a name that was resolved may resolve differently. */
    readonly revision: Effect.Effect<unknown>
  }
>()("switchboard/HostCredentials") {}
