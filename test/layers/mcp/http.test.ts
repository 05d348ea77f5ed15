import { execFileSync, spawn } from "node:child_process"
import dns from "node:dns"
import { once } from "node:events"
import fs from "node:fs"
import http from "node:http"
import { createRequire } from "node:module"
import net from "node:net"
import path from "node:path"
import tls from "node:tls"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest"
import { scratch } from "../../support/scratch.ts"
import { httpServer, listen, sendJson } from "../../support/servers/http.ts"
import { failure, harness, remote, run, until } from "./harness.ts"

// No name is ever looked up for real.
beforeEach(() => {
  const lookup = vi.spyOn(dns, "lookup").mockImplementation((hostname, _options, done) => {
    if (hostname === "127.0.0.1")
      return process.nextTick(done, null, _options.all ? [{ address: hostname, family: 4 }] : hostname, 4)
    process.nextTick(
      done,
      Object.assign(new Error("getaddrinfo ENOTFOUND"), { code: "ENOTFOUND", syscall: "getaddrinfo", hostname }),
    )
  })
  return () => lookup.mockRestore()
})

function certificate() {
  const [key, cert] = ["key", "cert"].map((name) => path.join(scratch().dir, name))
  const subject = ["-subj", "/CN=mcp.test", "-addext", "subjectAltName=DNS:mcp.test,IP:127.0.0.1"]
  const curve = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
  execFileSync("openssl", ["req", "-x509", "-nodes", ...curve, ...subject, "-keyout", key, "-out", cert], {
    stdio: "ignore",
  })
  return { key: fs.readFileSync(key, "utf8"), cert: fs.readFileSync(cert, "utf8") }
}

/** A server whose next requests can be answered by `answer` in its place. */
async function scripted(options = {}) {
  const script = { answer: undefined }
  const server = await httpServer({
    ...options,
    intercept: (request, response) => request.method === "POST" && script.answer?.(request, response),
  })
  return { server, script, link: await harness().connect(remote(server)) }
}

describe("a server that restarts", () => {
  it.each([404, 400])(
    "and answers %i never ran any of the calls, even if the link closes at the first",
    async (unknownSessionStatus) => {
      const server = await httpServer({ unknownSessionStatus })
      const link = await harness().connect(remote(server))
      await Promise.all(Array.from({ length: 8 }, () => link.text("who")))
      await server.restart()
      void run(link.lost).then(link.close)
      const errors = await Promise.all(Array.from({ length: 8 }, () => failure(link.call("write"))))
      expect(errors.map(({ mayHaveRun, reason }) => [mayHaveRun, reason._tag])).toEqual(
        errors.map(() => [false, "ConnectionLost"]),
      )
      expect(server.calls.filter(({ call }) => call === "write")).toEqual([])
    },
  )

  it.each([
    [401, "Unauthorized: Session not found"],
    [400, "Invalid session"],
    [400, "Bad Request: Unknown Mcp-Session-Id header"],
  ])("and answers %i %j has lost the session", async (status, message) => {
    const { link, script } = await scripted()
    script.answer = (_request, response) => sendJson(response, status, { error: { code: -32000, message } })
    expect(await failure(link.call("write"))).toMatchObject({ mayHaveRun: false, reason: { _tag: "ConnectionLost" } })
  })

  it("with no sessions serves the very next call, whatever sockets were kept", async () => {
    const server = await httpServer({ modernOnly: true })
    const link = await harness().connect(remote(server))
    for (let round = 0; round < 20; round++) {
      await Promise.all([link.text("write"), link.text("write")])
      await server.restart()
    }
    expect(server.calls).toHaveLength(40)
  })
})

describe("a server that stops", () => {
  it("refuses a call, which then did not run", async () => {
    const server = await httpServer()
    const link = await harness().connect(remote(server))
    await link.text("who")
    await server.stop()
    const reason = { _tag: "Refused", host: `127.0.0.1:${server.port}` }
    expect(await failure(link.call("write"))).toMatchObject({ mayHaveRun: false, reason })
    expect(await harness().refusal(remote(server))).toMatchObject(reason)
  })

  it.each([{}, { sse: true }])("is noticed while idle, by its event stream: %j", async (options) => {
    const server = await httpServer(options)
    const link = await harness().connect(remote(server))
    await link.text("add_tool", { name: "fresh" })
    await link.text("who")
    await server.stop()
    expect(await run(link.lost)).toMatchObject({ _tag: options.sse ? "ConnectionLost" : "Refused" })
  })

  it("fails a call in flight that awaits plain JSON", async () => {
    const server = await httpServer({ json: true })
    const link = await harness().connect(remote(server))
    expect(await failure(link.call("crash"))).toMatchObject({ mayHaveRun: true, reason: { _tag: "ConnectionLost" } })
    expect([await link.text("who"), server.calls.length]).toEqual(["fixture", 2])
  })
})

