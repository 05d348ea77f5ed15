import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { Background } from "../background/background.ts"
import type { Upstream } from "../upstreams/upstream.ts"
import type { Project } from "./projects.ts"

/** Long enough for the request to have left. */
const AFTER_REQUEST = "500 millis"

const make = Effect.gen(function* () {
  const scope = yield* Effect.scope
  const { fork } = yield* Background
  const oneAtATime = yield* Semaphore.make(1)

  const refresh = Effect.fnUntraced(function* ({ tools, status, list, packages }: Upstream) {
    // One that is failing has its own schedule. A new failure shows in its status.
    if (!["idle", "connected"].includes(status().state)) return
    if ((yield* packages.updateIfDue) || (yield* tools.isStale)) yield* Effect.ignore(list)
  }, Semaphore.withPermit(oneAtATime))

  return {
    afterRequest: (project: Project): Effect.Effect<void> =>
      Effect.delay(project.current, AFTER_REQUEST).pipe(
        Effect.flatMap(({ servers }) =>
          Effect.forEach(servers, ({ upstream }) => (upstream ? refresh(upstream) : Effect.void)),
        ),
        (refreshing) => fork("tool lists", refreshing),
        Scope.provide(scope),
      ),
  }
})

/** Updates packages that are due, and lists the tools of servers whose catalogs have aged: in the background and one at a time. */
export class Refresher extends Context.Service<Refresher, Effect.Success<typeof make>>()("switchboard/Refresher") {
  static readonly layer = Layer.effect(Refresher, make)
}
