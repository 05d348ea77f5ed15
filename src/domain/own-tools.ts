import * as Schema from "effect/Schema"
import { JsonObject } from "./catalog.ts"

/** What the model is told of one of our own tools. */
export interface ToolDeclaration<A> {
  readonly name: string
  readonly description: string
  readonly input: Schema.Codec<A, unknown>
}

export const described = <S extends Schema.Top>(schema: S, description: string): S["Rebuild"] =>
  schema.annotate({ description })

/** As it stands in a request. */
export const definitionOf = ({ name, description, input }: ToolDeclaration<unknown>) => ({
  name,
  description,
  parameters: Schema.toJsonSchemaDocument(input).schema,
})

export const SEARCH_TOOL = {
  name: "mcp_search",
  description:
    "Find MCP tools that are not in your list. Returns the best matches with their input schemas, and the servers that are unavailable.",
  input: Schema.Struct({
    query: described(Schema.String, "What the tool should do, in a few words of any language."),
    server: Schema.optionalKey(
      described(Schema.String, "Only this server. With an empty query, names all of its tools."),
    ),
    limit: Schema.optionalKey(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))),
  }),
}

export const CALL_TOOL = {
  name: "mcp_call",
  description: "Call an MCP tool that mcp_search found, with arguments that fit its input schema.",
  input: Schema.Struct({ server: Schema.String, tool: Schema.String, arguments: Schema.optionalKey(JsonObject) }),
}
