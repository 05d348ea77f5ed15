import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import type * as Stream from "effect/Stream"
import type { ServerError } from "../../domain/errors.ts"

export interface Download {
  readonly status: number
  readonly header: (name: "date" | "location") => string | undefined
  /** Decompressed. */
  readonly body: Stream.Stream<Uint8Array, ServerError>
}

export class Downloads extends Context.Service<
  Downloads,
  {
    /** One GET, through any proxy. It follows no redirect and has no time limit. Closing the scope abandons it. */
    get(url: URL): Effect.Effect<Download, ServerError, Scope>
  }
>()("switchboard/Downloads") {}
