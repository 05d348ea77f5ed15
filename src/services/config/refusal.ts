import * as Result from "effect/Result"
import type { Reason } from "../../domain/reason.ts"

/** Thrown from deep inside the synchronous readers and editors, and caught by `attempt` at their edge. */
export class Refusal {
  readonly reason: Reason
  /** Where in the text the cause lies. */
  readonly offset: number | undefined

  constructor(reason: Reason, offset?: number) {
    this.reason = reason
    this.offset = offset
  }
}

export function refuse(reason: Reason, offset?: number): never {
  throw new Refusal(reason, offset)
}

export function attempt<A>(work: () => A): Result.Result<A, Refusal> {
  try {
    return Result.succeed(work())
  } catch (error) {
    if (error instanceof Refusal) return Result.fail(error)
    throw error
  }
}
