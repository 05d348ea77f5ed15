import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Result from "effect/Result"
import type { JsonObject } from "../../domain/catalog.ts"

/** The host's own record of a tool call, which is handed on untouched. */
export interface HostCall {
  readonly signal: AbortSignal
}

/** The host's value for a result, or the text of a result that is an error. */
export type HostResult = Result.Result<unknown, string>

/** The official `dsh-mcp-client`, which turns MCP results into the host's values and images. */
export class McpMount extends Context.Service<
  McpMount,
  {
    /** Loads what a first result will need. */
    readonly prepare: Effect.Effect<void>
    /** `result` holds only text and images. The call has run, so this never fails. */
    convert(tool: string, call: HostCall, result: JsonObject): Effect.Effect<HostResult>
  }
>()("switchboard/McpMount") {}
