import type { IncomingMessage, ServerResponse } from "node:http"
import type { WebRoute } from "@deepseek-ai/dsh-host-webserver"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { refused } from "../../domain/errors.ts"
import { apiReason } from "../../domain/reasons/api.ts"
import { bearerOf, isOpenToAll, isStatusRoute, type Refusal, refusalOf } from "../../http/fence.ts"
import { servePageScript } from "../../http/page-scripts.ts"
import { API_PREFIX, PAGE_PREFIX } from "../../http/prefix.ts"
import { apiTokenCheck } from "../../services/login/api-token.ts"
import type { Management } from "../../services/management/management.ts"
import { Bridge } from "./bridge.ts"
import { Host } from "./host.ts"
import type { Peer } from "./later-hosts.d.ts"

/** Later hosts turn away whoever has not logged in, unless a route says otherwise. We check these requests ourselves. */
const auth: WebRoute["auth"] = ({ headers, url }) => {
  const authorization = headers instanceof Headers ? headers.get("authorization") : headers.authorization
  return bearerOf(authorization) || isStatusRoute(url.pathname) ? "anonymous" : "required"
}

/** Serves the API and the page's scripts wherever the host has a web server. The API's code loads at the first request. */
export const serveApi = Effect.fnUntraced(function* (management: Effect.Effect<Management["Service"]>) {
  const host = yield* Host
  const { attempt, guard, register, wait } = yield* Bridge
  const isApiToken = yield* apiTokenCheck
  const scope = yield* Effect.scope
  const listener = yield* Effect.cached(
    Effect.gen(function* () {
      const { makeListener } = yield* Effect.promise(() => import("../../http/listener.ts"))
      return yield* Scope.provide(Effect.flatMap(management, makeListener), scope)
    }),
  )

  const loginRefusalOf = Effect.fnUntraced(function* (
    request: IncomingMessage,
    peer: Peer | undefined,
  ): Effect.fn.Return<Refusal | undefined> {
    if (isOpenToAll(request)) return undefined
    const visitor = yield* guard("login", host.visitorOf(request, peer))
    if (visitor === "owner") return undefined
    const token = bearerOf(request.headers.authorization)
    const matches = yield* Effect.result(token ? isApiToken(token) : Effect.succeed(false))
    if (matches._tag === "Failure") return { status: 401, error: matches.failure }
    if (matches.success) return undefined
    if (visitor === "guest") return { status: 403, error: refused(apiReason("notOwner")) }
    return { status: 401, error: refused(apiReason("notLoggedIn")) }
  })

  const respond = Effect.fnUntraced(function* (request: IncomingMessage, response: ServerResponse, peer?: Peer) {
    const refusal = refusalOf(request, host.trustedHosts()) ?? (yield* loginRefusalOf(request, peer))
    if (!refusal) {
      host.notePageLocale(new URLSearchParams(request.url?.split("?")[1]).get("locale"))
      return (yield* listener)(request, response)
    }
    if (refusal.status === 401) response.setHeader("www-authenticate", "Bearer")
    response.writeHead(refusal.status, { "content-type": "application/json", connection: "close" })
    response.end(JSON.stringify(refusal.error))
  })

  const handlerOf =
    (answer: (request: IncomingMessage, response: ServerResponse, peer?: Peer) => Effect.Effect<void>) =>
    async (request: IncomingMessage, response: ServerResponse, peer?: Peer): Promise<void> => {
      const isHandled = await wait("web", Effect.as(answer(request, response, peer), true))
      if (!isHandled) response.writeHead(500).end()
    }

  const routes: ReadonlyArray<WebRoute> = [
    { kind: "prefix", path: API_PREFIX, auth, handler: handlerOf(respond) },
    {
      kind: "prefix",
      path: PAGE_PREFIX,
      handler: handlerOf((request, response) => Effect.promise(() => servePageScript(request, response))),
    },
  ]

  yield* register("web", () => {
    const fiber = host.ctx.inject(["webServer"], (web) => {
      for (const route of routes) attempt("web", () => web.effect(() => web.webServer.register(route)))
    })
    return () => fiber.dispose()
  })
})
