import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Record from "effect/Record"
import * as SubscriptionRef from "effect/SubscriptionRef"
import { activeEndpoint, type Connection, type Endpoint, joinUrl } from "../../domain/connection.ts"
import { TimedOut } from "../../domain/errors.ts"
import { explain } from "../../domain/explain.ts"
import { QMT } from "../../domain/qmt.ts"
import { Role } from "../../domain/settings.ts"
import { type CheckResult, isoTime } from "../../domain/status.ts"
import { Background } from "../background/background.ts"
import { Ticker } from "../background/ticker.ts"
import { orAfter } from "../countdown.ts"
import { Resolver } from "../desired/resolver.ts"
import { declareConnection, type Declared } from "../desired/server.ts"
import { digest } from "../digest.ts"
import { Environment } from "../ports/environment.ts"
import { Rest } from "../ports/rest.ts"
import { ConnectionStore } from "../connections/connection-store.ts"
import { Pools } from "../upstreams/pools.ts"
import { verdictOf } from "./verdict.ts"

export type CheckResults = Readonly<Record<string, CheckResult>>

const LIMIT_MS = 4000
const EVERY_MS = 5000

const make = Effect.gen(function* () {
  const rest = yield* Rest
  const resolver = yield* Resolver
  const store = yield* ConnectionStore
  const pools = yield* Pools
  const { fork } = yield* Background
  const { cwd } = yield* Environment
  /** By what was checked, so that a late result of an old endpoint is never shown for the new one. */
  const latest = yield* SubscriptionRef.make<Readonly<Record<string, CheckResults>>>({})
  const begunAt = new Map<string, number>()
  const keyOf = ({ name, switchId, checks }: Connection): string => digest([name, switchId, checks])

  const isBusy = ({ id }: Declared): boolean =>
    pools
      .placed()
      .some(({ spec: { entryId, launch } }) => entryId === id && launch.kind === "remote" && pools.isBusy(launch.url))

  const checkOne = Effect.fnUntraced(function* (connection: Connection, endpoint: Endpoint, path: string) {
    if (path.trim() === "") return { state: "unconfigured" } satisfies CheckResult
    const declared = declareConnection(store.file, { ...connection, active: endpoint.label })
    const config = { url: joinUrl(endpoint.baseUrl, path), headers: endpoint.headers }
    const wasBusy = isBusy(declared)
    const began = yield* Clock.currentTimeMillis
    const verdict = yield* resolver.resolve({ ...declared, config }, cwd).pipe(
      Effect.flatMap(({ launch }) =>
        launch.kind === "remote" ? rest.get(launch) : Effect.die("An endpoint is remote."),
      ),
      orAfter(LIMIT_MS, Effect.fail(new TimedOut({ during: "probe", limitMs: LIMIT_MS }))),
      Effect.match({
        onSuccess: (answer) => verdictOf(answer, connection.name === QMT),
        // A bridge that serves one request at a time answers no check during a call.
        onFailure: (error): CheckResult =>
          error._tag === "TimedOut" && (wasBusy || isBusy(declared))
            ? { state: "connecting", busy: true }
            : { state: "disconnected", error: explain(error).cause },
      }),
    )
    const now = yield* Clock.currentTimeMillis
    return { ...verdict, latencyMs: now - began, checkedAt: isoTime(now) }
  })

  const check = (connection: Connection, endpoint: Endpoint): Effect.Effect<CheckResults> =>
    Effect.all(
      Record.map(connection.checks, (path) => checkOne(connection, endpoint, path)),
      { concurrency: "unbounded" },
    )

  const inUse = (connection: Connection): Endpoint | undefined =>
    connection.options.disabled || connection.options.enabled === false ? undefined : activeEndpoint(connection)

  const refresh = Effect.fnUntraced(function* (connection: Connection) {
    const [key, endpoint, at] = [keyOf(connection), inUse(connection), yield* Clock.currentTimeMillis]
    if (!endpoint) return
    begunAt.set(key, at)
    const results = yield* check(connection, endpoint)
    yield* SubscriptionRef.update(latest, (all) => ({
      ...Record.filter(all, (_, other) => begunAt.has(other)),
      [key]: results,
    }))
  })

  const round = Effect.gen(function* () {
    // A store that cannot be read is reported with the project's problems.
    const current = (yield* Effect.orElseSucceed(store.current, () => [])).filter(inUse)
    const now = yield* Clock.currentTimeMillis
    const keys = new Set(current.map(keyOf))
    for (const key of begunAt.keys()) if (!keys.has(key)) begunAt.delete(key)
    const due = current.filter((connection) => now - (begunAt.get(keyOf(connection)) ?? -Infinity) >= EVERY_MS)
    for (const connection of due) yield* fork(connection.name, refresh(connection))
  })

  // A round is due every 5 s, and at once after a switch.
  if ((yield* Role) === "host") yield* fork("connection checks", (yield* Ticker).every(round), { restart: true })

  return {
    check,
    resultsOf: (connection: Connection): CheckResults => {
      const known = SubscriptionRef.getUnsafe(latest)[keyOf(connection)]
      return Record.map(connection.checks, (_path, name) =>
        inUse(connection) ? (known?.[name] ?? { state: "connecting" }) : { state: "disabled" },
      )
    },
    /** Checks the active endpoint now. */
    refresh,
    /** Another object whenever a result differs. */
    current: SubscriptionRef.get(latest),
    changes: SubscriptionRef.changes(latest),
  }
})

/** The named GET requests of connections. Only their outcome and latency are kept. */
export class RestChecks extends Context.Service<RestChecks, Effect.Success<typeof make>>()("switchboard/RestChecks") {
  static readonly layer = Layer.effect(RestChecks, make)
}
