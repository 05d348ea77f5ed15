import * as Arr from "effect/Array"
import * as Schema from "effect/Schema"
import { Marks, marksOf } from "../../domain/consent.ts"
import { LIMITS } from "../../domain/limits.ts"
import { Baseline, compare, isStricter, type Listing, stricterOf, type ToolChange } from "./compare.ts"

// What the user has accepted of one server, and how a listing or an acceptance changes that.

/** Stricter marks hold at once, and go on holding if the server takes them back. */
const Tightening = Schema.Struct({ project: Schema.String, name: Schema.String, marks: Marks, at: Schema.Finite })
type Tightening = typeof Tightening.Type

/** One entry may give each project other tools, so each project has a baseline. Most share one. */
const Shared = Schema.Struct({ ...Baseline.fields, usedBy: Schema.Array(Schema.String) })
type Shared = typeof Shared.Type

export const Accepted = Schema.Struct({
  /** In the order in which they were accepted. */
  baselines: Schema.NonEmptyArray(Shared),
  tightenings: Schema.Array(Tightening),
})
export type Accepted = typeof Accepted.Type

/** A project that loses its baseline is compared with the newest. */
const MAX_BASELINES = 16

export interface Judgement {
  /** By tool, the laxest marks that it can count as having. */
  readonly inForce: ReadonlyMap<string, Marks>
  /** What the user is to be shown. */
  readonly changes: ReadonlyArray<ToolChange>
}

export const firstAccepted = (listing: Listing): Accepted => ({
  baselines: [{ ...listing, optional: [], usedBy: [listing.project] }],
  tightenings: [],
})

const fits = (baseline: Baseline, listing: Listing): boolean => compare(baseline, listing).length === 0

/**
 * The baseline and the tightenings that hold for a listing. A project that is new to the server starts from what was
 * accepted last. Any project moves on to what was accepted after its own baseline, if it lists just that.
 */
function standingOf({ baselines, tightenings }: Accepted, listing: Listing) {
  const { project } = listing
  const own = baselines.find(({ usedBy }) => usedBy.includes(project))
  const later = own && baselines.slice(baselines.indexOf(own) + 1).findLast((baseline) => fits(baseline, listing))
  const baseline = later ?? own ?? baselines.at(-1) ?? baselines[0]
  const holds = (tightening: Tightening): boolean =>
    own
      ? tightening.project === project && (!later || tightening.at > later.at)
      : baseline.usedBy.includes(tightening.project)
  return { own, baseline, tightenings: tightenings.filter(holds) }
}

type Marked = Pick<Tightening, "name" | "marks">

function strictestOf(all: ReadonlyArray<Marked>): ReadonlyMap<string, Marks> {
  const strictest = new Map<string, Marks>()
  for (const { name, marks } of all) strictest.set(name, stricterOf(marks, strictest.get(name)))
  return strictest
}

/** Marks that were seen, in any project, since this listing was made. */
function seenSince({ baselines, tightenings }: Accepted, listing: Listing): ReadonlyArray<Marked> {
  const isNewer = ({ at }: { readonly at: number }): boolean => at > listing.at
  const tools = baselines.filter(isNewer).flatMap((baseline) => baseline.tools)
  return [...tightenings.filter(isNewer), ...tools.map((tool) => ({ name: tool.name, marks: marksOf(tool) }))]
}

/**
 * A listing may be older than the record, as in a host that has not asked again. What it lacks is then no change of
 * the server, but the stricter marks of a newer listing hold for it too.
 */
export function judge(accepted: Accepted, listing: Listing): Judgement {
  const { baseline, tightenings } = standingOf(accepted, listing)
  const changes = compare(baseline, listing, strictestOf(tightenings.filter(({ at }) => at <= listing.at)))
  const held = changes.flatMap(({ name, heldBack }) => (heldBack ? { name, marks: heldBack.inForce } : []))
  return {
    inForce: strictestOf([...held, ...seenSince(accepted, listing)]),
    changes: listing.at < baseline.at ? [] : changes,
  }
}

/** Whether this listing would be no change in any project. */
export function isSettled({ baselines, tightenings }: Accepted, listing: Listing): boolean {
  return compare(baselines.at(-1) ?? baselines[0], listing, strictestOf(tightenings)).length === 0
}

/** Puts a project on a baseline, which becomes the newest if it is not on record yet. */
function moved(accepted: Accepted, project: string, to: Shared, tightenings: ReadonlyArray<Tightening>): Accepted {
  const all = accepted.baselines.includes(to) ? accepted.baselines : [...accepted.baselines, to]
  const [first = to, ...rest] = all
    .map((baseline) => {
      const others = baseline.usedBy.filter((user) => user !== project)
      return { ...baseline, usedBy: baseline === to ? [...others, project] : others }
    })
    .filter(({ usedBy }) => usedBy.length > 0)
    .slice(-MAX_BASELINES)
  const own = tightenings.map((tightening) => ({ ...tightening, project }))
  const others = accepted.tightenings.filter((tightening) => tightening.project !== project)
  return { baselines: [first, ...rest], tightenings: [...others, ...own].slice(-LIMITS.toolsPerServer) }
}

/** After the clock was set back, what is on record would seem newer than a fresh listing, and hide its changes. */
function noLaterThan(time: number, accepted: Accepted): Accepted {
  const { baselines, tightenings } = accepted
  if ([...baselines, ...tightenings].every(({ at }) => at <= time)) return accepted
  const clamp = <A extends { readonly at: number }>(timed: A): A => ({ ...timed, at: Math.min(timed.at, time) })
  return { baselines: Arr.map(baselines, clamp), tightenings: tightenings.map(clamp) }
}

/** What a fresh listing adds to the record: its project, and marks that became stricter. The same object if nothing. */
export function afterListing(stored: Accepted, listing: Listing): Accepted {
  const { project, at } = listing
  const accepted = noLaterThan(at, stored)
  const { own, baseline, tightenings } = standingOf(accepted, listing)
  const known = strictestOf(tightenings)
  const before = new Map(baseline.tools.map((tool) => [tool.name, marksOf(tool)]))
  const fresh = listing.tools
    .map((tool) => ({ project, name: tool.name, marks: marksOf(tool), at }))
    .filter(({ name, marks }) => isStricter(marks, stricterOf(before.get(name) ?? "none", known.get(name))))
  if (own === baseline && fresh.length === 0) return accepted
  return moved(accepted, project, baseline, [...tightenings, ...fresh])
}

/** Tools that have gone are remembered, so that one which comes back is compared with what it was. */
export function afterAccepting(accepted: Accepted, listing: Listing): Accepted {
  const { baseline, tightenings } = standingOf(accepted, listing)
  const listed = new Set(listing.tools.map(({ name }) => name))
  const gone = baseline.tools.filter(({ name }) => !listed.has(name)).slice(0, LIMITS.toolsPerServer)
  const next = { ...listing, tools: [...listing.tools, ...gone], optional: gone.map(({ name }) => name), usedBy: [] }
  const newer = tightenings.filter(({ at }) => at > listing.at)
  return moved(accepted, listing.project, next, newer)
}
