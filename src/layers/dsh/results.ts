import type { PostToolDecision, ToolExecution, ToolExecutionResult } from "@deepseek-ai/dsh-tools"
import { DEFAULTS } from "../../domain/limits.ts"
import { isBounded } from "./definitions.ts"

const textBytes = ({ content }: ToolExecutionResult): number =>
  content.reduce((sum, block) => sum + (block.type === "text" ? Buffer.byteLength(block.text) : 0), 0)

/** Our part in what the model is shown of a finished call. A decision that another hook has made stands. */
export function amend(
  call: ToolExecution,
  result: ToolExecutionResult,
  decision: PostToolDecision,
  pointerTo: (name: string) => string | undefined,
): PostToolDecision {
  if (decision.kind !== "accept" || "content" in decision || "value" in decision) return decision
  if (result.isError) {
    const text = result.error.info?.code === "UNKNOWN_TOOL" ? pointerTo(call.name) : undefined
    return text ? { ...decision, content: [{ type: "text", text }] } : decision
  }
  // Only an entry's own maxResultBytes lets a result be this long. The host cuts none whose value a hook has set.
  const isLong = !call.parent && isBounded(call.arguments) && textBytes(result) > DEFAULTS.maxResultBytes
  const isText = result.content.every(({ type }) => type === "text")
  return isLong && isText
    ? { kind: "accept", value: result.value, additionalContexts: decision.additionalContexts }
    : decision
}
