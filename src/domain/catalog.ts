import * as Schema from "effect/Schema"
import { Localized } from "./localized.ts"

export const JsonObject = Schema.Record(Schema.String, Schema.Unknown)
export type JsonObject = typeof JsonObject.Type

export const ToolAnnotations = Schema.Struct({
  title: Schema.optionalKey(Schema.String),
  readOnlyHint: Schema.optionalKey(Schema.Boolean),
  destructiveHint: Schema.optionalKey(Schema.Boolean),
  idempotentHint: Schema.optionalKey(Schema.Boolean),
  openWorldHint: Schema.optionalKey(Schema.Boolean),
})
export type ToolAnnotations = typeof ToolAnnotations.Type

/** A server's tool after repair: safe to hand to the host and the model API. */
export const Tool = Schema.Struct({
  name: Schema.String,
  /** For people. Servers from before 2025-06 give it in `annotations`. */
  title: Schema.optionalKey(Schema.String),
  description: Schema.String,
  inputSchema: JsonObject,
  outputSchema: Schema.optionalKey(JsonObject),
  annotations: Schema.optionalKey(ToolAnnotations),
  execution: Schema.optionalKey(JsonObject),
})
export type Tool = typeof Tool.Type

export const WithheldTool = Schema.Struct({ name: Schema.String, reason: Localized })
export type WithheldTool = typeof WithheldTool.Type

/** A file that a document search leaves out. */
export const SkippedDocument = Schema.Struct({ name: Schema.String, reason: Localized })
export type SkippedDocument = typeof SkippedDocument.Type

/** How a server was reached last time, so that the next connect tries that first. */
export const Handshake = Schema.Struct({ era: Schema.Literals(["legacy", "modern"]), sse: Schema.Boolean })
export type Handshake = typeof Handshake.Type

export const Catalog = Schema.Struct({
  tools: Schema.Array(Tool),
  withheld: Schema.Array(WithheldTool),
  skipped: Schema.optionalKey(Schema.Array(SkippedDocument)),
  instructions: Schema.String,
  hasResources: Schema.Boolean,
  hasPrompts: Schema.Boolean,
  handshake: Handshake,
})
export type Catalog = typeof Catalog.Type

/** A resource, or a template when `uri` holds `{placeholders}`. */
export const Resource = Schema.Struct({
  uri: Schema.String,
  name: Schema.String,
  template: Schema.Boolean,
  description: Schema.optional(Schema.String),
  mimeType: Schema.optional(Schema.String),
})
export type Resource = typeof Resource.Type

export const ResourceContent = Schema.Struct({
  uri: Schema.String,
  mimeType: Schema.optional(Schema.String),
  text: Schema.optional(Schema.String),
  blob: Schema.optional(Schema.String),
})
export type ResourceContent = typeof ResourceContent.Type

export const Prompt = Schema.Struct({
  name: Schema.String,
  description: Schema.optional(Schema.String),
  arguments: Schema.optional(
    Schema.Array(
      Schema.Struct({
        name: Schema.String,
        description: Schema.optional(Schema.String),
        required: Schema.optional(Schema.Boolean),
      }),
    ),
  ),
})
export type Prompt = typeof Prompt.Type

/** `content` is one block, as in a tool's result. */
export const PromptMessage = Schema.Struct({ role: Schema.optional(Schema.String), content: Schema.Unknown })
export type PromptMessage = typeof PromptMessage.Type

export const isReadOnly = (tool: Tool): boolean => tool.annotations?.readOnlyHint === true
