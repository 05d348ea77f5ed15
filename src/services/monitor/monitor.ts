import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { Background } from "../background/background.ts"
import { Incidents } from "../background/incidents.ts"
import { CatalogCache } from "../catalog/catalog-cache.ts"
import { History } from "../history/history.ts"
import { Notifier } from "../ports/notifier.ts"
import { Projects } from "../projects/projects.ts"
import { pruneResults } from "../results/result-files.ts"
import { recentToolsFolder } from "../session/recent-tools.ts"
import { HostOrders } from "../status/host-orders.ts"
import { Refusals } from "../upstreams/refusals.ts"
import { followOrders } from "./orders.ts"
import { reportsOf, troublesOf } from "./reports.ts"
import { ServerLogs } from "../status/server-logs.ts"
import { StatusCache } from "../status/status-cache.ts"
import { FORGET_AFTER_MS, HEARTBEAT_MS, StatusFiles } from "../status/status-files.ts"

/** Changes come in bursts. */
const SETTLE = "100 millis"

/** Shares a host's status with other processes, and prints each problem once. */
export const layerMonitor = Layer.effectDiscard(
  Effect.gen(function* () {
    const projects = yield* Projects
    const statusCache = yield* StatusCache
    const statusFiles = yield* StatusFiles
    const notifier = yield* Notifier
    const incidents = yield* Incidents
    const history = yield* History
    const { fork } = yield* Background
    const caches = [
      yield* CatalogCache,
      yield* ServerLogs,
      yield* Refusals,
      yield* HostOrders,
      yield* recentToolsFolder,
    ]
    const changed = yield* Latch.make()

    const reports = Effect.sync(() => reportsOf(projects.snapshots().flatMap(({ servers }) => servers)))
    const complain = Effect.suspend(() =>
      Effect.forEach(projects.snapshots().flatMap(troublesOf), ({ message, key }) => notifier.tell(message, key)),
    )
    const prune = Effect.flatMap(Clock.currentTimeMillis, (now) =>
      Effect.forEach(caches, ({ prune }) => prune(now - FORGET_AFTER_MS)),
    )

    yield* Effect.addFinalizer(() => Effect.andThen(complain, Effect.flatMap(reports, statusFiles.signOff)))
    const changes = Stream.merge(Stream.merge(statusCache.changes, projects.changes), incidents.changes)
    const share = Effect.gen(function* () {
      yield* Effect.delay(changed.close, SETTLE)
      yield* complain
      yield* statusFiles.publish(yield* reports, yield* incidents.current)
      yield* Effect.timeoutOption(changed.await, HEARTBEAT_MS)
    })
    yield* fork(
      "status changes",
      Stream.runForEach(changes, () => changed.open),
      { restart: true },
    )
    yield* fork("status file", Effect.forever(share), { restart: true })
    yield* fork("orders", followOrders, { restart: true })
    yield* fork("cache pruning", Effect.delay(Effect.all([prune, pruneResults, history.prune]), "1 minute"))
  }),
)
