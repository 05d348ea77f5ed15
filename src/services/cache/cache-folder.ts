import path from "node:path"
import * as Effect from "effect/Effect"
import type * as Schema from "effect/Schema"
import type { FileError } from "../../domain/errors.ts"
import { statusReason } from "../../domain/reasons/status.ts"
import { Incidents } from "../background/incidents.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { format } from "../storage/state-file.ts"
import { mayPass } from "../storage/tracked.ts"

export interface CacheFolder<A> {
  /** None if the folder cannot be read. */
  readonly keys: Effect.Effect<ReadonlyArray<string>>
  /** For whoever must not take what cannot be read for what is not there. */
  readonly all: Effect.Effect<ReadonlyArray<A>, FileError>
  /** Differs whenever a record has been added, replaced or removed. */
  readonly stamp: Effect.Effect<string | undefined>
  readonly get: (key: string) => Effect.Effect<A | undefined>
  readonly set: (key: string, value: A) => Effect.Effect<void>
  readonly remove: (key: string) => Effect.Effect<void>
  /** Removes what has not been written since `time`. */
  readonly prune: (time: number) => Effect.Effect<void>
}

/** A folder of records that can be rebuilt: a damaged one reads as absent, and any other failure is only reported. */
export const cacheFolder = Effect.fnUntraced(function* <A, I>(
  name: string,
  schema: Schema.Codec<A, I>,
): Effect.fn.Return<CacheFolder<A>, never, Environment | Files | Incidents> {
  const files = yield* Files
  const incidents = yield* Incidents
  const folder = path.join((yield* Environment).stateDir, name)
  const fileOf = (key: string): string => path.join(folder, `${key}.json`)
  const codec = format(schema)
  const keys = Effect.map(files.list(folder), (names) =>
    names.filter((entry) => entry.endsWith(".json")).map((entry) => path.basename(entry, ".json")),
  )
  const report = (error: FileError): Effect.Effect<void> =>
    incidents.report(folder, statusReason("cacheNotWritten", error.reason))

  const read = (key: string): Effect.Effect<A | undefined, FileError> =>
    files.read(fileOf(key)).pipe(
      Effect.flatMap((text) => (text === undefined ? Effect.undefined : codec.decode(fileOf(key), text))),
      Effect.catch((error) => (mayPass(error) ? error : Effect.undefined)),
    )

  return {
    keys: Effect.catch(keys, (error) => Effect.as(report(error), [])),
    all: Effect.flatMap(keys, (found) => Effect.forEach(found, read)).pipe(
      Effect.map((records) => records.filter((record) => record !== undefined)),
    ),
    stamp: Effect.map(files.stat(folder), (info) => info?.stamp),
    get: (key) => Effect.catch(read(key), (error) => Effect.as(report(error), undefined)),
    set: (key, value) =>
      Effect.flatMap(codec.encode(value), (text) => files.write(fileOf(key), text, { cache: true })).pipe(
        Effect.matchEffect({ onSuccess: () => incidents.resolve(folder), onFailure: report }),
      ),
    remove: (key) => Effect.catch(files.remove(fileOf(key)), report),
    prune: Effect.fnUntraced(function* (time) {
      for (const entry of yield* files.list(folder)) {
        const file = path.join(folder, entry)
        if (((yield* files.stat(file))?.modifiedAt ?? time) < time) yield* files.remove(file)
      }
    }, Effect.catch(report)),
  }
})
