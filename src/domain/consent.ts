import * as Schema from "effect/Schema"
import { isReadOnly, type Tool } from "./catalog.ts"

// Whether a model's call runs, or asks the user first.

/** The host's permission modes, strictest first. */
export const MODES = ["read-only", "workspace-write", "danger-full-access"] as const
export type Mode = (typeof MODES)[number]

/** What a server says that a tool does. */
export const Marks = Schema.Literals(["read-only", "none", "additive", "destructive"])
export type Marks = typeof Marks.Type

/** Once a server gives any hint, the others have the MCP specification's defaults: not read-only, and destructive. */
export function marksOf(tool: Tool): Marks {
  const { readOnlyHint, destructiveHint, idempotentHint, openWorldHint } = tool.annotations ?? {}
  if (isReadOnly(tool)) return "read-only"
  if ((readOnlyHint ?? destructiveHint ?? idempotentHint ?? openWorldHint) === undefined) return "none"
  return destructiveHint === false ? "additive" : "destructive"
}

/** The list of the entry's `tools` that decides for a tool. `ask` wins over `approve`. */
export const ApprovalRule = Schema.Literals(["ask", "approve"])
export type ApprovalRule = typeof ApprovalRule.Type

/**
 * Who or what allowed a call: `nothing` was needed, for a read-only tool; the host's `mode`; a `rule` in
 * `tools.approve`; a `grant` for the conversation; or the `user`, who was asked.
 */
export const AllowedBy = Schema.Literals(["nothing", "mode", "rule", "grant", "user"])
export type AllowedBy = typeof AllowedBy.Type

/** How long a yes can hold beyond its call: for this server in this conversation, or always for this tool. */
export const Lasting = Schema.Literals(["conversation", "always"])
export type Lasting = typeof Lasting.Type

export type WhyAsk = "confirmEndpoint" | "askRule" | "unknownMode" | "readOnlyMode" | "destructive"

export interface Circumstances {
  /** Undefined if the host does not tell. */
  readonly mode: Mode | undefined
  readonly marks: Marks
  readonly rule: ApprovalRule | undefined
  readonly isOnConfirmEndpoint: boolean
  /** The conversation's grant for this server. */
  readonly grant: { readonly coversReadOnlyMode: boolean } | undefined
}

export type Decision =
  | { readonly allowedBy: Exclude<AllowedBy, "user"> }
  | { readonly why: WhyAsk; readonly offers: ReadonlyArray<Lasting> }

/** A mode that is not known counts as the strictest. Only answers that would spare the next prompt are offered. */
export function decide({ mode, marks, rule, isOnConfirmEndpoint, grant }: Circumstances): Decision {
  if (isOnConfirmEndpoint && marks !== "read-only") return { why: "confirmEndpoint", offers: [] }
  if (rule === "ask") return { why: "askRule", offers: [] }
  if (marks === "read-only") return { allowedBy: "nothing" }
  if (mode === undefined || mode === "read-only") {
    if (grant?.coversReadOnlyMode) return { allowedBy: "grant" }
    return { why: mode ? "readOnlyMode" : "unknownMode", offers: ["conversation"] }
  }
  if (mode === "danger-full-access" || marks !== "destructive") return { allowedBy: "mode" }
  if (rule === "approve") return { allowedBy: "rule" }
  return grant ? { allowedBy: "grant" } : { why: "destructive", offers: ["conversation", "always"] }
}
