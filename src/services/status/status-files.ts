import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import * as Semaphore from "effect/Semaphore"
import { Role } from "../../domain/settings.ts"
import { Incident, Status } from "../../domain/status.ts"
import { cacheFolder } from "../cache/cache-folder.ts"
import { Environment } from "../ports/environment.ts"

export const HEARTBEAT_MS = 10_000

/** Beyond this, a host is asleep or stuck, or the process with its id is some other program. */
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
  /** When a host's process started, as the system counts; null while that is not known. */
  started: Schema.optionalKey(Schema.NullOr(Schema.Finite)),
  /** The host has yet to save that it started on the default endpoints. */
  owesDefaults: Schema.optionalKey(Schema.Boolean),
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
  const { pid, isRunning, startOf } = yield* Environment
  const folder = yield* cacheFolder("status", ProcessRecord)
  const isHost = (yield* Role) === "host"
  const inOrder = yield* Semaphore.make(1)
  let own: ProcessRecord = { pid, isHost, reporting: true, at: 0, started: null, reports: {} }

  const save = Effect.fnUntraced(function* (change: Partial<ProcessRecord>) {
    own = { ...own, ...change, at: yield* Clock.currentTimeMillis }
    yield* folder.set(String(pid), own)
  }, Semaphore.withPermit(inOrder))

  const mayRun = (record: ProcessRecord): boolean => record.isHost && record.pid !== pid && isRunning(record.pid)
  const isLive = (record: ProcessRecord, now: number): boolean => mayRun(record) && now - record.at < SILENT_HOST_MS
  const mayBeAsleep = (record: ProcessRecord): boolean =>
    mayRun(record) && record.reporting && record.started !== undefined

  const starts = new Map<string, number | null>()
  /** A silent host still runs unless its id is known to have passed to another process. */
  const isAsleep = Effect.fnUntraced(function* (record: ProcessRecord) {
    if (!mayBeAsleep(record)) return false
    const key = `${record.pid} ${record.at}`
    if (!starts.has(key)) starts.set(key, yield* startOf(record.pid))
    const started = starts.get(key)
    return started === null || record.started === null || started === record.started
  })

  const readAll = Effect.gen(function* () {
    const now = yield* Clock.currentTimeMillis
    const found = (yield* Effect.forEach(yield* folder.keys, folder.get)).filter((record) => record !== undefined)
    const live = found.filter((record) => isLive(record, now))
    return { now, live, silent: found.filter((record) => !live.includes(record)) }
  })
  const reportsOf = (records: ReadonlyArray<ProcessRecord>): Reports => newest(records.map(({ reports }) => reports))

  return {
    /** Whether another host, awake or asleep, is using the endpoints that are saved as active. */
    anotherHostRuns: Effect.gen(function* () {
      const now = yield* Clock.currentTimeMillis
      const records = (yield* folder.all).filter(({ owesDefaults }) => !owesDefaults)
      return records.some((record) => isLive(record, now)) || (yield* Effect.filter(records, isAsleep)).length > 0
    }),

    /** Lets other processes tell this host, however long it sleeps, from a later program with its id. */
    identify: Effect.flatMap(startOf(pid), (started) => save({ started })),

    setOwesDefaults: (owesDefaults: boolean): Effect.Effect<void> => save({ owesDefaults }),

    recall: Effect.map(readAll, ({ live, silent }): Recalled => ({
      live: reportsOf(live.filter(({ reporting }) => reporting)),
      lastKnown: reportsOf(silent),
      incidents: live.flatMap(({ incidents = [] }) => incidents),
    })),

    /** A host calls this at each change, and at least once a heartbeat. */
    publish: (reports: Reports, incidents: ReadonlyArray<Incident>): Effect.Effect<void> =>
      save({ reports, incidents }),

    /** Leaves one record of what is last known, in place of those of all ended processes. */
    signOff: Effect.fnUntraced(function* (reports: Reports) {
      const { now, silent } = yield* readAll
      const ended = silent.filter((record) => !mayBeAsleep(record))
      const merged = Record.map(
        newest([reportsOf(ended), reports]),
        ({ status: { instances: _ended, ...status }, toolCount }) => ({ status, toolCount }),
      )
      const recent = Record.filter(merged, (report) => now - checkedAt(report) < FORGET_AFTER_MS)
      yield* save({ reporting: false, reports: recent, incidents: [] })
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
