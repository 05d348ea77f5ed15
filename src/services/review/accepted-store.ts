import path from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { FileError } from "../../domain/errors.ts"
import { reviewReason } from "../../domain/reasons/review.ts"
import { cacheFolder } from "../cache/cache-folder.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { format } from "../storage/state-file.ts"
import { Accepted } from "./accepted.ts"

const codec = format(Accepted)

/** Where a server's record is. */
export type Keys = Pick<UpstreamSpec, "catalogKey"> & { readonly reviewKey: string }

const make = Effect.gen(function* () {
  const files = yield* Files
  const folder = path.join((yield* Environment).stateDir, "accepted-tools")
  const fileOf = (key: string): string => path.join(folder, `${key}.json`)
  /** By launch, the record that was last kept of it. So a renamed or moved entry keeps its record, and a lost one is missed. */
  const launches = yield* cacheFolder("accepted-launches", Schema.String)

  const readFile = (file: string): Effect.Effect<Accepted | undefined, FileError> =>
    Effect.flatMap(files.read(file), (text) => (text === undefined ? Effect.undefined : codec.decode(file, text)))

  /** Nothing, for a server that has never been listed. */
  const read = Effect.fnUntraced(function* ({ reviewKey, catalogKey }: Keys) {
    const own = yield* readFile(fileOf(reviewKey))
    const earlier = own ? undefined : yield* launches.get(catalogKey)
    if (earlier === undefined) return own
    const file = fileOf(path.basename(earlier))
    return (yield* readFile(file)) ?? (yield* new FileError({ file, reason: reviewReason("missing") }))
  })

  return {
    folder,
    read,
    stat: ({ reviewKey }: Keys) => files.stat(fileOf(reviewKey)),

    /** Saves what `next` gives. That runs under the record's lock, so what it reads stays true. */
    save<E>(keys: Keys, next: Effect.Effect<Accepted, E>): Effect.Effect<void, E | FileError> {
      const file = fileOf(keys.reviewKey)
      const text = Effect.flatMap(next, (accepted) => codec.encode(accepted))
      return files.withLock(
        file,
        Effect.flatMap(text, (content) => files.write(file, content)),
      )
    },

    /** For an entry that gets a new name, and may get another launch before it is next listed. */
    copy: Effect.fnUntraced(function* (from: string, to: string) {
      const text = yield* files.read(fileOf(from))
      if (text !== undefined) yield* files.modify(fileOf(to), () => Effect.succeed([undefined, text]))
    }),

    noteLaunch: Effect.fnUntraced(function* ({ reviewKey, catalogKey }: Keys) {
      if ((yield* launches.get(catalogKey)) !== reviewKey) yield* launches.set(catalogKey, reviewKey)
    }),
  }
})

/** The tools that the user has accepted: a file for each entry, or for each endpoint of a connection. */
export class AcceptedStore extends Context.Service<AcceptedStore, Effect.Success<typeof make>>()(
  "switchboard/AcceptedStore",
) {
  static readonly layer = Layer.effect(AcceptedStore, make)
}
