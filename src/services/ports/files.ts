import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { FileError } from "../../domain/errors.ts"

/** How long a file may be empty, missing or shut while an editor or a checkout saves it. */
export const SAVE_MS = 1500

export interface FileInfo {
  readonly isDirectory: boolean
  readonly size: number
  readonly modifiedAt: number
  /** Differs whenever the content may differ. */
  readonly stamp: string
}

export interface WriteOptions {
  /** For a user's config. Without it a new file and its folders are owner-only. */
  readonly shared?: boolean
  /** For what can be rebuilt: the write does not wait for the disk. */
  readonly cache?: boolean
}

/** While it is true, `Files.modify` makes its change and saves nothing, so an action can be checked before it is done. */
export const Rehearsal = Context.Reference<boolean>("switchboard/Rehearsal", { defaultValue: () => false })

/** For work that a rehearsed action may set off, and that is no part of it. */
export const inEarnest = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.provideService(work, Rehearsal, false)

export class Files extends Context.Service<
  Files,
  {
    /** The UTF-8 text, with its BOM if it has one; undefined if there is no such file. */
    read(file: string, maxBytes?: number): Effect.Effect<string | undefined, FileError>
    /** Waits for a file that has just become empty, missing or shut to come back, for `SAVE_MS` at most. */
    awaitSave(file: string): Effect.Effect<void>
    /** Follows links. Cheap enough to poll. What cannot be looked at counts as a file, whose reading says why. */
    stat(path: string): Effect.Effect<FileInfo | undefined>
    /** Sorted names; none if there is no such folder. */
    list(folder: string): Effect.Effect<ReadonlyArray<string>, FileError>
    /** The canonical path, also of a file that does not exist yet. */
    realPath(path: string): Effect.Effect<string>
    /** The program that `command` names on `PATH`. */
    which(command: string): Effect.Effect<string | undefined>
    /** Replaces the file atomically, whatever it holds, keeping its mode and any link to it. */
    write(file: string, content: string | Uint8Array, options?: WriteOptions): Effect.Effect<void, FileError>
    remove(file: string): Effect.Effect<void, FileError>
    /** Runs `work` under the cross-process lock of `file`. Not re-entrant. */
    withLock<A, E, R>(file: string, work: Effect.Effect<A, E, R>): Effect.Effect<A, E | FileError, R>
    /** Runs `work` under another program's lock: a file that exists while it is held, and is stale after 30 s. */
    withLockFile<A, E, R>(lockFile: string, work: Effect.Effect<A, E, R>): Effect.Effect<A, E | FileError, R>
    /**
     * Reads, changes and writes under the file's lock, and gives the outcome. Without a text nothing is written. If
     * another program saves the file meanwhile, `change` runs again on what that saved.
     */
    modify<A, E, R>(
      file: string,
      change: (text: string | undefined) => Effect.Effect<readonly [outcome: A, text: string | undefined], E, R>,
      options?: WriteOptions & { readonly maxBytes?: number },
    ): Effect.Effect<A, E | FileError, R>
  }
>()("switchboard/Files") {}
