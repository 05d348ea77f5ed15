import { type Client, METHOD_NOT_FOUND, type RequestOptions, type StandardSchemaV1 } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { type Handshake, type JsonObject, Prompt, Resource, ResourceContent } from "../../domain/catalog.ts"
import { ProtocolFault, type ServerError } from "../../domain/errors.ts"
import { DEFAULTS, LIMITS } from "../../domain/limits.ts"
import type { CallRequest, ConnectRequest, Link, RequestError } from "../../services/ports/connector.ts"
import type { Channel } from "./channel.ts"
import { classifyConnected } from "./classify.ts"
import { asServerError, listingTooLong } from "./failures.ts"
import { UNCHECKED_TOOLS } from "./tracked-transport.ts"
import type { OperationOptions, RequestTracker } from "./request-tracker.ts"

/** A server that declares no tools may have some all the same, or may ignore `tools/list`. */
const UNDECLARED_TOOLS_MS = 5000
const IGNORED_PING_MS = 15_000

const anyObject: StandardSchemaV1<unknown, JsonObject> = {
  "~standard": {
    version: 1,
    vendor: "switchboard",
    validate: (value) => (Predicate.isObject(value) ? { value } : { issues: [{ message: "not an object" }] }),
  },
}

export const reasonOf = (error: RequestError): ServerError =>
  asServerError(error._tag === "Unanswered" ? error.reason : error)

const isUnknownMethod = (error: RequestError): boolean => error._tag === "Rejected" && error.code === METHOD_NOT_FOUND
const isUnsupported = (error: RequestError): boolean => error._tag === "Rejected" || error.reason._tag === "TimedOut"

/** The items that fit the schema, so that a bad one costs only itself. Many servers write null for absent. */
function validItems<A>(schema: Schema.Codec<A, unknown>, items: unknown): ReadonlyArray<A> {
  const decode = Schema.decodeUnknownOption(schema)
  const cleaned: unknown = JSON.parse(JSON.stringify(items ?? [], (_key, value: unknown) => value ?? undefined))
  return Array.isArray(cleaned) ? cleaned.flatMap((item) => Option.toArray(decode(item))) : []
}

const PromptContent = Schema.Struct({
  type: Schema.String,
  text: Schema.optional(Schema.String),
  uri: Schema.optional(Schema.String),
  resource: Schema.optional(ResourceContent),
})
const PromptMessage = Schema.Struct({ content: Schema.Union([PromptContent, Schema.String]) })

function textOf({ content }: typeof PromptMessage.Type): string {
  if (Predicate.isString(content)) return content
  const { type, text, uri, resource } = content
  return text ?? resource?.text ?? `[${uri ?? resource?.uri ?? type}]`
}

const ReadContent = Schema.Struct({ ...ResourceContent.fields, uri: Schema.optional(Schema.String) })

const declaresHeader = (tool: unknown): tool is JsonObject => JSON.stringify(tool).includes('"x-mcp-header":')

export interface Connection {
  readonly tracker: RequestTracker
  readonly channel: Channel
  readonly client: Client
  readonly handshake: Handshake
}

