import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import type { ConnectRequest } from "../../../services/ports/connector.ts"
import { Background } from "../../../services/background/background.ts"
import { processRecords } from "./orphans.ts"
import { memoryOf, pidNamespace } from "./table.ts"
import type { ProcessTree } from "./tree.ts"
import { windowsFault } from "./windows.ts"

/** The least time between two scans of a tree. A scan is cheapest on Linux. */
const SCAN_MS = process.platform === "linux" ? 1000 : 2000
/** A tree whose server says nothing is scanned less often. */
const QUIET_SCAN_MS = 10 * SCAN_MS
/** Lets an answer reach its caller first. */
const AFTER_MESSAGE = "50 millis"

const UNLISTED =
  `[switchboard] Processes cannot be listed here, so the server's helpers may outlive it. ${windowsFault ?? ""}`.trim()

/**
 * Follows a tree while the scope lasts, and ends it then. What a tool starts is noted soon after the server's next
 * message, and recorded on disk for the next host, in case this one is killed.
 */
export const watchTree = Effect.fnUntraced(function* (
  { server, onLog }: ConnectRequest,
  tree: ProcessTree,
  tag: string,
) {
  const records = yield* processRecords
  const active = yield* Latch.make()
  let recorded: string | undefined

  const scan = Effect.fnUntraced(function* (maxAgeMs: number) {
    const { owner, members } = yield* Effect.promise(() => tree.scan(maxAgeMs))
    const pids = members.map(({ pid }) => pid).join()
    if (pids === recorded) return
    recorded = pids
    if (owner) yield* records.set(tag, { space: pidNamespace(), owner, members })
    else onLog(UNLISTED)
  })

  const next = Effect.gen(function* () {
    const wasActive = yield* Effect.raceFirst(
      Effect.as(active.await, true),
      Effect.as(Effect.sleep(QUIET_SCAN_MS), false),
    )
    yield* Effect.sleep(AFTER_MESSAGE)
    yield* active.close
    yield* scan(wasActive ? 0 : QUIET_SCAN_MS)
    yield* Effect.sleep(SCAN_MS)
  })

  yield* Effect.addFinalizer(() =>
    Effect.andThen(
      Effect.promise(() => tree.end()),
      records.remove(tag),
    ),
  )
  yield* (yield* Background).fork(server, Effect.andThen(scan(0), Effect.forever(next)), { restart: true })
  return {
    onActivity: (): void => void active.openUnsafe(),
    memoryBytes: Effect.promise(async () => {
      const { members } = await tree.scan(SCAN_MS)
      return members.reduce((sum, member) => sum + memoryOf(member), 0) || undefined
    }),
  }
})
