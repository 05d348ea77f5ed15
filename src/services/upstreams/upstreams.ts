import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as RcMap from "effect/RcMap"
import * as Scope from "effect/Scope"
import { Role } from "../../domain/settings.ts"
import { Background } from "../background/background.ts"
import { Ticker } from "../background/ticker.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { Keyed } from "../keyed.ts"
import { Refusals } from "./refusals.ts"
import { makeUpstream, type Upstream } from "./upstream.ts"

const LOOK_FOR_LISTINGS_MS = 2000

const make = Effect.gen(function* () {
  const outer = yield* Effect.scope
  const { fork } = yield* Background
  const ticker = yield* Ticker
  const refusals = yield* Refusals
  const open = new Set<Upstream>()
  const upstreams = yield* RcMap.make({
    lookup: Effect.fnUntraced(function* ({ value }: Keyed<UpstreamSpec>) {
      const scope = yield* Effect.acquireRelease(Scope.fork(together), Scope.close)
      const upstream = yield* Scope.provide(makeUpstream(value), scope)
      open.add(upstream)
      yield* Effect.addFinalizer(() => Effect.sync(() => open.delete(upstream)))
      return upstream
    }),
    // Not zero, so that whoever lets go last does not wait for the server to stop.
    idleTimeToLive: "1 millis",
  })
  // Closed before the map, which would stop one server after another.
  const together: Scope.Scope = yield* Scope.fork(outer, "parallel")

  let seenStamps = yield* refusals.stamps
  const followCredentials = Effect.gen(function* () {
    const stamps = yield* refusals.stamps
    if (stamps.every((stamp, at) => stamp === seenStamps[at])) return
    seenStamps = stamps
    for (const upstream of open) {
      // A start that fails shows in the server's status.
      if (yield* upstream.followCredentials) yield* fork(upstream.spec.server, Effect.ignore(upstream.start()))
    }
  })
  const followListings = Effect.suspend(() =>
    Effect.forEach(open, (upstream) => Effect.andThen(upstream.followListing, upstream.tools.followReview)),
  )
  if ((yield* Role) === "host") {
    yield* fork("logins", ticker.every(followCredentials), { restart: true })
    yield* fork("tool lists", ticker.every(followListings, LOOK_FOR_LISTINGS_MS), { restart: true })
  }

  return {
    /** All who hold an equal spec share one upstream. It closes when the last of them lets go. */
    acquire: (spec: UpstreamSpec): Effect.Effect<Upstream, never, Scope.Scope> =>
      RcMap.get(upstreams, new Keyed(spec.key, spec)),

    /** Gets the tools of a server that has none cached: from another project that is asking for them, else by `ask`. */
    discover: Effect.fnUntraced(function* <E>(upstream: Upstream, ask: Effect.Effect<void, E>) {
      const isAsking = (other: Upstream): boolean =>
        other.spec.catalogKey === upstream.spec.catalogKey && other.state().instances.length > 0
      yield* [...open].find(isAsking)?.firstOutcome ?? Effect.void
      yield* upstream.followListing
      if (!upstream.tools.catalog()) yield* ask
    }),

    all: (): ReadonlyArray<Upstream> => [...open],
  }
})

export class Upstreams extends Context.Service<Upstreams, Effect.Success<typeof make>>()("switchboard/Upstreams") {
  static readonly layer = Layer.effect(Upstreams, make)
}
