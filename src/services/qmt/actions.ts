import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { missingHalf } from "../../domain/connection.ts"
import { describe, describeReason } from "../../domain/explain.ts"
import type { ServerView } from "../../domain/overview.ts"
import { type McpStatus, QMT, type SyncStatus } from "../../domain/qmt.ts"
import type { StatusQuery } from "../../domain/requests.ts"
import { type CheckResult, isoTime, type State } from "../../domain/status.ts"
import { type CheckResults, RestChecks } from "../checks/rest-checks.ts"
import { get, overview } from "../inspection/overview.ts"
import { snapshotOf } from "../projects/lookup.ts"
import * as running from "../running/actions.ts"

/** For this long after its last answer, a server that is idle counts as connected. */
const RECENT_MS = 30_000
const NOT_IN_USE = "It is not in use, and has not been asked lately. Its next call connects it, as refresh=true does."

const LIGHT: Readonly<Record<State, McpStatus["state"]>> = {
  connected: "connected",
  idle: "connected",
  connecting: "connecting",
  untested: "connecting",
  unauthorized: "disconnected",
  disconnected: "disconnected",
  invalid: "disconnected",
  untrusted: "disabled",
  disabled: "disabled",
}

type Shown = Pick<ServerView, "state" | "toolCount" | "url" | "error" | "checkedAt">

const NO_BRIDGE: Shown = {
  state: "disabled",
  toolCount: 0,
}

export const mcpStatus = Effect.fnUntraced(function* ({ cwd, server, refresh }: StatusQuery) {
  const name = server || QMT
  const look = Effect.catchTags(get({ cwd, name }), {
    NotFound: (error) => (name === QMT ? Effect.succeed(NO_BRIDGE) : error),
    // Its entry cannot be read.
    InvalidInput: (error) => Effect.succeed<Shown>({ state: "invalid", toolCount: 0, error }),
  })
  let view: Shown = yield* look
  if (refresh && view !== NO_BRIDGE && view.state !== "invalid") {
    yield* (view.state === "idle" ? running.test : running.refresh)({ cwd, names: [name] })
    view = yield* look
  }
  const connection = (yield* snapshotOf({ cwd })).connections.find((candidate) => candidate.name === name)
  const half =
    connection && missingHalf(connection, { ok: false, error: view.error }, (yield* RestChecks).resultsOf(connection))
  const now = yield* Clock.currentTimeMillis
  const checkedAt = view.checkedAt ?? isoTime(now)
  const isStale = view.state === "idle" && now - Date.parse(checkedAt) > RECENT_MS
  // Whoever asked for a check now is told its outcome, though retries go on.
  const hasFailed = refresh && view.state === "connecting" && view.error
  return {
    state: isStale || hasFailed ? "disconnected" : LIGHT[view.state],
    serverName: name,
    url: view.url ?? null,
    toolCount: view.toolCount,
    error: half ? describeReason(half, "en") : view.error ? describe(view.error) : isStale ? NOT_IN_USE : null,
    checkedAt,
  } satisfies McpStatus
})

/** The latest REST checks, run now if there are none yet. */
const checkResults = Effect.fnUntraced(function* (name: string) {
  const { resultsOf, refresh } = yield* RestChecks
  const connection = (yield* snapshotOf({})).connections.find((candidate) => candidate.name === name)
  if (!connection) return {}
  if (Object.values(resultsOf(connection)).some(({ state }) => state === "connecting")) yield* refresh(connection)
  return resultsOf(connection)
})

export const syncStatus = Effect.fnUntraced(function* ({ refresh }: Pick<StatusQuery, "refresh">) {
  const mcp = yield* mcpStatus({ refresh })
  const results: CheckResults = yield* checkResults(QMT)
  const half = (yield* overview({})).connections.find(({ name }) => name === QMT)?.missingHalf
  const light = (name: string): CheckResult => {
    const result = results[name] ?? { state: mcp.state === "disabled" ? "disabled" : "unconfigured" }
    return half && result.state === "unconfigured" && result.error ? { ...result, error: half } : result
  }
  return {
    connection: light("connection"),
    positions: light("positions"),
    quotes: light("quotes"),
    mcp,
  } satisfies SyncStatus
})
