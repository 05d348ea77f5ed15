import { randomUUID } from "node:crypto"
import { stripVTControlCharacters } from "node:util"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import * as Semaphore from "effect/Semaphore"
import { LIMITS } from "../../domain/limits.ts"
import { isoTime, LogLine } from "../../domain/status.ts"
import { Background } from "../background/background.ts"
import { cacheFolder } from "../cache/cache-folder.ts"
import { Redactor } from "../secrets/redactor.ts"

const FLUSH_DELAY = "200 millis"

const make = Effect.gen(function* () {
  const { redact } = yield* Redactor
  const clock = yield* Clock.Clock
  const folder = yield* cacheFolder("logs", Schema.Array(LogLine))
  const dirty = yield* Latch.make()
  const flushing = yield* Semaphore.make(1)
  // Raw until flushed, so that a flood of lines costs only the redaction of those that are kept.
  const pending = new Map<string, Array<{ at: number; text: string; instance: string }>>()

  const flush = Effect.gen(function* () {
    dirty.closeUnsafe()
    const batches = [...pending]
    pending.clear()
    for (const [id, lines] of batches) {
      const added = lines.slice(-LIMITS.logLines).map(({ at, text, instance }) => ({
        id: randomUUID().slice(0, 13),
        at: isoTime(at),
        text: redact(stripVTControlCharacters(text)),
        instance,
      }))
      yield* folder.set(id, [...((yield* folder.get(id)) ?? []), ...added].slice(-LIMITS.logLines))
    }
  }).pipe(Effect.uninterruptible, Semaphore.withPermit(flushing))

  yield* Effect.addFinalizer(() => flush)
  const flushSoon = Effect.andThen(dirty.await, Effect.delay(flush, FLUSH_DELAY))
  yield* (yield* Background).fork("server logs", Effect.forever(flushSoon), { restart: true })

  return {
    append(id: string, text: string, instance: string): void {
      const lines = pending.get(id) ?? []
      if (lines.push({ at: clock.currentTimeMillisUnsafe(), text, instance }) > 2 * LIMITS.logLines)
        lines.splice(0, LIMITS.logLines)
      pending.set(id, lines)
      dirty.openUnsafe()
    },
    read: (id: string): Effect.Effect<ReadonlyArray<LogLine>> =>
      Effect.map(Effect.andThen(flush, folder.get(id)), (lines) => lines ?? []),
    prune: folder.prune,
  }
})

/** Each server's last lines, on disk, so that any process can read them. */
export class ServerLogs extends Context.Service<ServerLogs, Effect.Success<typeof make>>()("switchboard/ServerLogs") {
  static readonly layer = Layer.effect(ServerLogs, make)
}
