import { isDeepStrictEqual } from "node:util"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { isoTime } from "../../domain/status.ts"
import { Background } from "../../services/background/background.ts"
import { Incidents } from "../../services/background/incidents.ts"
import { Ticker } from "../../services/background/ticker.ts"
import { Environment } from "../../services/ports/environment.ts"
import { type HostRecord, hostRecords } from "../../services/status/host-records.ts"
import { Host } from "./host.ts"

const EVERY_MS = 1000

/** Keeps on disk what this host can do and what failed in it, so that doctor can tell after it has exited. */
export const keepHostRecord = Effect.gen(function* () {
  const host = yield* Host
  const incidents = yield* Incidents
  const records = yield* hostRecords
  const { profile = "default" } = yield* Environment
  const startedAt = isoTime(yield* Clock.currentTimeMillis)
  let saved: HostRecord | undefined

  const save = Effect.gen(function* () {
    const record: HostRecord = {
      profile,
      version: yield* host.version,
      features: host.features(),
      prefersStoredCredentials: yield* host.prefersStoredCredentials,
      incidents: (yield* incidents.current).filter(({ reason }) => reason.code?.startsWith("host.")),
      startedAt,
    }
    if (!isDeepStrictEqual(record, saved)) yield* records.save(record)
    saved = record
  })

  // A short run may end before the first tick, and by its end the host's other services are gone.
  const { fork } = yield* Background
  yield* fork("host features", Effect.map(host.booted, host.features))
  yield* Effect.addFinalizer(() => save)
  yield* fork("host record", (yield* Ticker).every(save, EVERY_MS), { restart: true })
})