describe.each(["streamableHttp", "sse"])("server-everything over %s", (kind) => {
  async function start(port) {
    const script = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js")
    const preload = path.join(import.meta.dirname, "../../support/servers/loopback-only.ts")
    const child = spawn(process.execPath, ["--import", preload, script, kind], { env: { PORT: String(port) } })
    onTestFinished(() => child.kill("SIGKILL"))
    let output = ""
    child.stdout.resume()
    child.stderr.on("data", (chunk) => (output += chunk))
    await until(() => expect(output).toContain(`port ${port}`))
    return () => child.kill("SIGKILL") && once(child, "exit")
  }

  it("tells a call after a restart from one that was cut off", async () => {
    const { port, origin, stop } = await listen(() => {})
    await stop()
    const launch = remote({ url: `${origin}/${kind === "sse" ? "sse" : "mcp"}` })
    const { connect } = harness()
    let kill = await start(port)
    const first = await connect(launch)
    expect(await first.text("echo", { message: "hi" })).toBe("Echo: hi")
    await kill()
    kill = await start(port)
    expect(await failure(first.call("echo", { message: "hi" }))).toMatchObject({ mayHaveRun: false })

    const second = await connect(launch, { handshake: first.handshake })
    const cut = failure(
      second.call("trigger-long-running-operation", { duration: 100, steps: 1 }, { timeoutMs: 100_000 }),
    )
    await second.text("echo", { message: "sent later" })
    await kill()
    expect(await cut).toMatchObject({
      mayHaveRun: true,
      reason: { _tag: expect.stringMatching(/^(Refused|ConnectionLost)$/) },
    })
  })
})

describe("a server that hangs", () => {
  it("is waited for past the time after which an idle socket is closed", async () => {
    const link = await harness().connect(remote(await httpServer({ json: true })))
    expect(await link.text("sleep", { ms: 4500 })).toBe("slept@fixture")
  })

  it("times out a start and a probe, works again afterwards, and does not hold up a close", async () => {
    const server = await httpServer()
    const { connect, refusal } = harness()
    const link = await connect(remote(server))
    server.frozen = true
    expect(await refusal(remote(server), { startupTimeoutMs: 200 })).toMatchObject({
      _tag: "TimedOut",
      during: "start",
    })
    expect(await failure(link.probe(200))).toMatchObject({ _tag: "TimedOut", during: "probe" })
    server.frozen = false
    expect(await link.text("who")).toBe("fixture")
    server.frozen = true
    await link.close()
    expect(server.requests.at(-1).method).toBe("DELETE")
  })

  it.each([undefined, "sse"])("lets its start be interrupted: %s", async (type) => {
    const sockets = []
    const { origin } = await listen((request) => sockets.push(request.socket))
    const { runtime, connecting } = harness()
    const start = runtime.runFork(Effect.scoped(connecting(remote({ url: origin }, { type }))))
    await until(() => expect(sockets).toHaveLength(1))
    await run(Fiber.interrupt(start))
    await until(() => expect(sockets.map(({ closed }) => closed)).toEqual([true]))
  })
})

describe("sessions", () => {
  it.each([{}, { sse: true }])("end with their links: %j", async (options) => {
    const server = await httpServer(options)
    const { connect } = harness()
    for (let round = 0; round < 20; round++) await (await connect(remote(server))).close()
    await until(() => expect(server.sessions.size).toBe(0))
  })

  it("end even when the start is interrupted before the server has answered", async () => {
    const held = Promise.withResolvers()
    const server = await httpServer({ intercept: () => held.promise })
    const { runtime, connecting } = harness()
    const start = runtime.runFork(Effect.scoped(connecting(remote(server))))
    await until(() => expect(server.requests).toHaveLength(1))
    const interrupted = run(Fiber.interrupt(start))
    setTimeout(() => held.resolve(), 20)
    await interrupted
    await until(() =>
      expect([server.requests.map(({ method }) => method), server.sessions.size]).toEqual([["POST", "DELETE"], 0]),
    )
  })

  it("survive a server that answers the event stream's GET with 404", async () => {
    const server = await httpServer({
      intercept: (request, response) => request.method === "GET" && sendJson(response, 404, {}),
    })
    const link = await harness().connect(remote(server))
    await until(() => expect(server.requests.map(({ method }) => method)).toContain("GET"))
    expect([await link.text("who"), await link.text("who")]).toEqual(["fixture", "fixture"])
  })

  it("start with the handshake that worked last time", async () => {
    const server = await httpServer({ sse: true })
    await harness().connect(remote(server), { handshake: { era: "legacy", sse: true } })
    expect(server.requests[0].method).toBe("GET")
  })
})

