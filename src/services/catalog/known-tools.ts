import { isDeepStrictEqual } from "node:util"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Catalog, SkippedDocument, type Tool } from "../../domain/catalog.ts"
import type { ServerError } from "../../domain/errors.ts"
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

  const remember = Effect.fnUntraced(function* (catalog: Catalog | undefined) {
    known = { at: yield* Clock.currentTimeMillis, catalog, project }
    const common = yield* cache.load(fingerprint)
    const isOthers = common?.catalog !== undefined && (common.project ?? project) !== project
    if (isOthers && !isDeepStrictEqual(common.catalog, catalog)) return yield* cache.save(ownKey(fingerprint), known)
    yield* cache.save(fingerprint, isOthers ? { ...known, project: common.project } : known)
    yield* cache.remove(ownKey(fingerprint))
  })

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
