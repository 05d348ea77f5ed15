import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { ServerError } from "../../domain/errors.ts"
import type { PackageUpdate } from "../../domain/packages.ts"
import type { SomeServers } from "../../domain/requests.ts"
import { Packages, type Updated } from "../ports/packages.ts"
import { serversOf, snapshotOf } from "../projects/lookup.ts"
import type { BoundServer } from "../projects/snapshot.ts"
import { hold } from "../running/testing.ts"

const AT_ONCE = { concurrency: 6 }

function outcomeOf({ from, status }: Updated): PackageUpdate["outcome"] {
  if (status.updateError) return "failed"
  if (status.waiting) return "waiting"
  if (from !== status.version) return from ? "updated" : "installed"
  return status.pinned ? "pinned" : "current"
}

const failed = (name: string, error: ServerError): PackageUpdate => ({ name, outcome: "failed", error })

/** Updates one server's package, and gives the effect that lists its tools if they may have changed. */
const updateServer = Effect.fnUntraced(function* (bound: BoundServer, since: number) {
  const { name } = bound.server
  const held = yield* Effect.result(hold(bound))
  if (Result.isFailure(held)) return Effect.succeed(failed(name, held.failure.reason))
  const updated = yield* Effect.result(held.success.packages.update({ since, installs: true }))
  if (Result.isFailure(updated)) return Effect.succeed(failed(name, updated.failure))
  if (!updated.success) return Effect.succeed<PackageUpdate>({ name, outcome: "unmanaged" })

  const { from, status, isOutdated } = updated.success
  const result = { name, outcome: outcomeOf(updated.success), from, package: status, error: status.updateError }
  return Effect.match(isOutdated ? held.success.list : Effect.void, {
    onSuccess: (): PackageUpdate => result,
    onFailure: (error): PackageUpdate => ({ ...result, error }),
  })
})

/**
 * Brings the packages of the named servers up to date, or those of all that may run. A server whose new version does
 * not start has its outcome, and an `error`.
 */
export const update = Effect.fnUntraced(function* (request: SomeServers) {
  const since = yield* Clock.currentTimeMillis
  const isNamed = Boolean(request.names?.length)
  const asked = (yield* serversOf(request)).filter(({ upstream }) => isNamed || upstream)
  // No server starts until all are updated, since a running one would keep its package from being replaced.
  const listings = yield* Effect.forEach(asked, (bound) => updateServer(bound, since), AT_ONCE)
  const results = yield* Effect.all(listings, AT_ONCE)

  // Other entries may run the same packages. A failure to list their tools shows in their status.
  const changed = new Set(results.flatMap((result) => (result.outcome === "updated" ? [result.package?.name] : [])))
  const others = (yield* snapshotOf(request)).servers.flatMap((bound) =>
    bound.upstream && !asked.includes(bound) && changed.has(bound.upstream.status().package?.name)
      ? [bound.upstream]
      : [],
  )
  yield* Effect.forEach(
    others,
    ({ packages, list }) =>
      Effect.ignore(
        Effect.flatMap(packages.update({ since: 0, installs: false }), (now) => (now?.isOutdated ? list : Effect.void)),
      ),
    AT_ONCE,
  )
  return results.filter(({ outcome }) => isNamed || outcome !== "unmanaged")
})

/** The installs that this project's servers wait for, one for each package. */
export const installing = Effect.fnUntraced(function* (request: SomeServers) {
  const progressOf = yield* (yield* Packages).underWay
  const all = (yield* serversOf(request)).flatMap(
    ({ upstream }) => (upstream && progressOf(upstream.spec.launch)) ?? [],
  )
  return [...new Map(all.map((each) => [each.package, each])).values()]
})
