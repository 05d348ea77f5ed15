import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { isUpdateDue, type PackageStatus, UPDATE_EVERY_MS } from "../../domain/packages.ts"
import type { KnownTools } from "../catalog/known-tools.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { Packages, type UpdateRequest } from "../ports/packages.ts"

/** Keeps the npm package of one upstream up to date. */
export const packageUpdates = Effect.fnUntraced(function* (
  { launch, startupTimeoutMs }: UpstreamSpec,
  tools: KnownTools,
  notePackage: (status: PackageStatus) => Effect.Effect<void>,
) {
  const packages = yield* Packages

  /** `isOutdated`: its known tools are those of another version. */
  const update = Effect.fnUntraced(function* (request: Pick<UpdateRequest, "since" | "installs">) {
    const updated = yield* packages.update({ ...request, launch, startupTimeoutMs })
    if (!updated) return undefined
    const listed = tools.package()?.version
    yield* notePackage(updated.status)
    return { ...updated, from: listed ?? updated.from, isOutdated: listed !== updated.status.version }
  })

  return {
    update,
    /** It loads nothing unless an update is due. Says whether the tools must be listed again. */
    updateIfDue: Effect.gen(function* () {
      const [known, now] = [tools.package(), yield* Clock.currentTimeMillis]
      if (!known || !isUpdateDue(known, now)) return false
      return yield* update({ since: now - UPDATE_EVERY_MS, installs: false }).pipe(
        Effect.map((updated) => updated?.isOutdated ?? false),
        Effect.catch((updateError) => Effect.as(notePackage({ ...known, updateError }), false)),
      )
    }),
  }
})
