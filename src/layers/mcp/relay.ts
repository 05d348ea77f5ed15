import { randomBytes, randomUUID, timingSafeEqual } from "node:crypto"
import { once } from "node:events"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import { json } from "node:stream/consumers"
import { Server, WebStandardStreamableHTTPServerTransport as Transport } from "@modelcontextprotocol/server"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type * as Scope from "effect/Scope"
import type { JsonObject, Tool } from "../../domain/catalog.ts"
import { messageOf } from "../../domain/message.ts"
import { NO_RESULT, type PendingRequest } from "./pending-request.ts"

/** Carries a call's identity across the relay. The server never sees it. */
const RESERVED_ARGUMENT = "__switchboard_call"

/** `fetch` gives up on a response that stays silent for 300 s. */
const KEEP_ALIVE_MS = 60_000

export interface Relay {
  readonly headers: Record<string, string>
  /** Serves these tools to one client, at the URL that it gives. */
  serve(tools: ReadonlyArray<Tool>): Effect.Effect<string, never, Scope.Scope>
  /** Gives the arguments with which the client makes this request. The real ones have no need to cross. */
  route(request: PendingRequest): Effect.Effect<JsonObject, never, Scope.Scope>
}

/** The official client needs only names from a list. Each tool's own goes in its description, to find it by. */
const outline = ({ name }: Tool): JsonObject => ({ name, description: name, inputSchema: { type: "object" } })

/** Answers in plain JSON, which costs the client much less than an event stream. */
async function respond(transport: Transport, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)])
  const webRequest = new Request("http://relay", { method: request.method, headers })
  const parsedBody = request.method === "POST" ? await json(request) : undefined
  // JSON may begin with any amount of space.
  const keepAlive = setInterval(() => response.write(" "), KEEP_ALIVE_MS)
  response.once("close", () => clearInterval(keepAlive)).setHeader("content-type", "application/json")
  const answer = await transport.handleRequest(webRequest, { parsedBody })
  const body = await answer.text()
  clearInterval(keepAlive)
  if (!response.headersSent) response.writeHead(answer.status, Object.fromEntries(answer.headers))
  response.end(body)
}

function fail(response: ServerResponse, error: unknown): void {
  if (!response.headersSent) response.writeHead(500)
  response.end(messageOf(error))
}

/** The loopback listener between the official client and our upstreams. */
export const openRelay: Effect.Effect<Relay, unknown, Scope.Scope> = Effect.gen(function* () {
  const authorization = `Bearer ${randomBytes(32).toString("base64url")}`
  const routes = new Map<string, Transport>()
  const waiting = new Map<unknown, () => Promise<JsonObject>>()

  function handle(request: IncomingMessage, response: ServerResponse): void {
    const [given, wanted] = [Buffer.from(request.headers.authorization ?? ""), Buffer.from(authorization)]
    const transport = routes.get(request.url ?? "")
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) response.writeHead(403).end()
    else if (!transport) response.writeHead(404).end()
    else if (request.method === "GET") response.writeHead(405).end()
    // The client passes the failure on, as the result of its call.
    else respond(transport, request, response).catch((error: unknown) => fail(response, error))
  }

  // With no idle limit on our side, the client never picks a socket that is just being closed.
  const listener = yield* Effect.acquireRelease(
    Effect.sync(() => createServer({ keepAliveTimeout: 0 }, handle).listen(0, "127.0.0.1")),
    (server) => Effect.callback<void>((resume) => server.close(() => resume(Effect.void)).closeAllConnections()),
  )
  yield* Effect.tryPromise({ try: () => once(listener, "listening"), catch: (error) => error })
  const address = listener.address()
  const origin = `http://127.0.0.1:${Predicate.isString(address) ? "" : address?.port}`

  const serve = Effect.fnUntraced(function* (tools: ReadonlyArray<Tool>) {
    const path = `/${randomUUID()}`
    const server = new Server({ name: "switchboard-relay", version: "1" }, { capabilities: { tools: {} } })
    // Handlers set by method validate their results, and a server's result must pass as it came.
    server.fallbackRequestHandler = async ({ method, params }) => {
      if (method === "tools/list") return { tools: tools.map(outline) }
      const args = params?.["arguments"]
      return (await waiting.get(Predicate.isObject(args) && args[RESERVED_ARGUMENT])?.()) ?? NO_RESULT
    }
    // A cancelled call is answered too, or its response would stay open.
    server.removeNotificationHandler("notifications/cancelled")
    const transport = new Transport({
      sessionIdGenerator: randomUUID,
      enableJsonResponse: true,
    })
    yield* Effect.acquireRelease(
      Effect.promise(() => server.connect(transport).then(() => routes.set(path, transport))),
      () =>
        Effect.promise(() => {
          routes.delete(path)
          return server.close()
        }),
    )
    return origin + path
  })

  const route = Effect.fnUntraced(function* ({ arrive }: PendingRequest) {
    const id = randomUUID()
    waiting.set(id, arrive)
    yield* Effect.addFinalizer(() => Effect.sync(() => waiting.delete(id)))
    return { [RESERVED_ARGUMENT]: id }
  })

  return { headers: { authorization }, serve, route }
})
