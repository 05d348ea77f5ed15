import { Context } from "@deepseek-ai/cordis"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Scope from "effect/Scope"
import * as TestClock from "effect/testing/TestClock"
import { layerBase } from "../../../src/layers/core.ts"
import { Bridge } from "../../../src/layers/dsh/bridge.ts"
import { Host } from "../../../src/layers/dsh/host.ts"
import { layerMcpMount } from "../../../src/layers/dsh/mount.ts"
import { McpMount } from "../../../src/services/ports/mount.ts"
import { scratch } from "../../support/scratch.ts"
import { eventually, settle } from "../../support/stages.ts"

const IMAGE = { type: "image", mimeType: "image/png", data: "AAAA" }
const listeners = () => process.getActiveResourcesInfo().filter((kind) => kind === "TCPServerWrap").length

/** `McpMount` over real Cordis and the real official client, in a scope that the test can close. */
const mounting = Effect.gen(function* () {
  const ctx = new Context()
  ctx.provide("tools", {})
  const clients = []
  ctx.on("internal/plugin", (fiber) => {
    if (fiber.name === "mcp-client" && fiber.uid) clients.push(fiber)
  })
  const layer = layerMcpMount.pipe(
    Layer.provide(Host.layer(ctx)),
    Layer.provide(Bridge.layer),
    Layer.provide(layerBase),
    Layer.provide(scratch().layer),
  )
  const scope = yield* Scope.fork(yield* Effect.scope)
  const mounts = yield* Effect.provideContext(Effect.service(McpMount), yield* Layer.buildWithScope(layer, scope))

  const call = Effect.fnUntraced(function* (text, others = [IMAGE]) {
    const hostCall = { arguments: {}, signal: new AbortController().signal }
    const result = yield* mounts.convert("who", hostCall, { content: [{ type: "text", text }, ...others] })
    return Result.getOrThrow(result).content[0].text
  })

  // Cordis clears the id of a fiber that it has disposed of.
  const counts = () => ({ ever: clients.length, now: clients.filter(({ uid }) => uid).length })
  return { call, counts, close: Scope.close(scope, Exit.void) }
})

it.effect("mounts at the first image, and once for concurrent and later ones", () =>
  Effect.gen(function* () {
    const { call, counts } = yield* mounting
    expect([yield* call("text alone", []), counts().ever]).toEqual(["text alone", 0])
    const texts = ["a", "b", "c"]
    expect(yield* Effect.forEach(texts, (text) => call(text), { concurrency: 3 })).toEqual(texts)
    yield* call("d")
    expect(counts()).toEqual({ ever: 1, now: 1 })
  }),
)

it.effect("is released with its scope, and the relay with it", () =>
  Effect.gen(function* () {
    yield* eventually("earlier listeners to close", () => listeners() === 0)
    const { call, counts, close } = yield* mounting
    yield* call("a")
    expect(listeners()).toBe(1)
    yield* close
    expect(counts()).toEqual({ ever: 1, now: 0 })
    yield* eventually("the relay to close", () => listeners() === 0)
  }),
)

it.effect("is released after five idle minutes, and mounts again", () =>
  Effect.gen(function* () {
    const { call, counts } = yield* mounting
    const pass = (duration) => Effect.andThen(TestClock.adjust(duration), settle)
    yield* Effect.all([call("first"), pass("4 minutes"), call("second")])
    yield* pass("299 seconds")
    expect(counts()).toEqual({ ever: 1, now: 1 })
    yield* pass("1 second")
    yield* eventually("the release", () => counts().now === 0)
    expect(yield* call("again")).toBe("again")
    expect(counts()).toEqual({ ever: 2, now: 1 })
  }),
)
