import * as Effect from "effect/Effect"
import { invalid } from "../../domain/errors.ts"
import { type Find, type Found, MOST_RESULTS, type RegistryInfo } from "../../domain/registry.ts"
import { registryReason } from "../../domain/reasons/registry.ts"
import { Files } from "../ports/files.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { configuredRegistry, copyFileOf, currentRegistry } from "../registry/address.ts"
import { Mirrors } from "../registry/mirrors.ts"
import { readRecords, recordOf } from "./records.ts"
import { listingOf, waysOf } from "./ways.ts"

const DEFAULT_RESULTS = 10

/** Which registry a search would go to. It contacts nothing. */
export const registryInfo = Effect.fnUntraced(function* () {
  const registry = yield* configuredRegistry
  const copy = registry && (yield* (yield* Files).stat(yield* copyFileOf(registry)))
  return { address: registry?.address, hasCopy: copy !== undefined } satisfies RegistryInfo
})

/** Answers within about two seconds. While `copy.received` shows a download, asking again with `offline` finds more. */
export const find = Effect.fnUntraced(function* (request: Find) {
  const { limit = DEFAULT_RESULTS, offline = false } = request
  const query = request.query.trim()
  if (query === "") return yield* invalid(registryReason("noWords"))
  const registry = yield* currentRegistry
  // Without the records a search only lacks its marks. An install or an update says what is wrong with them.
  const marks = Effect.orElseSucceed(readRecords, () => [])
  const mirrors = yield* Mirrors
  const [{ listings, total, copy }, { servers }, records] = yield* Effect.all(
    [mirrors.search(registry, query, Math.min(limit, MOST_RESULTS), offline), snapshotOf(request), marks],
    { concurrency: "unbounded" },
  )
  if (copy.listings === 0 && copy.asOf === undefined && copy.received === undefined)
    return yield* invalid(registryReason("noCopy"))
  const all = servers.map(({ server }) => server)
  const installed = new Map(all.map((server) => [recordOf(records, server, all)?.listing, server.name]))
  const shown = yield* Effect.forEach(listings, (published) =>
    Effect.map(waysOf(published), (ways) => ({
      ...listingOf(published, ways),
      installedAs: installed.get(published.server.name),
    })),
  )
  return { registry: registry.address, listings: shown, total, copy } satisfies Found
})
