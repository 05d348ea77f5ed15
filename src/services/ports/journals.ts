import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { FileError } from "../../domain/errors.ts"

export interface Journal {
  /** When it was opened. */
  readonly size: number
  /** One write to the end, which no other process's can split. From then on the text outlives this process. */
  append(text: string): Effect.Effect<void, FileError>
}

/** Files that only grow, and that several processes write at once without a lock. */
export class Journals extends Context.Service<
  Journals,
  {
    /** Creates it owner-only if it is missing. If it is removed while it is open, it stays removed. */
    open(file: string): Effect.Effect<Journal, FileError, Scope.Scope>
    /** Waits until what was appended would outlive a power cut. */
    flush(file: string): Effect.Effect<void, FileError>
    /** Empty if there is no such file. A character that was cut in two spoils only itself. */
    read(file: string): Effect.Effect<string, FileError>
  }
>()("switchboard/Journals") {}
