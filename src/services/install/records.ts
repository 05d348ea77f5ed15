import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { JsonObject } from "../../domain/catalog.ts"
import { type EntryConfig, RemoteConfig, StdioConfig, Strings } from "../../domain/entry.ts"
import type { Declared } from "../desired/server.ts"
import { format, stateFile } from "../storage/state-file.ts"

/** Where an entry came from, and what an update needs to tell the listing's part of it from the user's. */
const InstallRecord = Schema.Struct({
  file: Schema.String,
  server: Schema.String,
  registry: Schema.String,
  listing: Schema.String,
  version: Schema.String,
  via: Schema.String,
  pin: Schema.optional(Schema.String),
  /** What the user gave for each input. A secret stands here as its `${NAME}`. */
  values: Schema.Record(Schema.String, Strings),
  /** The entry as the listing and those values made it. */
  config: Schema.Union([StdioConfig, RemoteConfig]),
})
export type InstallRecord = typeof InstallRecord.Type

const recordsFile = stateFile<ReadonlyArray<InstallRecord>>("installed.json", format(Schema.Array(InstallRecord)), [])

export const readRecords = Effect.flatMap(recordsFile, ({ read }) => read)

export const saveRecord = (record: InstallRecord) =>
  Effect.flatMap(recordsFile, (stored) =>
    stored.update((records) =>
      Effect.succeed([
        ...records.filter(({ file, server }) => file !== record.file || server !== record.server),
        record,
      ]),
    ),
  )

/** An entry that the user has pointed at another package, version or address is their own from then on. */
function stillRuns({ pin = "", config: installed }: InstallRecord, config: EntryConfig): boolean {
  if ("url" in installed) return "url" in config && config.url === installed.url
  return "command" in config && (config.cwd === pin || config.args?.includes(pin) === true)
}

/** Where an install's values go. No two installs refer to the same secret. */
const valuesIn = ({ args, env, headers }: JsonObject): ReadonlyArray<unknown> => [args, env, headers]

/**
 * `all` are the project's servers. An entry that was renamed has the record of a name that its file no longer has. So
 * may one that was removed, and then their values tell them apart.
 */
export function recordOf(
  records: ReadonlyArray<InstallRecord>,
  { name, layer, config }: Declared,
  all: ReadonlyArray<Declared>,
): InstallRecord | undefined {
  const fitting = records.filter((record) => record.file === layer.file && stillRuns(record, config))
  const isOrphan = ({ file, server }: InstallRecord): boolean =>
    !all.some((each) => each.name === server && each.layer.file === file)
  const orphans = fitting.filter(isOrphan)
  return (
    fitting.find(({ server }) => server === name) ??
    orphans.findLast((record) => isDeepStrictEqual(valuesIn(record.config), valuesIn(config))) ??
    (orphans.length === 1 ? orphans[0] : undefined)
  )
}
