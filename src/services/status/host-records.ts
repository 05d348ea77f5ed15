import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Incident } from "../../domain/status.ts"
import { cacheFolder } from "../cache/cache-folder.ts"

/** What the plugin found in the host that last ran a profile. It outlasts that host, for commands to read. */
const HostRecord = Schema.Struct({
  profile: Schema.String,
  version: Schema.optional(Schema.String),
  features: Schema.Array(Schema.String),
  prefersStoredCredentials: Schema.Boolean,
  /** What did not work in it. */
  incidents: Schema.Array(Incident),
  startedAt: Schema.String,
})
export type HostRecord = typeof HostRecord.Type

export const hostRecords = Effect.map(cacheFolder("hosts", HostRecord), (folder) => ({
  save: (record: HostRecord): Effect.Effect<void> => folder.set(record.profile, record),

  /** One for each profile, the latest first. */
  all: Effect.flatMap(folder.keys, (keys) => Effect.forEach(keys, folder.get)).pipe(
    Effect.map((records) => records.filter((record) => record !== undefined)),
    Effect.map((records) => records.sort((a, b) => (a.startedAt < b.startedAt ? 1 : -1))),
  ),
}))
