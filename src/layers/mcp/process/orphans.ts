import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { cacheFolder } from "../../../services/cache/cache-folder.ts"

const Identity = Schema.Struct({ pid: Schema.Int, started: Schema.Finite })

/** A record of each running server, under its tree's tag, which outlives a host that is killed. */
export const processRecords = cacheFolder(
  "processes",
  Schema.Struct({ space: Schema.String, owner: Identity, members: Schema.Array(Identity) }),
)

/** Records from another machine or an earlier boot cannot be checked, and go after this long. */
const KEEP_MS = 90 * 24 * 3_600_000

/** Ends the servers whose owner has died. */
export const endOrphans = Effect.gen(function* () {
  const records = yield* processRecords
  const keys = yield* records.keys
  if (keys.length === 0) return
  const { isAmong, pidNamespace, processTable } = yield* Effect.promise(() => import("./table.ts"))
  const { endProcesses } = yield* Effect.promise(() => import("./tree.ts"))
  const { taggedOrphans, TREE_TAG } = yield* Effect.promise(() => import("./tree-tag.ts"))
  const table = yield* Effect.promise(processTable)
  if (table.length === 0) return
  const space = pidNamespace()
  const endIfOrphaned = Effect.fnUntraced(function* (key: string) {
    const record = yield* records.get(key)
    if (record?.space !== space || isAmong(table, record.owner)) return
    // A host that one of those servers started would end itself.
    if (process.env[TREE_TAG] === key) return
    yield* Effect.promise(() => endProcesses([...record.members, ...taggedOrphans(table, record.owner, key)]))
    yield* records.remove(key)
  })
  yield* Effect.forEach(keys, endIfOrphaned, { concurrency: "unbounded", discard: true })
  yield* records.prune((yield* Clock.currentTimeMillis) - KEEP_MS)
})
