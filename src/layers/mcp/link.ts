import { METHOD_NOT_FOUND, type RequestOptions } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import {
  type Handshake,
  type JsonObject,
  Prompt,
  PromptMessage,
  Resource,
  ResourceContent,
} from "../../domain/catalog.ts"
import { Rejected, type ServerError } from "../../domain/errors.ts"
import { DEFAULTS } from "../../domain/limits.ts"
import type { Caller, ConnectRequest, Link, RequestError } from "../../services/ports/connector.ts"
import { toolCaller } from "./call-tool.ts"
import type { Channel } from "./channel.ts"
import { classifyConnected } from "./classify.ts"
import type { SdkClient } from "./client.ts"
import { withLinksShown } from "./elicitation.ts"
import { reasonOf } from "./failures.ts"
import { anyResult } from "./messages/results.ts"
import { allPages } from "./pagination.ts"
import type { Operation, OperationOptions, RequestTracker } from "./request-tracker.ts"

/** A server that declares no tools may have some all the same, or may ignore `tools/list`. */
const UNDECLARED_TOOLS_MS = 5000
const IGNORED_PING_MS = 15_000

const isUnknownMethod = (error: RequestError): boolean => error._tag === "Rejected" && error.code === METHOD_NOT_FOUND
const isUnsupported = (error: RequestError): boolean => error._tag === "Rejected" || error.reason._tag === "TimedOut"

/** The items that fit the schema, so that a bad one costs only itself. */
function validItems<A>(schema: Schema.Codec<A, unknown>, items: unknown): ReadonlyArray<A> {
  const decode = Schema.decodeUnknownOption(schema)
  return Array.isArray(items) ? items.flatMap((item) => Option.toArray(decode(item))) : []
}

const PromptContent = Schema.Struct({
  type: Schema.String,
  text: Schema.optional(Schema.String),
  uri: Schema.optional(Schema.String),
  resource: Schema.optional(ResourceContent),
})
const TextualMessage = Schema.Struct({ content: Schema.Union([PromptContent, Schema.String]) })

function textOf({ content }: typeof TextualMessage.Type): string {
  if (Predicate.isString(content)) return content
  const { type, text, uri, resource } = content
  return text ?? resource?.text ?? `[${uri ?? resource?.uri ?? type}]`
}

const ReadContent = Schema.Struct({ ...ResourceContent.fields, uri: Schema.optional(Schema.String) })

const rejectedAbout = <A>(about: Rejected["about"] & string, work: Effect.Effect<A, RequestError>): typeof work =>
  Effect.catchTag(work, "Rejected", ({ code, detail }) => new Rejected({ code, detail, about }))

const declaresHeader = (tool: unknown): tool is JsonObject => JSON.stringify(tool).includes('"x-mcp-header":')

export interface Connection extends SdkClient {
  readonly tracker: RequestTracker
  readonly channel: Channel
  readonly handshake: Handshake
}

export function makeLink(request: ConnectRequest, connection: Connection): Link {
  const { tracker, channel, client, handshake } = connection
  const capabilities = client.getServerCapabilities() ?? {}
  const modern = handshake.era === "modern"
  const defaults: OperationOptions = { during: "call", limitMs: DEFAULTS.toolCallTimeoutMs }

  const callTool = toolCaller(request, tracker, connection)

  const run = <A>(settings: OperationOptions, work: (options: RequestOptions, operation: Operation) => Promise<A>) =>
    tracker.run(
      settings,
      (options, operation) =>
        work(options, operation).catch(async (error: unknown) => {
          throw await withLinksShown(request, tracker, error, operation.signal)
        }),
      classifyConnected,
    )

  // Empty parameters are left out, as the official client does: some servers refuse them.
  const send = (settings: OperationOptions, method: string, params?: JsonObject) =>
    run(settings, (options) => client.request({ method, params }, anyResult, options))

  const list = (
    settings: OperationOptions,
    method: string,
    field: string,
  ): Effect.Effect<Array<unknown>, RequestError> =>
    run(settings, (options) => allPages(client, method, field, options)).pipe(
      Effect.catchIf(isUnknownMethod, () => Effect.succeed([])),
    )

  const listTools = Effect.fnUntraced(function* (limitMs: number) {
    const tools = yield* list({ during: "start", limitMs }, "tools/list", "tools")
    if (!modern || request.launch.kind !== "remote" || !tools.some(declaresHeader)) return tools
    // A client must drop a tool whose `x-mcp-header` is unsafe. The SDK checks that only in a listing of its own.
    const listing = (options: RequestOptions) => client.listTools(undefined, { ...options, cacheMode: "bypass" })
    const safe = yield* run({ during: "start", limitMs, showsTools: true }, listing)
    const names = new Set<unknown>(safe.tools.map(({ name }) => name))
    return tools.filter((tool) => !declaresHeader(tool) || names.has(tool["name"]))
  })

  const undeclaredTools = listTools(Math.min(UNDECLARED_TOOLS_MS, request.startupTimeoutMs)).pipe(
    Effect.catchIf(isUnsupported, () => Effect.succeed([])),
  )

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

  const promptMessages = (name: string, args: JsonObject, caller: Caller) =>
    Effect.map(
      rejectedAbout("prompt", send({ ...defaults, caller }, "prompts/get", { name, arguments: args })),
      ({ messages }) => messages,
    )

  const answers = (method: string, limitMs: number): Effect.Effect<void, ServerError> =>
    send({ during: "probe", limitMs }, method).pipe(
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
    callTool: (call) =>
      run({ during: "call", limitMs: call.timeoutMs, caller: call }, (...sending) => callTool(call, ...sending)),
    listTools: Effect.mapError(capabilities.tools ? listTools(request.startupTimeoutMs) : undeclaredTools, reasonOf),
    listResources: capabilities.resources ? rejectedAbout("list", listResources) : Effect.succeed([]),
    readResource: (uri, caller) =>
      Effect.map(rejectedAbout("resource", send({ ...defaults, caller }, "resources/read", { uri })), ({ contents }) =>
        validItems(ReadContent, contents).map((content) => ({ ...content, uri: content.uri ?? uri })),
      ),
    listPrompts: capabilities.prompts
      ? Effect.map(rejectedAbout("list", list(defaults, "prompts/list", "prompts")), (items) =>
          validItems(Prompt, items),
        )
      : Effect.succeed([]),
    getPrompt: (name, args) =>
      Effect.map(promptMessages(name, args, {}), (messages) =>
        validItems(TextualMessage, messages).map(textOf).join("\n\n"),
      ),
    getPromptMessages: (...asked) =>
      Effect.map(promptMessages(...asked), (messages) => validItems(PromptMessage, messages)),
    probe,
  }
}