it("one 503 to a subscription does not end change notifications", async () => {
  const isListen = ({ headers }) => headers["mcp-method"] === "subscriptions/listen"
  const server = await httpServer({
    modernOnly: true,
    intercept: (request, response) =>
      isListen(request) && server.requests.filter(isListen).length === 1 && sendJson(response, 503, "busy"),
  })
  const { connect, advance } = harness({ testClock: true })
  const link = await connect(remote(server))
  await until(() => expect(link.seen.log.join()).toMatch(/Cannot listen.*503/))
  await advance("5 seconds")
  await until(() => expect(link.seen.changes).toBe(1))
  await link.text("add_tool", { name: "fresh" })
  await until(() => expect(link.seen.changes).toBe(2))
})

describe("errors", () => {
  it.each([
    [401, { mayHaveRun: false, reason: { _tag: "Unauthorized" } }],
    [403, { mayHaveRun: false, reason: { _tag: "Unauthorized", canLogIn: false } }],
    [
      500,
      { mayHaveRun: true, reason: { _tag: "ProtocolFault", detail: expect.stringContaining('HTTP 500 "no: ***"') } },
    ],
    [504, { mayHaveRun: true, reason: { _tag: "ConnectionLost" } }],
    [200, { mayHaveRun: true, reason: { _tag: "ProtocolFault" } }],
  ])("a call answered with HTTP %i and no result", async (status, expected) => {
    const { link, script } = await scripted()
    script.answer = (_request, response) => sendJson(response, status, "no: hunter2-secret")
    expect(await failure(link.call("write"))).toMatchObject(expected)
  })

  it("a tool's own complaint about a session is not taken for a lost one", async () => {
    const { link, script } = await scripted()
    const error = { code: -32603, message: "broker session expired" }
    script.answer = (_request, response) => sendJson(response, 400, { jsonrpc: "2.0", id: 1, error })
    expect(await failure(link.call("write"))).toMatchObject({ _tag: "Rejected", detail: error.message })
    // No tool answers a probe.
    expect(await failure(link.probe(30_000))).toMatchObject({ _tag: "ProtocolFault" })
  })

  it("over SSE too, a call is not sent again for what only it was told of a session", async () => {
    const { link, script } = await scripted({ sse: true })
    script.answer = (_request, response) => {
      script.answer = undefined
      return sendJson(response, 400, { error: "Invalid session id" })
    }
    expect(await failure(link.call("write"))).toMatchObject({ mayHaveRun: true })
  })

  it("a wrong path, a web page and a wrong type are the wrong transport", async () => {
    const { refusal } = harness()
    const [server, old] = [await httpServer(), await httpServer({ sse: true })]
    const page = await listen((_request, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end("<p>Hi</p>"),
    )
    expect(await refusal(remote({ url: `${server.origin}/else` }))).toMatchObject({
      _tag: "WrongTransport",
      detail: `HTTP 404 No such path (${server.origin}/else)`,
    })
    for (const launch of [
      remote({ url: page.origin }),
      remote(old, { type: "http" }),
      remote(server, { type: "sse" }),
    ]) {
      expect(await refusal(launch)).toMatchObject({ _tag: "WrongTransport" })
    }
  })

  it("a name that does not resolve, an untrusted certificate and https on a plain port", async () => {
    const { refusal } = harness()
    expect(await refusal(remote({ url: "http://mcp.test/mcp" }))).toMatchObject({
      _tag: "DnsFailure",
      host: "mcp.test",
    })
    expect(await refusal(remote(await httpServer({ tls: certificate() })))).toMatchObject({
      _tag: "TlsFailure",
      detail: expect.stringContaining("self-signed"),
    })
    const { url } = await httpServer()
    expect(await refusal(remote({ url: url.replace("http", "https") }))).toMatchObject({ _tag: "TlsFailure" })
  })
})

describe("headers", () => {
  it.each([{}, { sse: true }, { modernOnly: true }])(
    "are filled in for each of many parallel calls: %j",
    async (options) => {
      const server = await httpServer(options)
      const headers = {
        Authorization: ["Bearer own"],
        "X-Call": [{ fill: "uuid" }],
        "X-Session": ["s-", { fill: "session" }],
      }
      const link = await harness().connect(remote(server, { headers }))
      const ids = Array.from({ length: 50 }, (_, index) => `${index}`)
      await Promise.all(ids.map((text) => link.text("echo", { text }, { sessionId: text })))
      expect(server.calls.map((call) => call.headers["x-session"])).toEqual(
        server.calls.map(({ args }) => `s-${args.text}`),
      )
      expect(new Set(server.calls.map((call) => call.headers["x-call"])).size).toBe(50)
      expect(new Set(server.requests.map((request) => request.headers.authorization))).toEqual(new Set(["Bearer own"]))

      await link.text("who")
      await link.text("who", {}, { sessionId: "a\r\nX-Evil: 1" })
      const [none, odd] = server.calls.slice(50).map((call) => call.headers["x-session"])
      expect([none, odd]).toEqual([server.requests[0].headers["x-session"], "s-a%0D%0AX-Evil:%201"])
    },
  )

  it("follow a redirect within the origin, and never to another", async () => {
    const elsewhere = await httpServer()
    const targets = { "/moved": "/mcp", "/away": elsewhere.url }
    const server = await httpServer({
      intercept: ({ url }, response) => targets[url] && response.writeHead(307, { location: targets[url] }).end(),
    })
    const { connect, refusal } = harness()
    const at = (route) => remote({ url: server.origin + route }, { headers: { "X-Api-Key": ["k"] } })
    await (await connect(at("/moved"))).text("who")
    expect(server.calls).toMatchObject([{ headers: { "x-api-key": "k" } }])
    expect(await refusal(at("/away"))).toMatchObject({
      _tag: "WrongTransport",
      detail: expect.stringContaining(elsewhere.url),
    })
    expect(elsewhere.requests).toEqual([])
  })
})

describe("proxy variables", () => {
  /** Forwards everything to one loopback port. */
  async function proxyTo({ port }) {
    const seen = []
    const proxy = await listen((request, response) => {
      seen.push(request.url)
      const { method, headers } = request
      const onward = http.request({ host: "127.0.0.1", port, path: "/mcp", method, headers }, (answer) => {
        answer.on("error", () => {}).pipe(response.writeHead(answer.statusCode, answer.headers))
      })
      request.pipe(onward.on("error", () => response.destroy()))
    })
    proxy.server.on("connect", (request, socket) => {
      seen.push(request.url)
      socket.write("HTTP/1.1 200 OK\r\n\r\n")
      const onward = net.connect(port, "127.0.0.1").on("error", () => socket.destroy())
      socket
        .on("error", () => onward.destroy())
        .pipe(onward)
        .pipe(socket)
    })
    // A tunnel is no longer the HTTP server's to close.
    const sockets = []
    proxy.server.on("connection", (socket) => sockets.push(socket))
    onTestFinished(() => sockets.forEach((socket) => socket.destroy()))
    return { ...proxy, seen }
  }

  function withVariables(variables) {
    vi.unstubAllEnvs()
    for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined)
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value)
    onTestFinished(() => vi.unstubAllEnvs())
    return harness()
  }

  it("carry remote requests, but not loopback or NO_PROXY ones", async () => {
    const server = await httpServer()
    const proxy = await proxyTo(server)
    const { connect, refusal } = withVariables({
      http_proxy: `127.0.0.1:${proxy.port}`,
      NO_PROXY: "cp.test, direct.test, mcp.test:81",
    })
    await (await connect(remote(server))).text("who")
    expect(await refusal(remote({ url: "http://a.direct.test/mcp" }))).toMatchObject({ _tag: "DnsFailure" })
    expect(proxy.seen).toEqual([])
    const link = await connect(remote({ url: "http://mcp.test/mcp" }))
    for (let round = 0; round < 3; round++) expect(await link.text("who")).toBe("fixture")
    expect(new Set(proxy.seen)).toEqual(new Set(["http://mcp.test/mcp"]))
  })

  it("tunnel https", async () => {
    const keys = certificate()
    const trusted = tls.getCACertificates()
    tls.setDefaultCACertificates([keys.cert])
    onTestFinished(() => tls.setDefaultCACertificates(trusted))
    const server = await httpServer({ tls: keys })
    const proxy = await proxyTo(server)
    const { connect } = withVariables({ HTTPS_PROXY: `127.0.0.1:${proxy.port}` })
    for (const url of ["https://mcp.test/mcp", server.url]) {
      const link = await connect(remote({ url }))
      expect(await link.text("who")).toBe("fixture")
      expect(await failure(link.call("crash"))).toMatchObject({ mayHaveRun: true })
    }
    expect(new Set(proxy.seen)).toEqual(new Set(["mcp.test:443"]))
  })

  it("name a proxy that is down or of another kind", async () => {
    const proxy = await listen(() => {})
    await proxy.stop()
    const refusal = (variables) => withVariables(variables).refusal(remote({ url: "https://mcp.test/mcp" }))
    expect(await refusal({ HTTPS_PROXY: proxy.origin })).toMatchObject({
      _tag: "Refused",
      host: `127.0.0.1:${proxy.port} (proxy)`,
    })
    expect(await refusal({ all_proxy: `socks5://127.0.0.1:${proxy.port}` })).toMatchObject({ _tag: "InvalidInput" })
  })
})
