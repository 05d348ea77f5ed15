import { isDeepStrictEqual } from "node:util"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Semaphore from "effect/Semaphore"
import { type Catalog, SkippedDocument, type Tool } from "../../domain/catalog.ts"
import { marksOf } from "../../domain/consent.ts"
import type { ServerError } from "../../domain/errors.ts"
import type { PackageStatus } from "../../domain/packages.ts"
import { repairTools } from "../../domain/repair.ts"
import type { ToolChanges } from "../../domain/review.ts"
import { SKIPPED_META } from "../../domain/skipped-meta.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { digest } from "../digest.ts"
import type { Link } from "../ports/connector.ts"
import { atLeast, type Listing } from "../review/compare.ts"
import { makeReviewer, UNCHANGED, type Verdict } from "../review/reviewer.ts"
import { Redactor } from "../secrets/redactor.ts"
import { type Cached, CatalogCache } from "./catalog-cache.ts"
import { type Reviewed, reviewed } from "./reviewed-catalog.ts"

const MINUTE_MS = 60_000
const FRESH_MS = { remote: 10 * MINUTE_MS, local: 24 * 60 * MINUTE_MS }

const isReport = Schema.is(Schema.Struct({ _meta: Schema.Struct({ [SKIPPED_META]: Schema.Array(SkippedDocument) }) }))
const skippedIn = (tool: unknown) => isReport(tool) && { skipped: tool._meta[SKIPPED_META] }

/** The last list wins, but with the strictest marks: a call may go to any of the instances. */
function unionOf(lists: ReadonlyArray<ReadonlyArray<Tool>>): ReadonlyArray<Tool> {
  const all = new Map<string, Tool>()
  for (const tool of lists.flat()) {
    const other = all.get(tool.name)
    all.set(tool.name, atLeast(tool, other && marksOf(other)))
  }
  return [...all.values()].sort((a, b) => (a.name < b.name ? -1 : 1))
}

/**
 * What is known of one server's tools: from the cache at first, then from each listing. All projects start from the
 * list that the first of them got. One whose own list differs keeps that to itself.
 */
