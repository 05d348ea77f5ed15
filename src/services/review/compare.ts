import { isDeepStrictEqual } from "node:util"
import * as Schema from "effect/Schema"
import { Tool } from "../../domain/catalog.ts"
import { type Marks, marksOf } from "../../domain/consent.ts"
import { Strings } from "../../domain/entry.ts"
import { repairTools } from "../../domain/repair.ts"
import type { ChangeKind, HeldMarks } from "../../domain/review.ts"

/** A server's tools at one time. */
export const Listing = Schema.Struct({
  tools: Schema.Array(Tool),
  at: Schema.Finite,
  /** The root of the project that it ran for; empty if all share it. */
  project: Schema.String,
})
export type Listing = typeof Listing.Type

/** A listing that the user has accepted. */
export const Baseline = Schema.Struct({
  ...Listing.fields,
  /** Tools whose removal was accepted. They may come and go, as with a server that loads tools on demand. */
  optional: Strings,
})
export type Baseline = typeof Baseline.Type

export interface ToolChange {
  readonly name: string
  readonly kind: ChangeKind
  readonly before?: Tool | undefined
  readonly after?: Tool | undefined
  readonly heldBack?: HeldMarks | undefined
}

/** By how much they make a call ask. */
const STRICTNESS: Readonly<Record<Marks, number>> = { "read-only": 0, none: 1, additive: 1, destructive: 2 }

export const isStricter = (a: Marks, b: Marks): boolean => STRICTNESS[a] > STRICTNESS[b]

export const stricterOf = (a: Marks, b: Marks | undefined): Marks => (b && isStricter(b, a) ? b : a)

const HINTS: Readonly<Record<Marks, Tool["annotations"]>> = {
  "read-only": { readOnlyHint: true },
  none: {},
  additive: { destructiveHint: false },
  destructive: { destructiveHint: true },
}

/** The tool with these marks in place of its own, if they are stricter. */
export function atLeast(tool: Tool, marks: Marks | undefined): Tool {
  if (!marks || !isStricter(marks, marksOf(tool))) return tool
  const { title } = tool.annotations ?? {}
  return { ...tool, annotations: { ...(title !== undefined && { title }), ...HINTS[marks] } }
}

/** What the tool would be if it were listed now: as this release repairs it, and naming this project's folder. */
function updated(tool: Tool, from: string, to: string): Tool {
  const moved = (_key: string, value: unknown): unknown =>
    from && to && typeof value === "string" ? value.replaceAll(from, () => to) : value
  return repairTools([JSON.parse(JSON.stringify(tool), moved)]).tools[0] ?? tool
}

/**
 * How a listing differs from a baseline. `strictest` has, by tool, the strictest marks that the server has given since.
 *
 * A new tool is not taken to be read-only. It may be a tool that has gone, under another name, so it also counts as no
 * laxer than any of those.
 */
export function compare(
  baseline: Baseline,
  listing: Listing,
  strictest: ReadonlyMap<string, Marks> = new Map(),
): ReadonlyArray<ToolChange> {
  const accepted = new Map(baseline.tools.map((tool) => [tool.name, tool]))
  const listed = new Set(listing.tools.map(({ name }) => name))
  const optional = new Set(baseline.optional)
  const removed = baseline.tools.filter(({ name }) => !listed.has(name) && !optional.has(name))
  const gone = [...removed.map(marksOf), ...[...strictest].flatMap(([name, marks]) => (listed.has(name) ? [] : marks))]
  const forNewTools = gone.reduce(stricterOf, "none")

  const others = listing.tools.flatMap((after): ReadonlyArray<ToolChange> => {
    const { name } = after
    const stored = accepted.get(name)
    const isSame = isDeepStrictEqual(stored, after)
    const before = !stored || isSame ? stored : updated(stored, baseline.project, listing.project)
    const claimed = marksOf(after)
    const inForce = stricterOf(before ? marksOf(before) : forNewTools, strictest.get(name))
    const heldBack = isStricter(inForce, claimed) ? { claimed, inForce } : undefined
    if (!heldBack && (isSame || isDeepStrictEqual(before, after))) return []
    const shown = before && atLeast(before, heldBack?.inForce)
    return [{ name, kind: before ? "changed" : "added", before: shown, after, heldBack }]
  })
  return [...others, ...removed.map((before): ToolChange => ({ name: before.name, kind: "removed", before }))]
}
