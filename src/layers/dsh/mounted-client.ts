import { randomUUID } from "node:crypto"
import type { Context } from "@deepseek-ai/cordis"
import type { ToolDefinition } from "@deepseek-ai/dsh-tools"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { orAfter } from "../../services/countdown.ts"
import { DEFAULTS } from "../../domain/limits.ts"
import { Bridge } from "./bridge.ts"

const STARTUP_LIMIT_MS = 30_000

/**
 * Mounts the official client, connected to `url`, for as long as the scope lasts. Its `tools` service is a facade that
 * keeps its definitions from the host. Gives that of the relay's one tool.
 */
export const mountClient = Effect.fnUntraced(function* (ctx: Context, url: string, headers: Record<string, string>) {
  const { guard } = yield* Bridge
  const client = yield* Effect.promise(() => import("@deepseek-ai/dsh-mcp-client"))
  const definitions = new Array<ToolDefinition>()
  const register = (definition: ToolDefinition): (() => void) => {
    definitions.push(definition)
    return () => {}
  }

  const mount = Effect.fnUntraced(function* (start: () => ReturnType<Context["plugin"]>) {
    const fiber = yield* Effect.acquireRelease(Effect.sync(start), (started) => {
      const dispose = Effect.promise(async () => started.dispose())
      return guard("results", dispose)
    })
    yield* Effect.promise(() => fiber.await())
  })

  // Cordis would wait for `apply` before it disposes of the client, so the client's own is not awaited there.
  const connected = yield* Deferred.make<void, unknown>()
  function apply(...args: Parameters<typeof client.apply>): void {
    client.apply(...args).then(
      () => Deferred.doneUnsafe(connected, Effect.void),
      (error: unknown) => Deferred.doneUnsafe(connected, Effect.fail(error)),
    )
  }

  // Some clients also announce resources and a prompt section under the mount's internal name.
  const isolated = ctx.isolate("tools").isolate("mcpResources").isolate("systemPrompt")
  yield* mount(() => isolated.plugin({ apply: (inner: Context) => void inner.provide("tools", { register }) }))
  yield* mount(() =>
    isolated.plugin(
      { ...client, apply },
      {
        transport: "streamable-http",
        serverName: randomUUID().replaceAll("-", ""),
        url,
        headers,
        toolCallTimeoutMs: DEFAULTS.toolCallTimeoutMs,
        failOnStartupError: true,
        reconnect: { enabled: false },
      },
    ),
  )
  const late = new Error(`The host's MCP client did not connect within ${STARTUP_LIMIT_MS / 1000} s`)
  yield* Deferred.await(connected).pipe(orAfter(STARTUP_LIMIT_MS, Effect.fail(late)))
  return definitions.at(-1) ?? (yield* Effect.fail("dsh-mcp-client registered no tool"))
})
