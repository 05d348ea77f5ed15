import { expect, it } from "@effect/vitest"
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import { openRelay } from "../../../src/layers/mcp/relay.ts"

it.live("takes only its token, and gives a result only while that is offered", () =>
  Effect.gen(function* () {
    const { url, headers, offer } = yield* openRelay
    expect((yield* Effect.promise(() => fetch(url, { method: "POST", body: "{}" }))).status).toBe(403)

    const client = new Client({ name: "test", version: "1" })
    yield* Effect.promise(() =>
      client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } })),
    )
    const call = (args) => Effect.promise(() => client.callTool({ name: "result", arguments: args }))
    const result = { content: [{ type: "text", text: "one" }] }
    const args = yield* Effect.scoped(
      Effect.tap(offer(result), (given) => Effect.map(call(given), (got) => expect(got).toEqual(result))),
    )
    expect(yield* call(args)).toMatchObject({ isError: true })
    yield* Effect.promise(() => client.close())
  }),
)
