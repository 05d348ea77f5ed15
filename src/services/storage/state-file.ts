import path from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { FileError } from "../../domain/errors.ts"
import { fileReason } from "../../domain/reasons/file.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { tracked } from "./tracked.ts"

/** Every file in our state folder carries its format. This is the latest that we read. */
const FORMAT_VERSION = 2

const decodeEnvelope = Schema.decodeUnknownEffect(
  Schema.fromJsonString(Schema.Struct({ version: Schema.Int, data: Schema.Unknown })),
)
const damaged = fileReason("damaged")
const newer = fileReason("newerFormat")

export interface Format<A> {
  decode(file: string, text: string): Effect.Effect<A, FileError>
  encode(value: A): Effect.Effect<string, FileError>
}

/**
 * A release drops the fields that it does not know, and refuses a later format. So `versionOf` gives the oldest format
 * that holds all of a value: an older release, as in another profile, then either loses nothing or leaves the file alone.
 */
export function format<A, I>(schema: Schema.Codec<A, I>, versionOf: (value: A) => number = () => 1): Format<A> {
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
    encode: (value) => Effect.sync(() => `${JSON.stringify({ version: versionOf(value), data: encodeData(value) })}\n`),
  }
}

export interface StateFile<A> {
  readonly file: string
  /** What is on disk now: the same object until that changes. */
  readonly read: Effect.Effect<A, FileError>
  /** Re-reads, changes and saves under the lock; `change` may run again. An unreadable file is never overwritten. */
  modify<B, E, R>(
    change: (current: A) => Effect.Effect<readonly [outcome: B, next: A], E, R>,
  ): Effect.Effect<B, E | FileError, R>
  update<E, R>(change: (current: A) => Effect.Effect<A, E, R>): Effect.Effect<void, E | FileError, R>
}

/** A file in our state folder that holds what a user decided, and so is never rebuilt. */
export const stateFile = Effect.fnUntraced(function* <A>(
  name: string,
  codec: Format<A>,
  empty: A,
): Effect.fn.Return<StateFile<A>, never, Environment | Files> {
  const files = yield* Files
  const file = path.join((yield* Environment).stateDir, name)
  const decode = (text: string | undefined): Effect.Effect<A, FileError> =>
    text === undefined ? Effect.succeed(empty) : codec.decode(file, text)
  const currentText = yield* tracked(file, Effect.succeed)
  // Only a success is kept: a failure may have its cause outside the file, such as a key that is then restored.
  let last: { readonly text: string | undefined; readonly value: A } | undefined
  const read = Effect.gen(function* () {
    const text = yield* Effect.flatMap(currentText, Effect.fromResult)
    if (!last || last.text !== text) last = { text, value: yield* decode(text) }
    return last.value
  })
  const modify: StateFile<A>["modify"] = (change) =>
    files.modify(
      file,
      Effect.fnUntraced(function* (text) {
        const before = yield* decode(text)
        const [outcome, after] = yield* change(before)
        return [outcome, after === before ? undefined : yield* codec.encode(after)] as const
      }),
    )
  return {
    file,
    read,
    modify,
    update: (change) => modify((before) => Effect.map(change(before), (after) => [undefined, after])),
  }
})
