import { randomBytes, randomUUID, timingSafeEqual } from "node:crypto"
import { once } from "node:events"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import { json } from "node:stream/consumers"
import { Server, WebStandardStreamableHTTPServerTransport as Transport } from "@modelcontextprotocol/server"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type * as Scope from "effect/Scope"
import type { JsonObject } from "../../domain/catalog.ts"
import { messageOf } from "../../domain/message.ts"

/** Says which result the client is to get. */
const RESERVED_ARGUMENT = "__switchboard_call"

const ONLY_TOOL = { name: "result", description: "The result of a call.", inputSchema: { type: "object" } }

export interface Relay {
  readonly url: string
  readonly headers: Record<string, string>
  /** While the scope lasts, a call with the arguments that this gives is answered with `result`. */
  offer(this: void, result: JsonObject): Effect.Effect<JsonObject, never, Scope.Scope>
}

/** Answers in plain JSON, which costs the client much less than an event stream. */
async function respond(transport: Transport, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)])
  const webRequest = new Request("http://relay", { method: request.method, headers })
  const parsedBody = request.method === "POST" ? await json(request) : undefined
  const answer = await transport.handleRequest(webRequest, { parsedBody })
  const body = await answer.text()
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(body)
}

function fail(response: ServerResponse, error: unknown): void {
  if (!response.headersSent) response.writeHead(500)
  response.end(messageOf(error))
}

/** An MCP server on loopback, from which a mounted official client fetches the results that it is to convert. */
export const openRelay: Effect.Effect<Relay, unknown, Scope.Scope> = Effect.gen(function* () {
  const authorization = `Bearer ${randomBytes(32).toString("base64url")}`
  const offered = new Map<unknown, JsonObject>()
  const server = new Server({ name: "switchboard-relay", version: "1" }, { capabilities: { tools: {} } })
  // Handlers set by method validate their results, and a server's result must pass as it came.
  server.fallbackRequestHandler = async ({ method, params }) => {
    if (method === "tools/list") return { tools: [ONLY_TOOL] }
    const args = params?.["arguments"]
    return offered.get(Predicate.isObject(args) && args[RESERVED_ARGUMENT]) ?? { content: [], isError: true }
  }
  const transport = new Transport({ sessionIdGenerator: randomUUID, enableJsonResponse: true })
  yield* Effect.acquireRelease(
    Effect.promise(() => server.connect(transport)),
    () => Effect.promise(() => server.close()),
  )

  function handle(request: IncomingMessage, response: ServerResponse): void {
    const [given, wanted] = [Buffer.from(request.headers.authorization ?? ""), Buffer.from(authorization)]
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) response.writeHead(403).end()
    else if (request.method === "GET") response.writeHead(405).end()
    // The client passes the failure on, as the result of its call.
    else respond(transport, request, response).catch((error: unknown) => fail(response, error))
  }

  // With no idle limit on our side, the client never picks a socket that is just being closed.
  const listener = yield* Effect.acquireRelease(
    Effect.sync(() => createServer({ keepAliveTimeout: 0 }, handle).listen(0, "127.0.0.1")),
    (open) => Effect.callback<void>((resume) => open.close(() => resume(Effect.void)).closeAllConnections()),
  )
  yield* Effect.tryPromise({ try: () => once(listener, "listening"), catch: (error) => error })
  const address = listener.address()
  const url = `http://127.0.0.1:${Predicate.isString(address) ? "" : address?.port}`

  const offer = Effect.fnUntraced(function* (result: JsonObject) {
    const id = randomUUID()
    offered.set(id, result)
    yield* Effect.addFinalizer(() => Effect.sync(() => offered.delete(id)))
    return { [RESERVED_ARGUMENT]: id }
  })

  return { url, headers: { authorization }, offer }
})
