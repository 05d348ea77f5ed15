import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type {
  CallFilter,
  CallList,
  HistoryScope,
  HistoryStatus,
  Outcome,
  Usage,
  UsageQuery,
} from "../../domain/history.ts"
import { validName } from "../../domain/names.ts"
import type { ServerRef } from "../../domain/requests.ts"
import type { CallRecord } from "../../domain/status.ts"
import { CSV_HEAD, csvRow } from "../history/csv.ts"
import { History } from "../history/history.ts"
import { findCalls, recordedCall } from "../history/reading.ts"
import { dailyUsage } from "../history/usage.ts"
import { pick, snapshotOf } from "../projects/lookup.ts"
import { Projects } from "../projects/projects.ts"
import { toolsOf } from "../projects/snapshot.ts"
import { toolBytesOf } from "./server-view.ts"

const USAGE_DAYS = 30
const RECENT_CALLS = 100
const CSV_ROWS_AT_ONCE = 1000

const projectOf = ({ cwd, all }: HistoryScope) => (all ? Effect.undefined : Projects.use(({ rootOf }) => rootOf(cwd)))

/** The server need not exist any more. Its name is taken as the host knows it, or as its file spells it. */
const find = Effect.fnUntraced(function* (filter: CallFilter) {
  yield* (yield* History).prune
  return yield* findCalls(yield* projectOf(filter), { ...filter, server: filter.server && validName(filter.server) })
})

export const calls = (filter: CallFilter) =>
  Effect.map(find(filter), ({ found, ...rest }): CallList => ({ calls: found.map(recordedCall), ...rest }))

export const csv = Effect.fnUntraced(function* (filter: CallFilter) {
  const chunks = [Buffer.from(CSV_HEAD)]
  for (const some of Arr.chunksOf((yield* find(filter)).found, CSV_ROWS_AT_ONCE)) {
    chunks.push(Buffer.from(some.map(csvRow).join("")))
    yield* Effect.yieldNow
  }
  return Buffer.concat(chunks)
})

export const usage = Effect.fnUntraced(function* (query: UsageQuery) {
  const used = yield* dailyUsage(yield* projectOf(query), query.days ?? USAGE_DAYS)
  const called = new Set(used.servers.map(({ server }) => server))
  // Without a full record, a server that seems unused may not be.
  const isTelling = called.size > 0 && (yield* (yield* History).settings.read).enabled
  const unused = [...(yield* snapshotOf(query)).byName]
    .map(([server, bound]) => ({ server, tools: toolsOf(bound) }))
    .filter(({ server, tools }) => isTelling && tools.allowed.length > 0 && !called.has(server))
    .map(({ server, tools }) => ({ server, toolCount: tools.allowed.length, toolBytes: toolBytesOf(tools) }))
    .sort((a, b) => b.toolBytes - a.toolBytes)
  return { ...used, unused } satisfies Usage
})

export const historyStatus = Effect.fnUntraced(function* (scope: HistoryScope) {
  const { settings, segments } = yield* History
  const bytes = (yield* segments.list(yield* projectOf(scope))).reduce((sum, { size }) => sum + size, 0)
  return { enabled: (yield* settings.read).enabled, folder: segments.folder, bytes } satisfies HistoryStatus
})

/** For every project and every host. What is on record stays. */
export const setRecording = ({ enabled }: { readonly enabled: boolean }) =>
  History.use(({ settings }) => settings.update(() => Effect.succeed({ enabled })))

export const clearHistory = Effect.fnUntraced(function* (scope: HistoryScope) {
  yield* (yield* History).clear(yield* projectOf(scope))
})

const BRIEFLY: Partial<Record<Outcome, CallRecord["outcome"]>> = {
  ok: "ok",
  error: "error",
  cancelled: "cancelled",
  unanswered: "unanswered",
  unsent: "unanswered",
  interrupted: "unanswered",
}

/** One server's latest calls that have ended, in brief and oldest first. */
export const recentCalls = Effect.fnUntraced(function* (ref: ServerRef) {
  const snapshot = yield* snapshotOf(ref)
  const { server, upstream } = yield* pick(snapshot, ref)
  if (!upstream) return []
  const { found } = yield* findCalls(snapshot.root, { server: server.name, limit: RECENT_CALLS })
  return found.toReversed().flatMap(({ start: { tool, at }, end, outcome }): ReadonlyArray<CallRecord> => {
    const brief = BRIEFLY[outcome]
    return brief ? [{ tool, at, ms: end?.ms ?? 0, outcome: brief }] : []
  })
})
