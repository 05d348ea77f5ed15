import type { IncomingMessage, ServerResponse } from "node:http"
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import * as ByteSize from "effect/ByteSize"
import * as Effect from "effect/Effect"
import { MaxBodySize } from "effect/http/HttpIncomingMessage"
import * as HttpRouter from "effect/http/HttpRouter"
import * as HttpServerResponse from "effect/http/HttpServerResponse"
import * as Layer from "effect/Layer"
import { invalid } from "../domain/errors.ts"
import { LIMITS } from "../domain/limits.ts"
import { apiReason } from "../domain/reasons/api.ts"
import type { Management } from "../services/management/management.ts"
import { layerApi } from "./handlers.ts"

const noSuchRoute = HttpServerResponse.jsonUnsafe(invalid(apiReason("noSuchRoute")), { status: 404 })

/** The API as a Node request listener, for as long as the scope lasts. */
export const makeListener = Effect.fnUntraced(function* (management: Management["Service"]) {
  const app = yield* HttpRouter.toHttpEffect(Layer.provide(layerApi(management), NodeHttpServer.layerHttpServices))
  const bounded = app.pipe(
    Effect.catchReason("HttpServerError", "RouteNotFound", () => Effect.succeed(noSuchRoute)),
    Effect.provideService(MaxBodySize, ByteSize.bytes(LIMITS.requestBytes)),
  )
  // A stream that is interrupted stays open, and its reader would wait on it for ever.
  const open = new Set<ServerResponse>()
  yield* Effect.addFinalizer(() => Effect.sync(() => open.forEach((response) => response.destroy())))
  const handle = yield* NodeHttpServer.makeHandler(bounded, { scope: yield* Effect.scope })
  return (request: IncomingMessage, response: ServerResponse): void => {
    open.add(response.once("close", () => open.delete(response)))
    handle(request, response)
  }
})
