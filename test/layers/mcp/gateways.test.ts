// What load balancers, gateways and handwritten HTTP servers do.
import zlib from "node:zlib"
import { describe, expect, it } from "vitest"
import { Redirects } from "../../../src/layers/mcp/http/redirects.ts"
import { sendJson } from "../../support/servers/http.ts"
import { scriptedHttp } from "../../support/servers/scripted.ts"
import { failure, harness, remote, run, until } from "./harness.ts"

const behind = (before, options) => scriptedHttp(undefined, { before, ...options })
const calls = ({ requests }) => requests.filter(({ method }) => method === "tools/call")
const DONE = (id) => JSON.stringify({ jsonrpc: "2.0", id, result: { content: [{ type: "text", text: "done" }] } })

describe("a session that has ended", () => {
  async function expiring(refuse, admits = () => true) {
    const state = { sessions: 0, live: undefined }
    const server = await behind((request, response, message) => {
      if (!message) return
      if (!admits()) return refuse(response)
      if (message.method === "initialize")
        response.setHeader("mcp-session-id", (state.live = `a1b2c3d4e5f6${++state.sessions}`))
      else if (request.headers["mcp-session-id"] !== state.live) refuse(response)
    })
    const link = await harness().connect(remote(server))
    await run(link.listTools)
    state.live = undefined
    return link
  }

  it.each([
    [401, { Code: "SessionExpired", Message: "session a1b2c3d4e5f61 is expired" }],
    [400, { error: "No active session" }],
    [400, { error: "Invalid or expired session" }],
    [400, { msg: "会话已过期" }],
    [410, { error: "gone" }],
    [401, { error: "invalid_token" }],
  ])("with %i %j did not run the call, and needs no login", async (status, body) => {
    const link = await expiring((response) => sendJson(response, status, body))
    expect(await failure(link.call("t"))).toMatchObject({
      mayHaveRun: false,
      reason: { _tag: "ConnectionLost", detail: expect.stringContaining(JSON.stringify(body)) },
    })
  })

  it("is not the reason if the credentials open no other", async () => {
    let isValid = true
    const link = await expiring(
      (response) => sendJson(response, 401, { error: "invalid_token" }),
      () => isValid,
    )
    isValid = false
    expect(await failure(link.call("t"))).toMatchObject({ mayHaveRun: false, reason: { _tag: "Unauthorized" } })
  })
})

it("cookies go back to their origin, for their own link, beside the entry's", async () => {
  let routes = 0
  const server = await behind((_request, response, message) => {
    const expires = "Expires=Wed, 01 Jan 2200 00:00:00 GMT"
    if (message?.method === "initialize")
      response.setHeader("set-cookie", [`route=${++routes}; ${expires}`, "far=1; Path=/far", "once=1"])
    if (message?.method === "tools/call") response.setHeader("set-cookie", "once=; Max-Age=0")
  })
  const { connect } = harness()
  const launch = remote(server, { headers: { Cookie: ["own=1; route=0"] } })
  const links = [await connect(launch), await connect(launch)]
  for (const link of [...links, links[0]]) await link.text("t")
  expect(calls(server).map(({ headers }) => headers.cookie)).toEqual([
    "own=1; route=1; once=1",
    "own=1; route=2; once=1",
    "own=1; route=1",
  ])
})

it.each([
  ["deflate", zlib.deflateRawSync],
  ["zstd", zlib.zstdCompressSync],
  ["X-Gzip", zlib.gzipSync],
  ["gzip, br", (text) => zlib.brotliCompressSync(zlib.gzipSync(text))],
  ["utf-8", (text) => text],
])("we name the encodings that we accept, and read %s", async (encoding, compress) => {
  const headers = { "content-type": "application/json", "content-encoding": encoding }
  const server = await behind(
    (_request, response, message) =>
      message?.method === "tools/call" && response.writeHead(200, headers).end(compress(DONE(message.id))),
  )
  expect(await (await harness().connect(remote(server))).text("t")).toBe("done")
  expect(calls(server)[0].headers["accept-encoding"]).toBe("gzip, deflate, br, zstd")
})

