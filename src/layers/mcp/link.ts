import { type Client, METHOD_NOT_FOUND, type RequestOptions, type StandardSchemaV1 } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { type Handshake, type JsonObject, Prompt, Resource, ResourceContent } from "../../domain/catalog.ts"
import { LimitExceeded, ProtocolFault, type ServerError } from "../../domain/errors.ts"
import { DEFAULTS, LIMITS } from "../../domain/limits.ts"
import { serverReason } from "../../domain/reasons/server.ts"
import type { CallRequest, ConnectRequest, Link, RequestError } from "../../services/ports/connector.ts"
import { classifyInService } from "./classify.ts"
import { asServerError } from "./failures.ts"
import { UNCHECKED_TOOLS } from "./traced-transport.ts"
import type { Terms, Traffic } from "./traffic.ts"

/** A server that declares no tools may have some all the same, or may ignore the question. */
const UNDECLARED_TOOLS_MS = 5000

const asItCame: StandardSchemaV1<unknown, JsonObject> = {
  "~standard": {
    version: 1,
    vendor: "switchboard",
    validate: (value) => (Predicate.isObject(value) ? { value } : { issues: [{ message: "not an object" }] }),
  },
}

export const reasonOf = (error: RequestError): ServerError =>
  asServerError(error._tag === "Unanswered" ? error.reason : error)

const isUnknownMethod = (error: RequestError): boolean => error._tag === "Rejected" && error.code === METHOD_NOT_FOUND

/** The items that fit the schema, so that a bad one costs only itself. Many servers write null for absent. */
function sound<A>(schema: Schema.Codec<A, unknown>, items: unknown): ReadonlyArray<A> {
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

function tooLong(method: string): LimitExceeded {
  const { pagesPerListing: pages, toolsPerServer: items, messageBytes } = LIMITS
  const size = `${messageBytes / 2 ** 20} MiB`
  return new LimitExceeded({
    limit: serverReason("listingTooLong", method, pages, items, size),
  })
}

export function makeLink(request: ConnectRequest, traffic: Traffic, client: Client, handshake: Handshake): Link {
  const capabilities = client.getServerCapabilities() ?? {}
  const modern = handshake.era === "modern"
  const ordinary: Terms = { during: "call", limitMs: DEFAULTS.toolCallTimeoutMs }

  const send = (terms: Terms, method: string, params: JsonObject): Effect.Effect<JsonObject, RequestError> =>
    traffic.run(terms, (options) => client.request({ method, params }, asItCame, options), classifyInService)

  async function pages(method: string, field: string, options: RequestOptions): Promise<Array<unknown>> {
    let items: Array<unknown> = []
    let bytes = 0
    let cursor: unknown
    for (let page = 0; page < LIMITS.pagesPerListing; page++) {
      const result = await client.request({ method, params: cursor ? { cursor } : {} }, asItCame, options)
      const found = result[field] ?? []
      if (!Array.isArray(found)) throw new ProtocolFault({ detail: `the result of ${method} holds no list` })
      items = items.concat(found)
      if (items.length > LIMITS.toolsPerServer) break
      cursor = result["nextCursor"]
      if (!cursor) return items
      bytes += JSON.stringify(found).length
      if (bytes > LIMITS.messageBytes) break
    }
    throw tooLong(method)
  }

  const list = (terms: Terms, method: string, field: string): Effect.Effect<Array<unknown>, RequestError> =>
    traffic
      .run(terms, (options) => pages(method, field, options), classifyInService)
      .pipe(Effect.catchIf(isUnknownMethod, () => Effect.succeed([])))

  function listTools(limitMs: number): Effect.Effect<ReadonlyArray<unknown>, RequestError> {
    return Effect.map(list({ during: "start", limitMs }, "tools/list", UNCHECKED_TOOLS), (tools) => {
      if (!modern || request.launch.kind !== "remote") return tools
      // A client must drop a tool whose `x-mcp-header` is unsafe. The SDK exposes that only in its strict listing.
      const listing = { tools: tools.filter(Predicate.isObject) }
      client["_excludeInvalidXMcpHeaderTools"](listing)
      return listing.tools
    })
  }

  function callTool(call: CallRequest): Effect.Effect<JsonObject, RequestError> {
    const { name, inputSchema } = call.tool
    const terms: Terms = { during: "call", limitMs: call.timeoutMs, caller: call }
    const params = { name, arguments: call.arguments }
    if (!modern) return send(terms, "tools/call", params)
    // The SDK needs the schema to mirror arguments into headers.
    const toolDefinition = { name, inputSchema: { ...inputSchema, type: "object" as const } }
    return traffic.run(terms, (options) => client.callTool(params, { ...options, toolDefinition }), classifyInService)
  }

  const resources = (method: string, field: string, template: boolean) =>
    Effect.map(list(ordinary, method, field), (items) =>
      sound(
        Resource,
        items.filter(Predicate.isObject).map((item) => {
          const uri = item[template ? "uriTemplate" : "uri"]
          return { ...item, uri, name: item["name"] ?? uri, template }
        }),
      ),
    )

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

  /** A server that has not heard of `ping` may fail on it or ignore it, and be well enough to list its tools. */
  const probe = (limitMs: number): Effect.Effect<void, ServerError> =>
    answers(modern ? "server/discover" : "ping", limitMs).pipe(
      Effect.catchTag("ProtocolFault", () => answers("tools/list", limitMs)),
      Effect.raceFirst(
        answers("tools/list", limitMs).pipe(
          Effect.delay(limitMs / 2),
          Effect.catch(() => Effect.never),
        ),
      ),
    )

  return {
    handshake,
    instructions: client.getInstructions() ?? "",
    hasResources: capabilities.resources !== undefined,
    hasPrompts: capabilities.prompts !== undefined,
    lost: traffic.lost,
    callTool,
    listTools: (capabilities.tools
      ? listTools(request.startupTimeoutMs)
      : listTools(Math.min(UNDECLARED_TOOLS_MS, request.startupTimeoutMs)).pipe(
          Effect.catchIf(
            (error) => error._tag === "Rejected" || error.reason._tag === "TimedOut",
            () => Effect.succeed([]),
          ),
        )
    ).pipe(Effect.mapError(reasonOf)),
    listResources: capabilities.resources
      ? Effect.zipWith(
          resources("resources/list", "resources", false),
          Effect.catchTag(resources("resources/templates/list", "resourceTemplates", true), "Rejected", () =>
            Effect.succeed([]),
          ),
          (fixed, templates) => [...fixed, ...templates],
        )
      : Effect.succeed([]),
    readResource: (uri, caller) =>
      Effect.map(send({ ...ordinary, caller }, "resources/read", { uri }), ({ contents }) =>
        sound(ReadContent, contents).map((content) => ({ ...content, uri: content.uri ?? uri })),
      ),
    listPrompts: capabilities.prompts
      ? Effect.map(list(ordinary, "prompts/list", "prompts"), (items) => sound(Prompt, items))
      : Effect.succeed([]),
    getPrompt: (name, args) =>
      Effect.map(send(ordinary, "prompts/get", { name, arguments: args }), ({ messages }) =>
        sound(PromptMessage, messages).map(textOf).join("\n\n"),
      ),
    probe,
  }
}
