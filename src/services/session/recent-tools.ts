import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Semaphore from "effect/Semaphore"
import { cacheFolder } from "../cache/cache-folder.ts"
import { digest } from "../digest.ts"

const REMEMBERED = 8
const REMEMBERED_MS = 14 * 24 * 3_600_000

export const recentToolsFolder = cacheFolder(
  "recent-tools",
  Schema.Array(Schema.Struct({ name: Schema.String, at: Schema.Finite })),
)

/** The tools that a project's conversations have called lately, by public name. Its next one is likely to want them. */
export const recentTools = Effect.fnUntraced(function* (root: string) {
  const folder = yield* recentToolsFolder
  const oneAtATime = Semaphore.withPermit(yield* Semaphore.make(1))
  const key = digest(root)
  const read = Effect.gen(function* () {
    const now = yield* Clock.currentTimeMillis
    return ((yield* folder.get(key)) ?? []).filter(({ at }) => now - at < REMEMBERED_MS)
  })
  return {
    /** The latest first. */
    names: Effect.map(read, (tools) => tools.map(({ name }) => name)),
    add: Effect.fnUntraced(
      function* (name: string) {
        const others = (yield* read).filter((tool) => tool.name !== name)
        yield* folder.set(key, [{ name, at: yield* Clock.currentTimeMillis }, ...others].slice(0, REMEMBERED))
      },
      oneAtATime,
      Effect.uninterruptible,
    ),
  }
})