export const knownTools = Effect.fnUntraced(function* (spec: UpstreamSpec) {
  const cache = yield* CatalogCache
  const redactor = yield* Redactor
  const reviewer = yield* makeReviewer(spec)
  const oneAtATime = Semaphore.withPermit(Semaphore.makeUnsafe(1))
  const { project } = spec
  const ownKey = (fingerprint: string): string => digest([fingerprint, project])
  const load = Effect.fnUntraced(function* (fingerprint: string) {
    return (yield* cache.load(ownKey(fingerprint))) ?? (yield* cache.load(fingerprint))
  })
  /** A server may give one instance more tools than another, and a conversation must not lose those of its own. */
  const listings = new Map<Link, ReadonlyArray<Tool>>()
  let fingerprint = yield* cache.fingerprint(spec)
  /** As the server listed it. */
  let known: Cached | undefined
  let inForce: Reviewed | undefined
  let reviewStamp: string | undefined
  let seenStamp: string | undefined
  let installed: PackageStatus | undefined

  const listingOf = (record: Cached | undefined): Listing | undefined =>
    record?.catalog && { tools: record.catalog.tools, at: record.at, project: project ?? "" }

  /** The only way in for a list, so that none is ever used with marks that do not count. */
  const adopt = Effect.fnUntraced(function* (record: Cached | undefined) {
    const listing = listingOf(record)
    const stamp = listing && (yield* reviewer.stamp)
    const verdict = listing && (yield* reviewer.verdictOn(listing, record?.receipt))
    inForce = record?.catalog && verdict && reviewed(record.catalog, verdict, inForce)
    known = record && { ...record, receipt: verdict?.receipt }
    reviewStamp = stamp
  })
  yield* adopt(yield* load(fingerprint))

  const judgeAgain = oneAtATime(Effect.suspend(() => adopt(known)))

  const store = Effect.fnUntraced(function* (next: Cached) {
    yield* adopt(next)
    const record = known ?? next
    const common = yield* cache.load(fingerprint)
    const isOthers = common?.catalog !== undefined && (common.project ?? project) !== project
    const isSame =
      common?.package?.version === record.package?.version && isDeepStrictEqual(common?.catalog, record.catalog)
    if (isOthers && !isSame) return yield* cache.save(ownKey(fingerprint), record)
    yield* cache.save(fingerprint, isOthers ? { ...record, project: common.project } : record)
    yield* cache.remove(ownKey(fingerprint))
  })

  const remember = Effect.fnUntraced(function* (fresh: Catalog) {
    const catalog = known?.catalog && isDeepStrictEqual(fresh, known.catalog) ? known.catalog : fresh
    const at = yield* Clock.currentTimeMillis
    yield* reviewer.note({ tools: catalog.tools, at, project: project ?? "" }, listingOf(known))
    yield* store({ at, catalog, project, package: installed })
  }, oneAtATime)

  return {
    /** With the marks that are in force. The same object for as long as its content is the same. */
    catalog: (): Catalog | undefined => inForce?.catalog,
    listedAt: (): number | undefined => (known?.catalog ? known.at : undefined),
    isStale: Effect.map(Clock.currentTimeMillis, (now) =>
      known?.catalog ? now - known.at > FRESH_MS[spec.launch.kind === "remote" ? "remote" : "local"] : false,
    ),

    /** How the tools differ from those that the user has accepted, if they do. The same object while that stays so. */
    changes: (): ToolChanges | undefined => inForce?.summary,
    verdict: (): Verdict => inForce?.verdict ?? UNCHANGED,
    /** Takes up what any process has accepted or noticed. It costs one look at a file's stamp. */
    followReview: Effect.suspend(() =>
      inForce
        ? Effect.flatMap(reviewer.stamp, (stamp) => (stamp === reviewStamp ? Effect.void : judgeAgain))
        : Effect.void,
    ),
    accept: Effect.fnUntraced(function* <E>(isAsShown: (verdict: Verdict) => Effect.Effect<void, E>) {
      const listing = listingOf(known)
      yield* listing ? reviewer.accept(listing, isAsShown) : isAsShown(UNCHANGED)
      yield* adopt(known)
    }, oneAtATime),

    /** Whether a first request, in any run, has waited for this server in vain. */
    isSlow: (): boolean => known !== undefined && known.catalog === undefined,
    markSlow: oneAtATime(
      Effect.flatMap(Clock.currentTimeMillis, (at) => (known ? Effect.void : store({ at, project }))),
    ),

    /** To run before a start, so that the list is filed under the code that gave it. */
    noteCode: Effect.map(cache.fingerprint(spec), (now) => (fingerprint = now)),

    /** The npm package that gave the list. */
    package: (): PackageStatus | undefined => known?.package,
    /** The package as it is now. Another version than the list's is saved with the next list. */
    notePackage: Effect.fnUntraced(function* (status: PackageStatus | undefined) {
      installed = status
      const isNews = known?.package?.version === status?.version && !isDeepStrictEqual(known?.package, status)
      if (known && isNews) yield* store({ ...known, package: status })
    }, oneAtATime),

    /** Takes a list that was cached at or after `since`, and gives its time. */
    reload: Effect.fnUntraced(function* (since: number) {
      const stamp = yield* cache.stamp
      const found = stamp === seenStamp ? undefined : yield* Effect.flatMap(cache.fingerprint(spec), load)
      seenStamp = stamp
      if (!found?.catalog || found.at < since || found.at === known?.at) return undefined
      yield* adopt(found)
      return found.at
    }, oneAtATime),

    list: Effect.fnUntraced(function* (link: Link): Effect.fn.Return<void, ServerError> {
      const listed = yield* link.listTools
      const { tools: own, withheld } = repairTools(listed)
      listings.set(link, own)
      const tools = unionOf([...listings.values(), own])
      const { instructions, hasResources, hasPrompts, handshake } = link
      const skipped = (spec.launch.kind === "docs" || spec.launch.kind === "plugin") && skippedIn(listed[0])
      yield* remember(
        redactor.redactJson({ tools, withheld, ...skipped, instructions, hasResources, hasPrompts, handshake }),
      )
    }),

    /** The link takes no more requests, so its list no longer counts. */
    forget: (link: Link): Effect.Effect<unknown> => Effect.sync(() => listings.delete(link)),
  }
})

export type KnownTools = Effect.Success<ReturnType<typeof knownTools>>
