import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as RcMap from "effect/RcMap"
import { Keyed } from "../keyed.ts"
import type { Registry } from "./address.ts"

const make = Effect.gen(function* () {
  const mirrors = yield* RcMap.make({
    lookup: ({ value }: Keyed<Registry>) =>
      Effect.flatMap(
        Effect.promise(() => import("./mirror.ts")),
        ({ openMirror }) => openMirror(value),
      ),
    // A large copy takes much memory, and less than a second to load again.
    idleTimeToLive: "3 minutes",
  })
  return {
    search(registry: Registry, query: string, limit: number, offline: boolean) {
      const key = new Keyed(registry.api.href, registry)
      return RcMap.get(mirrors, key).pipe(
        Effect.flatMap((mirror) => mirror.search(query, limit, offline)),
        // Its thread may have died, and the next search should not find it dead.
        Effect.tapDefect(() => RcMap.invalidate(mirrors, key)),
      )
    },
  }
})

/** The local copies of registries that are in use. */
export class Mirrors extends Context.Service<Mirrors, Effect.Success<typeof make>>()("switchboard/Mirrors") {
  static readonly layer = Layer.effect(Mirrors, make)
}
