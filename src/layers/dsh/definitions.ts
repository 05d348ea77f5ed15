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

/** Runs a call for its agent. It gives the host's value, or rejects with the text that the model is to read. */
export type Execute = (
  call: ToolRunContext,
  work: (context: ToolContext) => Effect.Effect<HostResult, ActionError>,
) => Promise<unknown>

// The host hands a renderer only a call's arguments, so what is known of a call is kept by that object.
const officials = new WeakMap<object, ToolDefinition>()
const bounded = new WeakSet<object>()
const dispatched = new WeakMap<object, Array<ContentBlock>>()

const keptIn = <A>(map: WeakMap<object, A>, args: unknown): A | undefined =>
  Predicate.isObject(args) ? map.get(args) : undefined

/** The official definition that serves this call is to render its result. */
export function keepOfficial({ arguments: args }: ToolRunContext, definition: ToolDefinition): void {
  if (Predicate.isObject(args)) officials.set(args, definition)
}

/** This call of `mcp_call` is to show what the host made of the call that it dispatched. */
export function keepDispatched({ arguments: args }: ToolRunContext, content: Array<ContentBlock>): void {
  if (Predicate.isObject(args)) dispatched.set(args, content)
}

/** Whether this call's result has been cut to its server's `maxResultBytes` already. */
export const isBounded = (args: unknown): boolean =>
  Predicate.isObject(args) && (bounded.has(args) || dispatched.has(args))

/** The text of an MCP result that the official client has not converted. */
export function plainTextOf(result: unknown): string {
  const { content }: Record<string, unknown> = Predicate.isObject(result) ? result : {}
  const texts = (Array.isArray(content) ? content : [])
    .filter(Predicate.isObject)
    .map(({ type, text }) => (Predicate.isString(text) ? text : `[${String(type)} content cannot be shown]`))
  return texts.length > 0 ? texts.join("\n") : "(The tool returned no content.)"
}

const asText = (text: string): Array<ContentBlock> => [{ type: "text", text }]

/** The shape that the official client gives a result, which Code Mode shows to the model. */
const resultSchema = (structured: JsonObject | undefined): JsonSchemaNode => ({
  type: "object",
  properties: { content: { type: "array", items: {} }, structuredContent: { ...structured } },
  required: ["content"],
  additionalProperties: false,
})

/** Whether the host would take a value as fitting a schema. */
export type Fits = (schema: JsonSchemaNode, value: unknown) => Promise<boolean>

/** The host takes only some output schemas. Without `fits`, the tool's own is left out. */
export function definitionOf({ server, tool, publicName }: ServerTool, execute: Execute, fits?: Fits): ToolDefinition {
  const schema = resultSchema(fits && tool.outputSchema)
  return {
    name: publicName,
    description: tool.description,
    parameters: tool.inputSchema,
    output: {
      schema,
      render: (args, value) => keptIn(officials, args)?.output.render(args, value) ?? asText(plainTextOf(value)),
    },
    // One of these carries images, and a host calls only those that it knows.
    projectContent: (call, result) => keptIn(officials, call.arguments)?.projectContent?.(call, result),
    finalizeContent: (call, result) => keptIn(officials, call.arguments)?.finalizeContent?.(call, result),
    isConcurrencySafe: () => isReadOnly(tool),
    async execute(args, call) {
      if (Predicate.isObject(args)) bounded.add(args)
      const value = await execute(call, (context) =>
        Predicate.isObject(args)
          ? context.session.call(server, tool.name, args, context)
          : Effect.fail(invalid(callReason("notAnObject"))),
      )
      // The host would make an error of a misfit, although the call has run. Its text holds the same data. The
      // official client knows this value by its content, so it is changed in place.
      if (fits && tool.outputSchema && Predicate.isObject(value) && !(await fits(schema, value))) {
        Reflect.deleteProperty(value, "structuredContent")
      }
      return value
    },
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
    output: { schema: {}, render: (args, value) => keptIn(dispatched, args) ?? asText(JSON.stringify(value)) },
    isConcurrencySafe: (args) => tool.isReadOnly(args, running()),
    execute: async (args, call) => {
      const value = await execute(call, (context) => tool.run(args, context))
      // The host takes no `undefined` inside a value.
      return keptIn(dispatched, args) ? value : JSON.parse(JSON.stringify(value))
    },
  }
}
