import type { ContentBlock } from "@deepseek-ai/dsh-llm"
import type { JsonSchemaNode, ToolDefinition, ToolRunContext } from "@deepseek-ai/dsh-tools"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { isReadOnly, type JsonObject } from "../../domain/catalog.ts"
import { type ActionError, invalid } from "../../domain/errors.ts"
import { callReason } from "../../domain/reasons/call.ts"
import type { ServerTool } from "../../services/catalog/server-tools.ts"
import type { HostResult } from "../../services/ports/mount.ts"
import type { Session } from "../../services/session/session.ts"
import type { OwnTool, ToolContext } from "../../tools/tool.ts"
import { dispatchedBy } from "./dispatch.ts"
import { servedBy } from "./mount.ts"

/** Runs a call for its agent. It gives the host's value, or rejects with the text that the model is to read. */
export type Execute = (
  call: ToolRunContext,
  work: (context: ToolContext) => Effect.Effect<HostResult, ActionError>,
) => Promise<unknown>

const asJson = (value: unknown): Array<ContentBlock> => [{ type: "text", text: JSON.stringify(value) }]

/** The shape that the official client gives a result, which Code Mode shows to the model. */
const resultSchema = (structured: JsonObject | undefined): JsonSchemaNode => ({
  type: "object",
  properties: { content: { type: "array", items: {} }, structuredContent: { ...structured } },
  required: structured ? ["content", "structuredContent"] : ["content"],
  additionalProperties: false,
})

/** The host takes only some output schemas. Without `typed`, the tool's own is left out. */
export function definitionOf(
  { server, tool, publicName }: ServerTool,
  execute: Execute,
  typed: boolean,
): ToolDefinition {
  return {
    name: publicName,
    description: tool.description,
    parameters: tool.inputSchema,
    output: {
      schema: resultSchema(typed ? tool.outputSchema : undefined),
      render: (args, value) => servedBy(args)?.output.render(args, value) ?? asJson(value),
    },
    finalizeContent: (call, result) => servedBy(call.arguments)?.finalizeContent?.(call, result),
    isConcurrencySafe: () => isReadOnly(tool),
    execute: (args, call) =>
      execute(call, (context) =>
        Predicate.isObject(args)
          ? context.session.call(server, tool.name, args, context)
          : Effect.fail(invalid(callReason("notAnObject"))),
      ),
  }
}

export function ownDefinitionOf(
  tool: OwnTool,
  execute: Execute,
  running: () => ReadonlyArray<Session>,
): ToolDefinition {
  const { name, description, parameters } = tool
  return {
    name,
    description,
    parameters,
    output: { schema: {}, render: (args, value) => dispatchedBy(args)?.content ?? asJson(value) },
    isConcurrencySafe: (args) => tool.isReadOnly(args, running()),
    execute: async (args, call) => {
      const value = await execute(call, (context) => tool.run(args, context))
      // The host takes no `undefined` inside a value.
      return dispatchedBy(args) ? value : JSON.parse(JSON.stringify(value))
    },
  }
}