export function makeLink(request: ConnectRequest, { tracker, channel, client, handshake }: Connection): Link {
  const capabilities = client.getServerCapabilities() ?? {}
  const modern = handshake.era === "modern"
  const defaults: OperationOptions = { during: "call", limitMs: DEFAULTS.toolCallTimeoutMs }

  const send = (
    settings: OperationOptions,
    method: string,
    params: JsonObject,
  ): Effect.Effect<JsonObject, RequestError> =>
    tracker.run(settings, (options) => client.request({ method, params }, anyObject, options), classifyConnected)

  async function pages(method: string, field: string, options: RequestOptions): Promise<Array<unknown>> {
    let items: Array<unknown> = []
    let bytes = 0
    let cursor: unknown
    for (let page = 0; page < LIMITS.pagesPerListing; page++) {
      const result = await client.request({ method, params: cursor ? { cursor } : {} }, anyObject, options)
      const found = result[field] ?? []
      if (!Array.isArray(found)) throw new ProtocolFault({ detail: `the result of ${method} holds no list` })
      items = items.concat(found)
      if (items.length > LIMITS.toolsPerServer) break
      cursor = result["nextCursor"]
      if (!cursor) return items
      bytes += JSON.stringify(found).length
      if (bytes > LIMITS.messageBytes) break
    }
    throw listingTooLong(method)
  }

  const list = (
    settings: OperationOptions,
    method: string,
    field: string,
  ): Effect.Effect<Array<unknown>, RequestError> =>
    tracker
      .run(settings, (options) => pages(method, field, options), classifyConnected)
      .pipe(Effect.catchIf(isUnknownMethod, () => Effect.succeed([])))

  const listTools = Effect.fnUntraced(function* (limitMs: number) {
    const tools = yield* list({ during: "start", limitMs }, "tools/list", UNCHECKED_TOOLS)
    if (!modern || request.launch.kind !== "remote" || !tools.some(declaresHeader)) return tools
    // A client must drop a tool whose `x-mcp-header` is unsafe. The SDK checks that only in a listing of its own.
    const listing = (options: RequestOptions) => client.listTools(undefined, { ...options, cacheMode: "bypass" })
    const safe = yield* tracker.run({ during: "start", limitMs, showsTools: true }, listing, classifyConnected)
    const names = new Set<unknown>(safe.tools.map(({ name }) => name))
    return tools.filter((tool) => !declaresHeader(tool) || names.has(tool["name"]))
  })

  const undeclaredTools = listTools(Math.min(UNDECLARED_TOOLS_MS, request.startupTimeoutMs)).pipe(
    Effect.catchIf(isUnsupported, () => Effect.succeed([])),
  )

  function callTool(call: CallRequest): Effect.Effect<JsonObject, RequestError> {
    const { name, inputSchema } = call.tool
    const settings: OperationOptions = { during: "call", limitMs: call.timeoutMs, caller: call }
    const params = { name, arguments: call.arguments }
    if (!modern) return send(settings, "tools/call", params)
    // The SDK needs the schema to mirror arguments into headers.
    const toolDefinition = { name, inputSchema: { ...inputSchema, type: "object" as const } }
    return tracker.run(
      settings,
      (options) => client.callTool(params, { ...options, toolDefinition }),
      classifyConnected,
    )
  }

  const resources = Effect.fnUntraced(function* (method: string, field: string, template: boolean) {
    const key = template ? "uriTemplate" : "uri"
    const items = (yield* list(defaults, method, field)).filter(Predicate.isObject)
    const named = items.map((item) => ({ ...item, uri: item[key], name: item["name"] ?? item[key], template }))
    return validItems(Resource, named)
  })

  const listResources = Effect.gen(function* () {
    const fixed = yield* resources("resources/list", "resources", false)
    const templates = resources("resources/templates/list", "resourceTemplates", true)
    return [...fixed, ...(yield* Effect.catchTag(templates, "Rejected", () => Effect.succeed([])))]
  })

  const answers = (method: string, limitMs: number): Effect.Effect<void, ServerError> =>
    send({ during: "probe", limitMs }, method, {}).pipe(
      Effect.asVoid,
      // Even a refusal is an answer, unless it is the session that is refused.
      Effect.catchTag("Rejected", (refusal) =>
        request.launch.kind === "remote" && !isUnknownMethod(refusal) && /session|会话/i.test(refusal.detail)
          ? refusal
          : Effect.void,
      ),
      Effect.mapError(reasonOf),
    )

  /** Some healthy servers fail on `ping` or ignore it, so `tools/list` is the second try. */
  const probe = (limitMs: number): Effect.Effect<void, ServerError> =>
    answers(modern ? "server/discover" : "ping", limitMs).pipe(
      Effect.catchTag("ProtocolFault", () => answers("tools/list", limitMs)),
      Effect.raceFirst(
        Effect.catch(
          Effect.delay(answers("tools/list", limitMs), Math.min(limitMs / 2, IGNORED_PING_MS)),
          () => Effect.never,
        ),
      ),
    )

  return {
    handshake,
    instructions: client.getInstructions() ?? "",
    hasResources: capabilities.resources !== undefined,
    hasPrompts: capabilities.prompts !== undefined,
    hasSession: channel.hasSession(),
    memoryBytes: channel.memoryBytes,
    isBusy: () => tracker.isBusy(),
    lost: tracker.lost,
    callTool,
    listTools: Effect.mapError(capabilities.tools ? listTools(request.startupTimeoutMs) : undeclaredTools, reasonOf),
    listResources: capabilities.resources ? listResources : Effect.succeed([]),
    readResource: (uri, caller) =>
      Effect.map(send({ ...defaults, caller }, "resources/read", { uri }), ({ contents }) =>
        validItems(ReadContent, contents).map((content) => ({ ...content, uri: content.uri ?? uri })),
      ),
    listPrompts: capabilities.prompts
      ? Effect.map(list(defaults, "prompts/list", "prompts"), (items) => validItems(Prompt, items))
      : Effect.succeed([]),
    getPrompt: (name, args) =>
      Effect.map(send(defaults, "prompts/get", { name, arguments: args }), ({ messages }) =>
        validItems(PromptMessage, messages).map(textOf).join("\n\n"),
      ),
    probe,
  }
}
