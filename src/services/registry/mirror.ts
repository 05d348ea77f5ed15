import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import type { DownloadFailed } from "../../domain/errors.ts"
import { explain } from "../../domain/explain.ts"
import { say } from "../../domain/localized.ts"
import type { Copy } from "../../domain/registry.ts"
import { registryReason } from "../../domain/reasons/registry.ts"
import { statusReason } from "../../domain/reasons/status.ts"
import { Background } from "../background/background.ts"
import { Incidents } from "../background/incidents.ts"
import { Downloads } from "../ports/downloads.ts"
import { copyFileOf, type Registry } from "./address.ts"
import { fetchPage } from "./client.ts"
import { failedAt } from "./download.ts"
import type { IndexApi, Progress } from "./index-worker.ts"
import { Summary } from "./server-json.ts"
import { startThread } from "./thread.ts"

/** A search this soon after the last download does not ask the registry again. */
const FRESH_MS = 60_000
/** A search waits this long for the registry, and then answers from what it has. */
const PATIENCE = "1500 millis"
/** Changes are asked for from this long before the last download, in case a cache served that one. */
const OVERLAP_MS = 10 * 60_000
const SAVE_EVERY_MS = 15_000
const MAX_PAGES = 10_000
const MAX_LISTINGS = 500_000
const NAME_SEARCHES = 3

const decodeSummary = Schema.decodeUnknownSync(Schema.fromJsonString(Summary))
const isoOf = (time: number): string => new Date(time).toISOString()

/** The local copy of one registry. It contacts the registry only in answer to a search. */
export const openMirror = Effect.fnUntraced(function* (registry: Registry) {
  const background = yield* Background
  const incidents = yield* Incidents
  const services = yield* Effect.context<Downloads | Scope.Scope>()
  const file = yield* copyFileOf(registry)
  const index = yield* startThread<IndexApi>("registry-worker.js", file)
  const save = Effect.flatMap(index("save"), (failure) =>
    failure === undefined
      ? incidents.resolve(file)
      : incidents.report(file, statusReason("cacheNotWritten", say(failure, failure))),
  )
  yield* Effect.addFinalizer(() => save)

  const idle = yield* Latch.make(true)
  let received: number | undefined
  let failure: DownloadFailed | undefined
  let caughtUpAt = -Infinity

  /** Gets all that has changed since the last download, going on where an interrupted one stopped. */
  const catchUp = Effect.fnUntraced(function* (from: Progress) {
    const since = from.asOf === undefined ? undefined : isoOf(from.asOf - OVERLAP_MS)
    const cursors = new Set<string | undefined>()
    let { pass, skipped } = from
    let savedAt = yield* Clock.currentTimeMillis
    do {
      cursors.add(pass?.cursor)
      const page = yield* fetchPage(registry, { cursor: pass?.cursor, updated_since: since })
      const began = pass?.began ?? page.time
      pass = page.cursor ? { began, cursor: page.cursor } : undefined
      // Changes overlap, so counting their malformed listings would count the same ones again.
      if (!since) skipped += page.skipped
      const size = yield* index("apply", page.changes, { asOf: pass ? from.asOf : began, pass, skipped })
      received = (received ?? 0) + page.changes.length
      if (pass && (cursors.has(pass.cursor) || cursors.size >= MAX_PAGES || size > MAX_LISTINGS))
        return yield* failedAt(registry.api, registryReason("endless"))
      if ((yield* Clock.currentTimeMillis) - savedAt < SAVE_EVERY_MS) continue
      yield* save
      savedAt = yield* Clock.currentTimeMillis
    } while (pass)
    caughtUpAt = yield* Clock.currentTimeMillis
  })

  const synchronize = (from: Progress) =>
    catchUp(from).pipe(
      // A registry may refuse a cursor that it gave out long ago.
      Effect.catchIf(
        ({ status, transient }) => from.pass !== undefined && status !== undefined && !transient,
        () => catchUp({ asOf: from.asOf, skipped: from.asOf === undefined ? 0 : from.skipped }),
      ),
      Effect.catch((error) => Effect.sync(() => (failure = error))),
      Effect.ensuring(
        Effect.suspend(() => {
          received = undefined
          return idle.open
        }),
      ),
      Effect.andThen(save),
    )

  const startDownload = Effect.fnUntraced(function* (from: Progress) {
    const now = yield* Clock.currentTimeMillis
    if (received !== undefined || now - caughtUpAt < FRESH_MS) return
    received = 0
    failure = undefined
    yield* idle.close
    yield* background.fork(registry.address, synchronize(from))
  }, Effect.provideContext(services))

  /** The first download goes through the alphabet. Meanwhile the registry's own search, by name, brings likely ones. */
  const fetchByName = Effect.fnUntraced(function* (query: string) {
    const parts = [...new Set(yield* index("nameParts", query))].slice(0, NAME_SEARCHES)
    const fetchOne = (search: string) =>
      fetchPage(registry, { search }).pipe(
        Effect.flatMap(({ changes }) => index("apply", changes)),
        // The download brings the same listings, or says why it cannot.
        Effect.ignore,
      )
    const fetched = yield* Latch.make()
    const fetchAll = Effect.forEach(parts, fetchOne, { concurrency: "unbounded" })
    // In the background, so that a slow answer still serves the next search.
    yield* background.fork(registry.address, Effect.ensuring(fetchAll, fetched.open))
    yield* fetched.await
  }, Effect.provideContext(services))

  const refresh = Effect.fnUntraced(function* (query: string) {
    const progress = yield* index("progress")
    yield* startDownload(progress)
    if (progress.asOf !== undefined) return yield* Effect.andThen(index("prepare"), idle.await)
    yield* fetchByName(query)
    if ((yield* index("search", query, 1)).total === 0) yield* idle.await
  })

  return {
    search: Effect.fnUntraced(function* (query: string, limit: number, offline: boolean) {
      yield* Effect.timeoutOption(offline ? idle.await : refresh(query), PATIENCE)
      // Read before the search, so that a download never shows as ended while some of its listings are left out.
      const state = { received, failure }
      const { listings, total, size, progress } = yield* index("search", query, limit)
      const { asOf, skipped } = progress
      if (size === 0 && asOf === undefined && state.failure) return yield* state.failure
      const { cause, next } = state.failure ? explain(state.failure) : {}
      const copy: Copy = {
        listings: size,
        skipped,
        asOf: asOf === undefined ? undefined : isoOf(asOf),
        received: state.received,
        failure: cause && { ...cause, ...(next && { next }) },
      }
      return { listings: listings.map((json) => decodeSummary(json)), total, copy }
    }),
  }
})
