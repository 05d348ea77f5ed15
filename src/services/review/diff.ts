import { structuredPatch } from "diff"
import * as Predicate from "effect/Predicate"
import type { Tool } from "../../domain/catalog.ts"
import type { DiffLine, ToolDiff } from "../../domain/review.ts"
import { sortKeys } from "../digest.ts"
import type { ToolChange } from "./compare.ts"

const FIELDS = ["title", "description", "annotations", "inputSchema", "outputSchema", "execution"] as const

/** A text that differs in more lines than this is shown whole, before and after: finding the least edit takes too long. */
const MAX_EDITS = 500

const KINDS: Readonly<Record<string, DiffLine["kind"]>> = { "+": "added", "-": "removed", " ": "same" }

function textOf(value: Tool[(typeof FIELDS)[number]]): string {
  if (value === undefined || value === "") return ""
  return `${Predicate.isString(value) ? value : JSON.stringify(value, sortKeys, 2)}\n`
}

const whole = (kind: DiffLine["kind"], text: string): ReadonlyArray<DiffLine> =>
  text
    .split("\n")
    .slice(0, -1)
    .map((line) => ({ kind, text: line }))

function linesBetween(before: string, after: string): ReadonlyArray<DiffLine> {
  const patch =
    before && after && structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: MAX_EDITS })
  if (!patch) return [...whole("removed", before), ...whole("added", after)]
  return patch.hunks.flatMap(({ oldStart, lines }): ReadonlyArray<DiffLine> => [
    ...(oldStart > 1 ? [{ kind: "gap", text: "" } as const] : []),
    ...lines.map((line) => ({ kind: KINDS[line.charAt(0)] ?? "same", text: line.slice(1) })),
  ])
}

/** A new tool is shown whole. Of one that has gone, the description says enough. */
export function diffOf({ name, kind, before, after, heldBack }: ToolChange): ToolDiff {
  const fields = (after ? FIELDS : FIELDS.slice(0, 1))
    .map((field) => ({ field, lines: linesBetween(textOf(before?.[field]), textOf(after?.[field])) }))
    .filter(({ lines }) => lines.length > 0)
  return { name, kind, ...(heldBack && { heldBack }), fields }
}
