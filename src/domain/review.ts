import * as Schema from "effect/Schema"
import { Marks } from "./consent.ts"
import { type Localized, say } from "./localized.ts"
import { Reason } from "./reason.ts"

// How a server's tools differ from those that the user has accepted.

export const ChangeKind = Schema.Literals(["changed", "added", "removed"])
export type ChangeKind = typeof ChangeKind.Type

export const KIND_NAMES: Readonly<Record<ChangeKind, Localized>> = {
  changed: say("changed", "已更改"),
  added: say("new", "新增"),
  removed: say("removed", "已移除"),
}

export const MARKS_NAMES: Readonly<Record<Marks, Localized>> = {
  "read-only": say("read-only", "只读"),
  none: say("unmarked", "无标记"),
  additive: say("not destructive", "非破坏性"),
  destructive: say("destructive", "破坏性"),
}

/** Numbers of tools, for a server's one notice. */
export const ToolChanges = Schema.Struct({
  changed: Schema.Int,
  added: Schema.Int,
  removed: Schema.Int,
  /** Those whose laxer marks do not count yet. */
  heldBack: Schema.Int,
  /** Why what the user has accepted cannot be read. Every tool then counts as new, and as destructive. */
  fault: Schema.optional(Reason),
})
export type ToolChanges = typeof ToolChanges.Type

export const HeldMarks = Schema.Struct({ claimed: Marks, inForce: Marks })
export type HeldMarks = typeof HeldMarks.Type

/** A `gap` stands for lines that are the same and are left out. */
export const DiffLine = Schema.Struct({
  kind: Schema.Literals(["same", "added", "removed", "gap"]),
  text: Schema.String,
})
export type DiffLine = typeof DiffLine.Type

export const DIFF_SIGNS: Readonly<Record<DiffLine["kind"], string>> = { same: " ", added: "+", removed: "-", gap: "…" }

export const ToolDiff = Schema.Struct({
  name: Schema.String,
  kind: ChangeKind,
  heldBack: Schema.optional(HeldMarks),
  fields: Schema.Array(Schema.Struct({ field: Schema.String, lines: Schema.Array(DiffLine) })),
})
export type ToolDiff = typeof ToolDiff.Type

export const Review = Schema.Struct({
  server: Schema.String,
  endpoint: Schema.optional(Schema.String),
  /** Pass it back to accept exactly these changes. */
  revision: Schema.String,
  summary: Schema.optional(ToolChanges),
  /** Those with laxer marks first. */
  changes: Schema.Array(ToolDiff),
})
export type Review = typeof Review.Type
