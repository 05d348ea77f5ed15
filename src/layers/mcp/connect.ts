import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { ConnectRequest } from "../../services/ports/connector.ts"
import type { Channel } from "./channel.ts"
import { openProcess } from "./process/channel.ts"
import { RequestTracker } from "./request-tracker.ts"

const http = Effect.promise(() => import("./http/channel.ts"))
export const loadSdk = Effect.promise(() => import("./handshake.ts"))

/** A process starts up while the SDK loads. */
const open = Effect.fnUntraced(function* (request: ConnectRequest) {
  const tracker = new RequestTracker(request)
  const { launch } = request
  const channel: Channel = yield* launch.kind === "remote"
    ? (yield* http).openHttp(launch, request, tracker)
    : openProcess(launch, request, tracker)
  const { openLink } = yield* loadSdk
  return yield* openLink(request, tracker, channel)
})

/** A start that fails releases what it took at once, without waiting for the caller's scope. */
export const connect = Effect.fnUntraced(function* (request: ConnectRequest) {
  const scope = yield* Scope.fork(yield* Effect.scope)
  return yield* open(request).pipe(
    Scope.provide(scope),
    Effect.onError((cause) => Scope.close(scope, Exit.failCause(cause))),
  )
})
