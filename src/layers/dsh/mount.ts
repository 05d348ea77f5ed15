import type { ToolDefinition, ToolRunContext } from "@deepseek-ai/dsh-tools"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as RcRef from "effect/RcRef"
import * as Result from "effect/Result"
import type { JsonObject } from "../../domain/catalog.ts"
import { type HostResult, McpMount } from "../../services/ports/mount.ts"
import { Bridge } from "./bridge.ts"
import { keepOfficial, plainTextOf } from "./definitions.ts"
import { Host } from "./host.ts"
import { mountClient } from "./mounted-client.ts"

const UNUSED_MOUNT_LASTS = "5 minutes"

const hasImage = ({ content }: JsonObject): boolean =>
  Array.isArray(content) && content.some((block) => Predicate.hasProperty(block, "type") && block.type === "image")

const make = Effect.gen(function* () {
  const host = yield* Host
  const { guard, recovered } = yield* Bridge

  const mounted = yield* RcRef.make({
    acquire: Effect.gen(function* () {
      const relay = yield* (yield* Effect.promise(() => import("../mcp/relay.ts"))).openRelay
      return { relay, definition: yield* mountClient(host.ctx, relay.url, relay.headers) }
    }),
    idleTimeToLive: UNUSED_MOUNT_LASTS,
  })

  const execute = Effect.fnUntraced(function* (definition: ToolDefinition, args: JsonObject, call: ToolRunContext) {
    const value = yield* Effect.promise(async () => definition.execute(args, call))
    keepOfficial(call, definition)
    yield* recovered("results")
    return value
  })

  /** The official client's value for a result; nothing if it is not needed. */
  const officialValue = Effect.fnUntraced(function* (name: string, call: ToolRunContext, result: JsonObject) {
    const create = yield* host.createMcpToolDefinition(hasImage(result))
    if (create) {
      const outline = { name, rawName: name, description: name, inputSchema: { type: "object" }, taskRequired: false }
      return yield* execute(create(host.ctx, { ...outline, call: async () => result }), {}, call)
    }
    // A mounted client would hand text back unchanged, at the price of a second MCP stack in memory.
    if (!hasImage(result)) return undefined
    const { relay, definition } = yield* Effect.onError(RcRef.get(mounted), () => RcRef.invalidate(mounted))
    return yield* execute(definition, yield* relay.offer(result), call)
  }, Effect.scoped)

  return McpMount.of({
    prepare: Effect.asVoid(guard("results", host.createMcpToolDefinition(false))),

    convert: Effect.fnUntraced(function* (
      tool: string,
      call: ToolRunContext,
      result: JsonObject,
    ): Effect.fn.Return<HostResult> {
      if (result["isError"] === true) return Result.fail(plainTextOf(result))
      // Where the official client fails, the text of a result still reaches the model.
      return Result.succeed((yield* guard("results", officialValue(tool, call, result))) ?? result)
    }),
  })
})

/** Uses the official client's converter where the host exports it, and otherwise mounts the client on the relay. */
export const layerMcpMount: Layer.Layer<McpMount, never, Host | Bridge> = Layer.effect(McpMount, make)
