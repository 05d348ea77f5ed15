import { expect, it } from "@effect/vitest"
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import { onTestFinished, vi } from "vitest"
import { expectRequest } from "../../../src/layers/mcp/pending-request.ts"
import { openRelay } from "../../../src/layers/mcp/relay.ts"

it.live("takes only its token, and keeps a long call's response alive", () =>
  Effect.gen(function* () {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] })
    onTestFinished(() => vi.useRealTimers())
    const relay = yield* openRelay
    const url = yield* relay.serve([{ name: "slow" }])
    expect((yield* Effect.promise(() => fetch(url, { method: "POST", body: "{}" }))).status).toBe(403)

    let responded = Promise.withResolvers()
    const watched = (...args) => fetch(...args).finally(() => responded.resolve())
    const client = new Client({ name: "test", version: "1" })
    const options = { requestInit: { headers: relay.headers }, fetch: watched }
    yield* Effect.promise(() => client.connect(new StreamableHTTPClientTransport(new URL(url), options)))
    const expected = yield* expectRequest
    const result = client.callTool({ name: "slow", arguments: yield* relay.route(expected) })
    yield* expected.arrived

    responded = Promise.withResolvers()
    vi.advanceTimersByTime(120_000)
    yield* Effect.promise(() => responded.promise)
    expected.answer({ content: [{ type: "text", text: "late" }] })
    expect(yield* Effect.promise(() => result)).toMatchObject({ content: [{ text: "late" }] })
    expect(vi.getTimerCount()).toBe(0)
    yield* Effect.promise(() => client.close())
  }),
)
