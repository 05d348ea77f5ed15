import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { Role } from "../../domain/settings.ts"
import { Incident, Status } from "../../domain/status.ts"
import { cacheFolder } from "../cache/cache-folder.ts"
import { Environment } from "../ports/environment.ts"

export const HEARTBEAT_MS = 10_000

/** Beyond this, a process with a host's id is some other program. */
const SILENT_HOST_MS = 3.5 * HEARTBEAT_MS
export const FORGET_AFTER_MS = 30 * 24 * 3_600_000

const Report = Schema.Struct({ status: Status, toolCount: Schema.Int })

const Reports = Schema.Record(Schema.String, Report)
export type Reports = typeof Reports.Type

export interface Recalled {
  /** From the hosts that run now. */
  readonly live: Reports
  readonly lastKnown: Reports
  /** Of the hosts that run now. */
  readonly incidents: ReadonlyArray<Incident>
}

const ProcessRecord = Schema.Struct({
  pid: Schema.Int,
  isHost: Schema.Boolean,
  /** False once the plugin is unloaded, as it is for a moment in a reload. */
  reporting: Schema.Boolean,
  at: Schema.Finite,
  reports: Reports,
  incidents: Schema.optionalKey(Schema.Array(Incident)),
})
type ProcessRecord = typeof ProcessRecord.Type

const checkedAt = (report: typeof Report.Type | undefined): number => Date.parse(report?.status.checkedAt ?? "") || 0

export function newest(all: ReadonlyArray<Reports>): Reports {
  const merged: Record<string, typeof Report.Type> = {}
  for (const [key, report] of all.flatMap((reports) => Object.entries(reports))) {
    const { status, toolCount } = checkedAt(report) >= checkedAt(merged[key]) ? report : (merged[key] ?? report)
    // Several hosts may each run instances of one server.
    const instances = [merged[key], report].flatMap((each) => each?.status.instances ?? [])
    merged[key] = { status: instances.length > 0 ? { ...status, instances } : status, toolCount }
  }
  return merged
}

const make = Effect.gen(function* () {
  const { pid, isRunning } = yield* Environment
  const folder = yield* cacheFolder("status", ProcessRecord)
  const isHost = (yield* Role) === "host"
  const own = String(pid)

  const readAll = Effect.gen(function* () {
    const now = yield* Clock.currentTimeMillis
    const records = yield* Effect.forEach(yield* folder.keys, folder.get)
    const isLive = (record: ProcessRecord): boolean =>
      record.isHost && record.pid !== pid && isRunning(record.pid) && now - record.at < SILENT_HOST_MS
    const found = records.filter((record) => record !== undefined)
    return { now, live: found.filter(isLive), ended: found.filter((record) => !isLive(record)) }
  })
  const reportsOf = (records: ReadonlyArray<ProcessRecord>): Reports => newest(records.map(({ reports }) => reports))

  return {
    anotherHostRuns: Effect.map(readAll, ({ live }) => live.length > 0),

    recall: Effect.map(readAll, ({ live, ended }): Recalled => ({
      live: reportsOf(live.filter(({ reporting }) => reporting)),
      lastKnown: reportsOf(ended),
      incidents: live.flatMap(({ incidents = [] }) => incidents),
    })),

    /** A host calls this at each change, and at least once a heartbeat. */
    publish: (reports: Reports, incidents: ReadonlyArray<Incident>): Effect.Effect<void> =>
      Effect.flatMap(Clock.currentTimeMillis, (at) =>
        folder.set(own, { pid, isHost, reporting: true, at, reports, incidents }),
      ),

    /** Leaves one record of what is last known, in place of those of all ended processes. */
    signOff: Effect.fnUntraced(function* (reports: Reports) {
      const { now, ended } = yield* readAll
      const merged = Record.map(
        newest([reportsOf(ended), reports]),
        ({ status: { instances: _ended, ...status }, toolCount }) => ({ status, toolCount }),
      )
      const recent = Record.filter(merged, (report) => now - checkedAt(report) < FORGET_AFTER_MS)
      yield* folder.set(own, { pid, isHost, reporting: false, at: now, reports: recent })
      for (const record of ended) if (record.pid !== pid) yield* folder.remove(String(record.pid))
    }),
  }
})

/** Status as processes share it, a file each. This is how the CLI sees a host, headless ones too. */
export class StatusFiles extends Context.Service<StatusFiles, Effect.Success<typeof make>>()(
  "switchboard/StatusFiles",
) {
  static readonly layer = Layer.effect(StatusFiles, make)
}