it.each([
  ["JSON as plain text", "text/plain", DONE],
  ["JSON with no id", "application/json", () => DONE(null)],
  ["events as JSON", "application/json", (id) => `event: message\ndata: ${DONE(id)}\n\n`],
  ["an event with no blank line after it", "text/event-stream", (id) => `data: ${DONE(id)}`],
  [
    "an event of several lines",
    "text/event-stream",
    (id) => `data: hello\r\n\r\ndata: ${DONE(id).replace(",", ",\r\ndata: ")}\r\n\r\n`,
  ],
])("an answer may be %s", async (_what, type, body) => {
  const server = await behind(
    (_request, response, message) =>
      message?.method === "tools/call" && response.writeHead(200, { "content-type": type }).end(body(message.id)),
  )
  expect(await (await harness().connect(remote(server))).text("t")).toBe("done")
})

it.each([200, 204, 400, 502])("a server works that answers `initialized` with %i", async (status) => {
  const server = await behind(
    (_request, response, message) =>
      message?.method === "notifications/initialized" && response.writeHead(status).end(),
  )
  expect(await (await harness().connect(remote(server))).text("t")).toBe("done")
  await until(() => expect(server.requests.map(({ verb }) => verb)).toContain("GET"))
})

it("one 503 to a session's event stream does not end change notifications", async () => {
  let opened = 0
  const server = await behind(({ method }, response) => {
    if (method !== "GET") return
    if (++opened === 1) return response.writeHead(503).end()
    response.writeHead(200, { "content-type": "text/event-stream" })
    response.write('data: {"jsonrpc":"2.0","method":"notifications/tools/list_changed","params":null,"id":null}\n\n')
  })
  const link = await harness().connect(remote(server))
  await until(() => expect(link.seen.changes).toBe(2))
})

describe("an error shows what was said, and where", () => {
  it.each([
    [200, '{"code":1001,"msg":"Your plan has ended"}', "ProtocolFault"],
    [200, "<html><style>p { color: red }</style><p>Your plan has ended</p>", "WrongTransport"],
    [403, "<html><h1>Your plan has ended</h1>", "Unauthorized"],
  ])("for %i %s", async (status, body, _tag) => {
    const server = await behind((_request, response) => response.writeHead(status).end(body))
    const said = body.startsWith("<") ? "Your plan has ended" : body
    expect(await harness().refusal(remote({ url: `${server.url}?key=abc` }))).toMatchObject({
      _tag,
      detail: `HTTP ${status} ${said} (${server.url})`,
    })
  })

  it("for an SSE server whose message address is wrong", async () => {
    const server = await behind(
      ({ url }, response) => url === "/messages" && response.writeHead(404).end("Not Found"),
      { sse: true },
    )
    expect(await harness().refusal(remote(server, { type: "sse" }))).toMatchObject({
      detail: `HTTP 404 Not Found (${server.origin}/messages)`,
    })
    expect(await harness().refusal(remote(server))).toMatchObject({
      detail: `HTTP 404 Not Found (${server.origin}/messages)`,
    })
  })
})

describe("a redirect within the origin", () => {
  it.each([301, 302, 308])("is followed with its POST for %i", async (status) => {
    const server = await behind(
      ({ url }, response) => url === "/mcp" && response.writeHead(status, { location: "/mcp/" }).end(),
    )
    expect(await (await harness().connect(remote(server))).text("t")).toBe("done")
  })

  it.each([302, 303])("is not followed for a call that alone gets %i, since it may have run", async (status) => {
    const server = await behind(
      (_request, response, message) =>
        message?.method === "tools/call" && response.writeHead(status, { location: "/outcome" }).end(),
    )
    expect(await failure((await harness().connect(remote(server))).call("t"))).toMatchObject({
      mayHaveRun: true,
      reason: { detail: expect.stringContaining("/outcome") },
    })
    expect(calls(server)).toHaveLength(1)
  })

  it("stays on HTTPS when a server behind a proxy names HTTP", () => {
    const moved = new Response(null, { status: 307, headers: { location: "http://mcp.test/mcp/" } })
    const adapted = new Redirects().adapt(new URL("https://mcp.test/mcp"), moved, false)
    expect(adapted.headers.get("location")).toBe("https://mcp.test/mcp/")
  })
})
