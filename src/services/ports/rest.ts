import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { ServerError } from "../../domain/errors.ts"
import type { RemoteLaunch } from "../../domain/launch.ts"

/** An answer has to be read whole, to know that it is JSON. */
export const REST_BYTES = 4 * 2 ** 20

export interface RestAnswer {
  readonly status: number
  /** Undefined if it is larger than `REST_BYTES`. */
  readonly body: string | undefined
}

export class Rest extends Context.Service<
  Rest,
  {
    /** One direct GET, which follows no redirect. */
    get(launch: RemoteLaunch): Effect.Effect<RestAnswer, ServerError>
  }
>()("switchboard/Rest") {}
