import { isDeepStrictEqual } from "node:util"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Catalog, SkippedDocument, type Tool } from "../../domain/catalog.ts"
import type { ServerError } from "../../domain/errors.ts"
import type { PackageStatus } from "../../domain/packages.ts"
import { repairTools } from "../../domain/repair.ts"
import { SKIPPED_META } from "../../domain/skipped-meta.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { digest } from "../digest.ts"
import type { Link } from "../ports/connector.ts"
import { Redactor } from "../secrets/redactor.ts"
import { CatalogCache } from "./catalog-cache.ts"

const MINUTE_MS = 60_000
const FRESH_MS = { remote: 10 * MINUTE_MS, local: 24 * 60 * MINUTE_MS }

const isReport = Schema.is(Schema.Struct({ _meta: Schema.Struct({ [SKIPPED_META]: Schema.Array(SkippedDocument) }) }))
const skippedIn = (tool: unknown) => isReport(tool) && { skipped: tool._meta[SKIPPED_META] }

const byName = (a: Tool, b: Tool): number => (a.name < b.name ? -1 : 1)

/**
 * What is known of one server's tools: from the cache at first, then from each listing. All projects start from the
 * list that the first of them got. One whose own list differs keeps that to itself.
 */
export const knownTools = Effect.fnUntraced(function* (spec: UpstreamSpec) {
  const cache = yield* CatalogCache
  const redactor = yield* Redactor
  const { project } = spec
  const ownKey = (fingerprint: string): string => digest([fingerprint, project])
  const load = Effect.fnUntraced(function* (fingerprint: string) {
    return (yield* cache.load(ownKey(fingerprint))) ?? (yield* cache.load(fingerprint))
  })
  /** A server may give one instance more tools than another, and a conversation must not lose those of its own. */
  const listings = new Map<Link, ReadonlyArray<Tool>>()
  let fingerprint = yield* cache.fingerprint(spec)
  let known = yield* load(fingerprint)
  let seenStamp: string | undefined
  let installed: PackageStatus | undefined

  const store = Effect.fnUntraced(function* (record: NonNullable<typeof known>) {
    known = record
    const common = yield* cache.load(fingerprint)
    const isOthers = common?.catalog !== undefined && (common.project ?? project) !== project
    const isSame =
      common?.package?.version === record.package?.version && isDeepStrictEqual(common?.catalog, record.catalog)
    if (isOthers && !isSame) return yield* cache.save(ownKey(fingerprint), record)
    yield* cache.save(fingerprint, isOthers ? { ...record, project: common.project } : record)
    yield* cache.remove(ownKey(fingerprint))
  })

  const remember = (catalog: Catalog | undefined): Effect.Effect<void> =>
    Effect.flatMap(Clock.currentTimeMillis, (at) => store({ at, catalog, project, package: catalog && installed }))

  return {
    /** The same object for as long as its content is the same. */
    catalog: (): Catalog | undefined => known?.catalog,
    listedAt: (): number | undefined => (known?.catalog ? known.at : undefined),
    isStale: Effect.map(Clock.currentTimeMillis, (now) =>
      known?.catalog ? now - known.at > FRESH_MS[spec.launch.kind === "remote" ? "remote" : "local"] : false,
    ),

    /** Whether a first request, in any run, has waited for this server in vain. */
    isSlow: (): boolean => known !== undefined && known.catalog === undefined,
    markSlow: Effect.suspend(() => (known ? Effect.void : remember(undefined))),

    /** To run before a start, so that the list is filed under the code that gave it. */
    noteCode: Effect.map(cache.fingerprint(spec), (now) => (fingerprint = now)),

    /** The npm package that gave the list. */
    package: (): PackageStatus | undefined => known?.package,
    /** The package as it is now. Another version than the list's is saved with the next list. */
    notePackage: Effect.fnUntraced(function* (status: PackageStatus | undefined) {
      installed = status
      const isNews = known?.package?.version === status?.version && !isDeepStrictEqual(known?.package, status)
      if (known && isNews) yield* store({ ...known, package: status })
    }),

    /** Takes a list that was cached at or after `since`, and gives its time. */
    reload: Effect.fnUntraced(function* (since: number) {
      const stamp = yield* cache.stamp
      const found = stamp === seenStamp ? undefined : yield* Effect.flatMap(cache.fingerprint(spec), load)
      seenStamp = stamp
      if (!found?.catalog || found.at < since || found.at === known?.at) return undefined
      known = found
      return found.at
    }),

    list: Effect.fnUntraced(function* (link: Link): Effect.fn.Return<void, ServerError> {
      const listed = yield* link.listTools
      const { tools: own, withheld } = repairTools(listed)
      listings.set(link, own)
      const all = new Map([...listings.values(), own].flat().map((tool) => [tool.name, tool]))
      const tools = [...all.values()].sort(byName)
      const { instructions, hasResources, hasPrompts, handshake } = link
      const skipped = (spec.launch.kind === "docs" || spec.launch.kind === "plugin") && skippedIn(listed[0])
      const fresh = redactor.redactJson({
        tools,
        withheld,
        ...skipped,
        instructions,
        hasResources,
        hasPrompts,
        handshake,
      })
      yield* remember(isDeepStrictEqual(fresh, known?.catalog) ? known?.catalog : fresh)
    }),

    /** The link takes no more requests, so its list no longer counts. */
    forget: (link: Link): Effect.Effect<unknown> => Effect.sync(() => listings.delete(link)),
  }
})

export type KnownTools = Effect.Success<ReturnType<typeof knownTools>>
