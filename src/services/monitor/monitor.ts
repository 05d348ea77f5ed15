import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { CatalogCache } from "../catalog/catalog-cache.ts"
import { Notifier } from "../ports/notifier.ts"
import { Projects } from "../projects/projects.ts"
import { reportsOf, troublesOf } from "./reports.ts"
import { ServerLogs } from "../status/server-logs.ts"
import { StatusCache } from "../status/status-cache.ts"
import { FORGET_AFTER_MS, HEARTBEAT_MS, StatusFiles } from "../status/status-files.ts"

/** Changes come in bursts. */
const SETTLE = "100 millis"

/** A host's voice: it shares its status with other processes, and prints each problem once. */
export const layerMonitor = Layer.effectDiscard(
  Effect.gen(function* () {
    const projects = yield* Projects
    const statusCache = yield* StatusCache
    const statusFiles = yield* StatusFiles
    const notifier = yield* Notifier
    const caches = [yield* CatalogCache, yield* ServerLogs]
    const changed = yield* Latch.make()

    const reports = Effect.sync(() => reportsOf(projects.snapshots().flatMap(({ servers }) => servers)))
    const complain = Effect.suspend(() =>
      Effect.forEach(projects.snapshots().flatMap(troublesOf), ({ message, key }) => notifier.tell(message, key)),
    )
    const prune = Effect.flatMap(Clock.currentTimeMillis, (now) =>
      Effect.forEach(caches, ({ prune }) => prune(now - FORGET_AFTER_MS)),
    )

    yield* Effect.addFinalizer(() => Effect.andThen(complain, Effect.flatMap(reports, statusFiles.signOff)))
    yield* Effect.forkScoped(Stream.runForEach(statusCache.changes, () => changed.open))
    yield* Effect.forkScoped(Effect.delay(prune, "1 minute"))
    yield* Effect.sleep(SETTLE).pipe(
      Effect.andThen(changed.close),
      Effect.andThen(complain),
      Effect.andThen(Effect.flatMap(reports, statusFiles.publish)),
      Effect.andThen(Effect.timeoutOption(changed.await, HEARTBEAT_MS)),
      Effect.forever,
      Effect.forkScoped,
    )
  }),
)
