// Servers written without an SDK, which bend the protocol in ways that the plain client puts up with.
import { json } from "node:stream/consumers"
import zlib from "node:zlib"
import { describe, expect, it } from "vitest"
import { listen, sendJson } from "../../support/servers/http.ts"
import { failure, harness, remote, run } from "./harness.ts"

const RESULTS = {
  initialize: {
    protocolVersion: "2025-06-18",
    capabilities: { tools: {}, resources: {}, prompts: {} },
    serverInfo: { name: "bridge", version: "1" },
  },
  ping: {},
  "tools/list": { tools: [{ name: "order", inputSchema: { type: "object" } }] },
  "tools/call": { content: [{ type: "text", text: "placed" }] },
  "resources/list": { resources: [{ uri: "note://1", name: "note" }] },
  "resources/read": { contents: [{ text: "a note" }] },
  "prompts/get": { messages: [{ role: "user", content: "Review it." }] },
}

const fault = (id, code, message) => ({ jsonrpc: "2.0", id, error: { code, message } })

/** `quirks` answer methods in the server's place. `reply` sends every other answer. */
async function connected(quirks = {}, reply = (response, answer) => sendJson(response, 200, answer)) {
  const methods = []
  const { origin } = await listen(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end()
    const { id, method } = await json(request)
    methods.push(method)
    response.setHeader("mcp-session-id", "only")
    if (quirks[method]) return quirks[method](response, id)
    if (id === undefined) return response.writeHead(202).end()
    reply(response, { jsonrpc: "2.0", id, result: RESULTS[method] })
  })
  return { methods, link: await harness().connect(remote({ url: origin })) }
}

describe("a tool's error that reads like a lost session", () => {
  it.each([
    [404, "Order 17 not found"],
    [400, "2 of 3 orders sent; broker: session expired"],
    [400, "Session expired"],
    [404, "Session not found"],
  ])("%i %j is its answer", async (status, detail) => {
    const { link } = await connected({
      "tools/call": (response, id) => sendJson(response, status, fault(id, 1, detail)),
    })
    expect(await failure(link.call("order"))).toMatchObject({ _tag: "Rejected", detail })
  })

  it("keeps the session unless it names it, since the server may check it for calls alone", async () => {
    let detail = "Order 17 not found"
    const { link } = await connected({ "tools/call": (response) => sendJson(response, 404, { detail }) })
    await failure(link.call("order"))
    expect(await run(link.listTools)).toHaveLength(1)
    detail = "Session not found"
    expect(await failure(link.call("order"))).toMatchObject({ mayHaveRun: true })
    expect(await run(link.lost)).toMatchObject({ _tag: "ConnectionLost" })
  })

  it.each([404, 422])("%i with no JSON-RPC in it may have run, and blames no transport", async (status) => {
    const { link } = await connected({
      "tools/call": (response) => sendJson(response, status, { detail: "no such order" }),
    })
    expect(await failure(link.call("order"))).toMatchObject({
      mayHaveRun: true,
      reason: { _tag: "ProtocolFault", detail: expect.stringContaining("no such order") },
    })
  })
})

it("a lost session is seen though ping still answers", async () => {
  const unknown = (response) => sendJson(response, 400, { error: "No valid session ID provided" })
  const { link } = await connected({ "tools/call": unknown, "tools/list": unknown })
  expect(await failure(link.call("order"))).toMatchObject({ mayHaveRun: false, reason: { _tag: "ConnectionLost" } })
})

it.each([
  ["fails with 400", (response) => sendJson(response, 400, { detail: "Unknown method" })],
  ["fails with 500", (response) => response.writeHead(500).end()],
  ["is not found", (response, id) => sendJson(response, 404, fault(id, -32601, "Method not found"))],
  ["is ignored", () => {}],
])("a server is healthy though its ping %s", async (_, ping) => {
  const { link, methods } = await connected({ ping })
  await run(link.probe(4000))
  expect(methods).toContain("ping")
  expect(await link.text("order")).toBe("placed")
})

it("a server that fails on everything is not healthy", async () => {
  const broken = (response) => response.writeHead(500).end()
  const { link } = await connected({ ping: broken, "tools/list": broken })
  expect(await failure(link.probe(30_000))).toMatchObject({
    _tag: "ProtocolFault",
    detail: expect.stringMatching(/^HTTP 500 \(http:/),
  })
})

it("ids that come back as text lose no tool", async () => {
  const { link } = await connected({}, (response, answer) => sendJson(response, 200, { ...answer, id: `${answer.id}` }))
  expect(await run(link.listTools)).toMatchObject([{ name: "order" }])
})

it.each([
  ["gzip", zlib.gzipSync, "application/json"],
  ["deflate", zlib.deflateSync, "application/json"],
  ["br", zlib.brotliCompressSync, "text/event-stream"],
])("answers in %s are read", async (encoding, compress, type) => {
  const headers = { "content-type": type, "content-encoding": encoding }
  const framed = (text) => (type === "application/json" ? text : `data: ${text}\n\n`)
  const { link } = await connected(
    { "notifications/initialized": (response) => response.writeHead(202, headers).end() },
    (response, answer) => response.writeHead(200, headers).end(compress(framed(JSON.stringify(answer)))),
  )
  expect(await link.text("order")).toBe("placed")
})

it("resources outlast a failing list of templates, and loose contents and prompts are read", async () => {
  const { link } = await connected({
    "resources/templates/list": (response, id) => sendJson(response, 200, fault(id, -32603, "oops")),
  })
  expect(await run(link.listResources)).toMatchObject([{ uri: "note://1" }])
  expect(await run(link.readResource("note://1", {}))).toEqual([{ uri: "note://1", text: "a note" }])
  expect(await run(link.getPrompt("review", {}))).toBe("Review it.")
})

it("an untyped SSE server that names another origin is refused for that", async () => {
  const { origin, port } = await listen((request, response) => {
    if (request.method !== "GET") return response.writeHead(405).end()
    response.writeHead(200, { "content-type": "text/event-stream" })
    response.write(`event: endpoint\ndata: http://localhost:${port}/messages\n\n`)
  })
  expect((await harness().refusal(remote({ url: origin }))).detail).toMatch(/origin/i)
})
