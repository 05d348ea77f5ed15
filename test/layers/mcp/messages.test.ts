// Messages as real servers write them, over every transport.
import { describe, expect, it } from "vitest"
import { quoteInexactNumbers } from "../../../src/domain/numbers.ts"
import { scriptedHttp, scriptedProgram } from "../../support/servers/scripted.ts"
import { failure, harness, local, remote, run } from "./harness.ts"

const overHttp = (options) => async (script, data) => remote(await scriptedHttp(script, { ...options, data }))

describe.each([
  ["stdio", async (script, data) => local(scriptedProgram(script, data))],
  ["a JSON body", overHttp({})],
  ["an event stream", overHttp({ stream: true })],
  ["SSE", overHttp({ sse: true })],
])("over %s", (_name, serve) => {
  const open = async (script, data) => harness().connect(await serve(script, data))

  /** Gives the function that has a call answered with this text, in which ID stands for the call's id. */
  async function parrot() {
    const link = await open(
      ({ id, method, params }) =>
        method === "tools/call" && Buffer.from(params.arguments.text.replace("ID", id), params.arguments.encoding),
    )
    return (text, encoding) => link.call("say", { text, encoding }, { timeoutMs: 20_000 })
  }
  const answer = (fields) => `{"jsonrpc":"2.0","id":ID,${fields}}`

  it("a server that refuses modes of elicitation, or the latest revision, gets an earlier handshake", async () => {
    const link = await open(({ id, method, params }, { text }) => {
      if (method === "tools/call") return text(globalThis.offered)
      if (method !== "initialize") return
      globalThis.offered = params.protocolVersion
      const isKnown = Object.keys(params.capabilities.elicitation).length === 0 && params.protocolVersion < "2025-06"
      const message = 'Unrecognized field "form". Supported: 2025-03-26, 2024-11-05'
      return !isKnown && { jsonrpc: "2.0", id, error: { code: -32603, message } }
    })
    expect(await link.text("t")).toBe("2025-03-26")
  })

  it("a handshake and a listing may have nulls, empty lists for objects, and gaps", async () => {
    const link = await open(({ method, params }, { ok }) => {
      const capabilities = { tools: [], prompts: true, resources: null, logging: null, experimental: [] }
      if (method === "initialize")
        return ok({ capabilities, serverInfo: { name: "php" }, instructions: null, _meta: [] })
      const properties = { a: { default: null, maximum: 2 ** 63 } }
      const tools = [
        { name: "a", description: null, inputSchema: [], annotations: [] },
        null,
        { name: "b", inputSchema: { properties } },
      ]
      if (method === "tools/list") return params ? ok({}) : ok({ tools, nextCursor: null })
      return method === "ping" && ok([])
    })
    expect(link).toMatchObject({ hasPrompts: true, hasResources: false, instructions: "" })
    expect(await run(link.listTools)).toEqual([
      { name: "a", inputSchema: {}, annotations: {} },
      { name: "b", inputSchema: { properties: { a: { default: null, maximum: 2 ** 63 } } } },
    ])
    await run(link.probe(20_000))
  })

  it("so may a result, whose own data stays as it is", async () => {
    const say = await parrot()
    const content = '"content":[{"type":"text","text":"好","annotations":null,"_meta":[]}]'
    const block = { type: "text", text: "好", _meta: {} }
    for (const [text, result] of [
      [
        answer(`"error":null,"method":null,"trace":1,"result":{${content},"isError":null,"_meta":null}`),
        { content: [block] },
      ],
      [answer('"error":{"code":0,"message":""},"result":{"structuredContent":[]}'), { structuredContent: {} }],
      [
        `\uFEFF${answer('"result":{"structuredContent":{"a":null,"params":[],"n":NaN}}')}`,
        { structuredContent: { a: null, params: [], n: "NaN" } },
      ],
      [`[${answer('"result":null')}]`, {}],
    ]) {
      expect(await run(say(text))).toEqual(result)
    }
    const error = '"result":null,"error":{"code":-32603,"message":"Internal error","data":{"order":725000000000000433}}'
    expect(await failure(say(answer(error)))).toMatchObject({ detail: 'Internal error {"order":"725000000000000433"}' })
  })

  it("a number that a double cannot hold keeps its digits", async () => {
    const say = await parrot()
    const content = '[{"type":"text","text":"id: 725000000000000433","annotations":{"priority":0.80000000000000004}}]'
    expect(
      await run(say(answer(`"result":{"content":${content},"structuredContent":{"ids":[725000000000000433,7]}}`))),
    ).toEqual({
      content: [{ type: "text", text: "id: 725000000000000433", annotations: { priority: 0.8 } }],
      structuredContent: { ids: ["725000000000000433", 7] },
    })
  })

  it("an answer that cannot be read fails its call at once, and says why", async () => {
    const say = await parrot()
    // The second character's last byte in GBK is a backslash, which breaks the JSON too.
    for (const gbk of ["\xc4\xe3\xba\xc3", "\xc4\xe3\x95\x5c"]) {
      expect(
        await failure(say(answer(`"result":{"content":[{"type":"text","text":"${gbk}"}]}`), "latin1")),
      ).toMatchObject({
        mayHaveRun: true,
        reason: { reason: { code: "server.notUtf8" } },
      })
    }
    expect(await failure(say(answer('"error":"no such order"')))).toMatchObject({
      reason: { _tag: "ProtocolFault", detail: expect.stringContaining("no such order") },
    })
  })
})

