import type { ToolDefinition, ToolRunContext } from "@deepseek-ai/dsh-tools"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as RcMap from "effect/RcMap"
import * as RcRef from "effect/RcRef"
import * as Result from "effect/Result"
import type * as Scope from "effect/Scope"
import type { Catalog, JsonObject } from "../../domain/catalog.ts"
import { messageOf } from "../../domain/message.ts"
import { digest } from "../../services/digest.ts"
import { Keyed } from "../../services/keyed.ts"
import { memoize } from "../../services/memoize.ts"
import { type HostResult, McpMount, type Mount } from "../../services/ports/mount.ts"
import { expectRequest, type PendingRequest } from "../mcp/pending-request.ts"
import { Bridge } from "./bridge.ts"
import { keepOfficial, plainTextOf } from "./definitions.ts"
import { Host } from "./host.ts"
import { mountClient } from "./mounted-client.ts"

const UNUSED_MOUNT_LASTS = "5 minutes"

const MAY_HAVE_RUN = "\nThe call may have run. Check its effect before repeating it."

/** An official definition of a tool, and the arguments with which it makes the given request of us. */
type Official = (
  tool: string,
  request: PendingRequest,
) => Effect.Effect<{ readonly definition: ToolDefinition; readonly arguments: JsonObject }, unknown, Scope.Scope>

/** The official client sees only an outline, so the endpoints of a connection can share one mount. */
const keyOf = memoize((catalog: Catalog) => new Keyed(digest(catalog.tools.map(({ name }) => name)), catalog))

/** For when the official client does not work. The text of a result still reaches the model. */
const plainResult = ({ content = [], structuredContent, isError }: JsonObject): HostResult =>
  isError === true
    ? Result.fail(plainTextOf({ content }))
    : Result.succeed({ content, ...(structuredContent !== undefined && { structuredContent }) })

const make = Effect.gen(function* () {
  const host = yield* Host
  const { guard, recovered } = yield* Bridge
  const relayRef = yield* RcRef.make({
    acquire: Effect.flatMap(
      Effect.promise(() => import("../mcp/relay.ts")),
      ({ openRelay }) => openRelay,
    ),
  })
  const mounts = yield* RcMap.make({
    lookup: Effect.fnUntraced(function* ({ value: catalog }: Keyed<Catalog>) {
      const relay = yield* RcRef.get(relayRef)
      return { relay, definitions: yield* mountClient(host.ctx, yield* relay.serve(catalog.tools), relay.headers) }
    }),
    idleTimeToLive: UNUSED_MOUNT_LASTS,
  })

  const throughRelay = Effect.fnUntraced(function* (
    catalog: Catalog,
  ): Effect.fn.Return<Official, unknown, Scope.Scope> {
    const { relay, definitions } = yield* RcMap.get(mounts, keyOf(catalog)).pipe(
      Effect.onError(() => RcMap.invalidate(mounts, keyOf(catalog))),
    )
    return Effect.fnUntraced(function* (tool, request) {
      const definition = definitions.get(tool) ?? (yield* Effect.fail(`dsh-mcp-client did not accept ${tool}`))
      return { definition, arguments: yield* relay.route(request) }
    })
  })

  const officialFor = Effect.fnUntraced(function* (catalog: Catalog): Effect.fn.Return<Official, unknown, Scope.Scope> {
    const create = yield* host.createMcpToolDefinition
    if (!create) return yield* throughRelay(catalog)
    return (name, request) =>
      Effect.sync(() => {
        // The link runs a task itself. Told of one, the official client would refuse the call.
        const outline = { name, rawName: name, description: name, inputSchema: { type: "object" }, taskRequired: false }
        return { definition: create(host.ctx, { ...outline, call: request.arrive }), arguments: {} }
      })
  })

  const mountOf = (official: Official | undefined): Mount => ({
    execute: <E>(
      tool: string,
      call: ToolRunContext,
      send: Effect.Effect<JsonObject, E>,
    ): Effect.Effect<HostResult, E> =>
      Effect.gen(function* () {
        const request = yield* expectRequest
        const served = official && (yield* guard("results", official(tool, request)))
        if (!served) return plainResult(yield* send)
        yield* recovered("results")
        keepOfficial(call, served.definition)
        // The official client can fail by itself, as it does when the plugin is unloaded under a call.
        let mayHaveRun = false
        const executed = Effect.promise(async () => served.definition.execute(served.arguments, call)).pipe(
          Effect.map(Result.succeed),
          Effect.catchDefect((error) =>
            Effect.succeed(Result.fail(messageOf(error) + (mayHaveRun ? MAY_HAVE_RUN : ""))),
          ),
        )
        const answering = Effect.gen(function* () {
          yield* request.arrived
          mayHaveRun = true
          const result = yield* send
          mayHaveRun = result["isError"] !== true
          request.answer(result)
          return yield* Effect.never
        })
        return yield* Effect.raceFirst(executed, answering)
      }).pipe(Effect.scoped),
  })

  return McpMount.of({ acquire: (catalog) => Effect.map(guard("results", officialFor(catalog)), mountOf) })
})

/** Uses the official client's converter where the host exports it, and otherwise mounts the client on the relay. */
export const layerMcpMount: Layer.Layer<McpMount, never, Host | Bridge> = Layer.effect(McpMount, make)
