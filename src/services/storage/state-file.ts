import path from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { FileError } from "../../domain/errors.ts"
import { say } from "../../domain/localized.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { tracked } from "./tracked.ts"

/** Every file in our state folder carries this. */
const FORMAT_VERSION = 1

const decodeEnvelope = Schema.decodeUnknownEffect(
  Schema.fromJsonString(Schema.Struct({ version: Schema.Int, data: Schema.Unknown })),
)
const damaged = say("it is damaged; restore it or move it away", "文件已损坏，请恢复它或将其移走")
const newer = say("a newer release wrote it; upgrade the plugin", "它由更新的版本写入，请升级插件")

export interface Format<A> {
  decode(file: string, text: string): Effect.Effect<A, FileError>
  encode(value: A): string
}

export function format<A, I>(schema: Schema.Codec<A, I>): Format<A> {
  const decodeData = Schema.decodeUnknownEffect(schema)
  const encodeData = Schema.encodeSync(schema)
  return {
    // A parser's message can quote the file, so none is passed on.
    decode: (file, text) =>
      decodeEnvelope(text).pipe(
        Effect.mapError(() => damaged),
        Effect.flatMap(({ version, data }) =>
          version > FORMAT_VERSION ? Effect.fail(newer) : Effect.mapError(decodeData(data), () => damaged),
        ),
        Effect.mapError((reason) => new FileError({ file, reason })),
      ),
    encode: (value) => `${JSON.stringify({ version: FORMAT_VERSION, data: encodeData(value) })}\n`,
  }
}

export interface StateFile<A> {
  readonly file: string
  /** What is on disk now: the same object until that changes. */
  readonly read: Effect.Effect<A, FileError>
  /** Re-reads, changes and saves under the lock. A file that cannot be read is never overwritten. */
  update<E, R>(change: (current: A) => Effect.Effect<A, E, R>): Effect.Effect<void, E | FileError, R>
}

/** A file in our state folder that holds what a user decided, and so is never rebuilt. */
export const stateFile = Effect.fnUntraced(function* <A, I>(
  name: string,
  schema: Schema.Codec<A, I>,
  empty: A,
): Effect.fn.Return<StateFile<A>, never, Environment | Files> {
  const files = yield* Files
  const file = path.join((yield* Environment).stateDir, name)
  const codec = format(schema)
  const decode = (text: string | undefined): Effect.Effect<A, FileError> =>
    text === undefined ? Effect.succeed(empty) : codec.decode(file, text)
  const current = yield* tracked(file, (text) => Effect.result(Effect.flatMap(Effect.fromResult(text), decode)))
  return {
    file,
    read: Effect.flatMap(current, Effect.fromResult),
    update: (change) =>
      files.update(file, (text) =>
        Effect.gen(function* () {
          const before = yield* decode(text)
          const after = yield* change(before)
          return after === before ? undefined : codec.encode(after)
        }),
      ),
  }
})

export interface CacheFolder<A> {
  readonly keys: Effect.Effect<ReadonlyArray<string>>
  readonly get: (key: string) => Effect.Effect<A | undefined>
  readonly set: (key: string, value: A) => Effect.Effect<void>
  readonly remove: (key: string) => Effect.Effect<void>
  /** Removes what has not been written since `time`. */
  readonly prune: (time: number) => Effect.Effect<void>
}

/** A folder of records that can be rebuilt: a damaged one reads as absent, and a failed write is dropped. */
export const cacheFolder = Effect.fnUntraced(function* <A, I>(
  name: string,
  schema: Schema.Codec<A, I>,
): Effect.fn.Return<CacheFolder<A>, never, Environment | Files> {
  const files = yield* Files
  const folder = path.join((yield* Environment).stateDir, name)
  const fileOf = (key: string): string => path.join(folder, `${key}.json`)
  const codec = format(schema)
  const keys = Effect.map(files.list(folder), (names) =>
    names.filter((entry) => entry.endsWith(".json")).map((entry) => path.basename(entry, ".json")),
  )
  return {
    keys,
    get: (key) =>
      files.read(fileOf(key)).pipe(
        Effect.flatMap((text) => (text === undefined ? Effect.undefined : codec.decode(fileOf(key), text))),
        Effect.orElseSucceed(() => undefined),
      ),
    set: (key, value) => Effect.ignore(files.write(fileOf(key), codec.encode(value), { cache: true })),
    remove: (key) => files.remove(fileOf(key)),
    prune: Effect.fnUntraced(function* (time) {
      for (const entry of yield* files.list(folder)) {
        const file = path.join(folder, entry)
        if (((yield* files.stat(file))?.modifiedAt ?? time) < time) yield* files.remove(file)
      }
    }),
  }
})