it.each([
  ["9007199254740993", true],
  ["-1152921504606846976", true],
  ["12345678901234.56789012", true],
  ["1e400", true],
  ["9007199254740992", false],
  ["725000000000000400", false],
  ["0.30000000000000004", false],
  ["1.500000000000000000", false],
  ["1E+21", false],
])("%s is quoted: %s", (number, isQuoted) => {
  const around = (value) => `{"a\\"${number}\\\\":[${value}]}`
  expect(quoteInexactNumbers(around(number))).toBe(around(isQuoted ? `"${number}"` : number))
})

it.each([
  ["leads to the next page", { tools: [{ name: "c" }] }, ["a", "b", "c"]],
  ["begins the listing again", undefined, ["a", "b"]],
  ["is refused", "refused", ["a", "b"]],
])("an empty cursor that %s", async (_what, afterEmpty, names) => {
  const server = await scriptedHttp(({ id, method, params }, { ok }) => {
    if (method !== "tools/list") return
    if (params?.cursor === "2") return ok({ tools: [{ name: "b" }], nextCursor: "" })
    if (params?.cursor !== "" || !afterEmpty) return ok({ tools: [{ name: "a" }], nextCursor: "2" })
    return afterEmpty.tools ? ok(afterEmpty) : { jsonrpc: "2.0", id, error: { code: -32602, message: "bad cursor" } }
  })
  const link = await harness().connect(remote(server))
  expect((await run(link.listTools)).map(({ name }) => name)).toEqual(names)
})

it.each([400, 500])("an empty cursor that is refused with HTTP %i ends the listing", async (status) => {
  const server = await scriptedHttp(
    ({ method }, { ok }) => (method === "tools/list" ? ok({ tools: [{ name: "a" }], nextCursor: "" }) : undefined),
    {
      before: (_request, response, message) => message?.params?.cursor === "" && response.writeHead(status).end("bad"),
    },
  )
  const link = await harness().connect(remote(server))
  expect(await run(link.listTools)).toMatchObject([{ name: "a" }])
})

describe("text on a process's stdout", () => {
  it("with no line break does not lose the answer after it", async () => {
    const program = scriptedProgram(({ method, params }, { text, print }) => {
      if (method !== "tools/call") return
      process.stdout.write('Working on {"id": 7}... ')
      if (params.name !== "last") return
      print(text("last"))
      process.exit()
    })
    const link = await harness().connect(local(program))
    expect([await link.text("t"), link.seen.log]).toEqual(["done", ['Working on {"id": 7}...']])
    expect(await link.text("last")).toBe("last")
  })

  it("that traces other messages is not taken for the answer", async () => {
    const program = scriptedProgram((message, { text, print, ok }) => {
      if (message.method !== "tools/call") return
      for (const traced of [message, ok({ action: "decline" }), text("another's")])
        print(`Got ${JSON.stringify(traced)}`)
    })
    expect(await (await harness().connect(local(program))).text("t")).toBe("done")
  })
})

it("progress under a token that the server made up extends the only call", async () => {
  const program = scriptedProgram(({ method }, { print, text }) => {
    if (method !== "tools/call") return
    for (let step = 0; step < 20; step++) {
      print({
        jsonrpc: "2.0",
        method: "notifications/progress",
        params: { progressToken: "job-1", progress: step, total: null },
      })
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100)
    }
    return text("long")
  })
  expect(await (await harness().connect(local(program))).text("t", {}, { timeoutMs: 1250 })).toBe("long")
})

it.each(["2025-06-18", "2026-07-28"])(
  "a result that misses its output schema comes as it is in %s",
  async (revision) => {
    const result = { content: [{ type: "table", rows: 1 }], structuredContent: { total: "many" } }
    const server = await scriptedHttp(({ method }, { ok }) => {
      if (method === "server/discover")
        return ok({ supportedVersions: [revision], capabilities: { tools: {} }, ttlMs: 0, cacheScope: "private" })
      return method === "tools/call" && ok(result)
    })
    const handshake = { era: revision > "2026" ? "modern" : "legacy", sse: false }
    const link = await harness().connect(remote(server), { handshake })
    const outputSchema = { type: "object", properties: { total: { type: "number" } } }
    const tool = { name: "t", description: "", inputSchema: {}, outputSchema }
    expect([link.handshake, await run(link.call("t", {}, { tool }))]).toEqual([handshake, result])
  },
)
