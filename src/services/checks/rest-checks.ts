import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { activeEndpoint, type Connection, type Endpoint, joinUrl } from "../../domain/connection.ts"
import { TimedOut } from "../../domain/errors.ts"
import { explain } from "../../domain/explain.ts"
import { say } from "../../domain/localized.ts"
import { type CheckResult, isoTime } from "../../domain/status.ts"
import { Resolver } from "../desired/resolver.ts"
import { digest } from "../digest.ts"
import { Environment } from "../ports/environment.ts"
import { Rest, type RestAnswer } from "../ports/rest.ts"
import { StatusCache } from "../status/status-cache.ts"
import { ConnectionStore } from "../connections/connection-store.ts"

export type CheckResults = Readonly<Record<string, CheckResult>>

const LIMIT_MS = 4000
const EVERY_MS = 5000

const Offline = Schema.Struct({ connected: Schema.Literal(false) })
const saysOffline = Schema.decodeUnknownOption(
  Schema.fromJsonString(Schema.Union([Offline, Schema.Struct({ data: Offline })])),
)

/** Nothing of the body is kept: it may hold positions. */
function verdictOf({ status, body }: RestAnswer): CheckResult {
  if (status === 404) return { state: "unconfigured" }
  if (status < 200 || status > 299)
    return { state: "disconnected", error: say(`It answered HTTP ${status}.`, `返回 HTTP ${status}。`) }
  if (Option.isNone(saysOffline(body))) return { state: "connected" }
  return { state: "disconnected", error: say("It answered connected: false.", "返回 connected: false，终端未连接。") }
}

const make = Effect.gen(function* () {
  const rest = yield* Rest
  const resolver = yield* Resolver
  const store = yield* ConnectionStore
  const statusCache = yield* StatusCache
  const { cwd } = yield* Environment
  /** By what was checked, so that a late result of an old endpoint is never shown for the new one. */
  const latest = new Map<string, { at: number; results: CheckResults }>()
  const keyOf = ({ name, switchId, checks }: Connection): string => digest([name, switchId, checks])

  const checkOne = Effect.fnUntraced(function* (connection: Connection, endpoint: Endpoint, path: string) {
    if (path.trim() === "") return { state: "unconfigured" } satisfies CheckResult
    const declared = store.declare({ ...connection, active: endpoint.label })
    const config = { url: joinUrl(endpoint.baseUrl, path), headers: endpoint.headers }
    const began = yield* Clock.currentTimeMillis
    const verdict = yield* resolver.resolve({ ...declared, config }, cwd).pipe(
      Effect.flatMap(({ launch }) =>
        launch.kind === "remote" ? rest.get(launch) : Effect.die("An endpoint is remote."),
      ),
      Effect.timeoutOrElse({ duration: LIMIT_MS, orElse: () => new TimedOut({ during: "probe", limitMs: LIMIT_MS }) }),
      Effect.match({
        onSuccess: verdictOf,
        onFailure: (error): CheckResult => ({ state: "disconnected", error: explain(error).cause }),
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

  const refreshOne = Effect.fnUntraced(function* (connection: Connection, maxAgeMs: number) {
    const [key, endpoint, at] = [keyOf(connection), inUse(connection), yield* Clock.currentTimeMillis]
    if (!endpoint || at - (latest.get(key)?.at ?? -Infinity) < maxAgeMs) return
    latest.set(key, { at, results: latest.get(key)?.results ?? {} })
    latest.set(key, { at, results: yield* check(connection, endpoint) })
    yield* statusCache.announce
  })

  const connections = Effect.orElseSucceed(store.current, () => [])
  const round = Effect.gen(function* () {
    const current = yield* connections
    const keys = new Set(current.filter(inUse).map(keyOf))
    for (const key of latest.keys()) if (!keys.has(key)) latest.delete(key)
    for (const connection of current) yield* Effect.forkChild(refreshOne(connection, EVERY_MS))
  })

  return {
    check,
    resultsOf: (connection: Connection): CheckResults => {
      const known = latest.get(keyOf(connection))?.results
      return Record.map(connection.checks, (_path, name) =>
        inUse(connection) ? (known?.[name] ?? { state: "connecting" }) : { state: "disabled" },
      )
    },
    /** Checks the active endpoint now. */
    refresh: (connection: Connection): Effect.Effect<void> => refreshOne(connection, 0),
    /** Checks every 5 s, and soon after a switch, until it is interrupted. */
    keepChecking: Effect.forever(Effect.andThen(round, Effect.sleep("200 millis"))),
  }
})

/** The named GET requests of connections. Only their outcome and latency are kept. */
export class RestChecks extends Context.Service<RestChecks, Effect.Success<typeof make>>()("switchboard/RestChecks") {
  static readonly layer = Layer.effect(RestChecks, make)
}
