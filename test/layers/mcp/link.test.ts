import { pathToFileURL } from "node:url"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { describe, expect, it } from "vitest"
import { TOOLS } from "../../support/servers/fixture.ts"
import { httpServer } from "../../support/servers/http.ts"
import { stdioServer } from "../../support/servers/stdio.ts"
import { failure, harness, local, remote, run, until } from "./harness.ts"

const overStdio = (fixed) => async (options) => {
  const server = stdioServer({ ...fixed, ...options })
  return { launch: local(server.config), events: server.events }
}
const overHttp = (fixed) => async (options) => {
  const server = await httpServer({ ...fixed, ...options })
  return { launch: remote(server), events: () => server.events }
}

const WAYS = [
  ["stdio", overStdio({}), { era: "legacy", sse: false }],
  ["stdio, 2026", overStdio({ modernOnly: true }), { era: "modern", sse: false }],
  ["Streamable HTTP", overHttp({}), { era: "legacy", sse: false }],
  ["Streamable HTTP, 2026", overHttp({ modernOnly: true }), { era: "modern", sse: false }],
  ["SSE", overHttp({ sse: true }), { era: "legacy", sse: true }],
]

describe.each(WAYS)("a link over %s", (_name, serve, handshake) => {
  async function open(options = {}, request = {}) {
    const { launch, events } = await serve(options)
    const count = (key) => events().filter((event) => event[key]).length
    return { link: await harness().connect(launch, request), count }
  }

  it("offers tools, resources, prompts, roots and a probe", async () => {
    const { link } = await open({ instructions: "Be kind.", pageSize: 4 }, { root: "/some/项目" })
    expect(link).toMatchObject({ handshake, instructions: "Be kind.", hasResources: true, hasPrompts: true })
    expect(await run(link.listTools)).toEqual(TOOLS)
    expect(await link.text("echo", { text: "你好\n" })).toBe("你好\n")
    expect(await run(link.call("fail"))).toMatchObject({ isError: true })
    expect(await failure(link.call("reject"))).toMatchObject({
      _tag: "Rejected",
      code: -32602,
      detail: "not like that",
    })
    expect(await run(link.listResources)).toEqual([
      { uri: "fixture://greeting", name: "greeting", mimeType: "text/plain", template: false },
      { uri: "fixture://items/{id}", name: "item", template: true },
    ])
    expect(await run(link.readResource("fixture://items/7", {}))).toMatchObject([
      { text: "contents of fixture://items/7" },
    ])
    expect(await run(link.listPrompts)).toMatchObject([
      { name: "greet", arguments: [{ name: "name", required: true }] },
    ])
    expect(await run(link.getPrompt("greet", { name: "Li" }))).toBe("Say hello to Li.")
    expect(JSON.parse(await link.text("roots")).roots).toEqual([
      { uri: pathToFileURL("/some/项目").href, name: "项目" },
    ])
    await run(link.probe(30_000))
    await link.text("log", { text: "a note" })
    await until(() => expect(link.seen.log).toContain("[info] a note"))
    await link.text("add_tool", { name: "fresh" })
    await until(() => expect(link.seen.changes).toBe(1))
  })

  it("hands over malformed tools beside the sound ones", async () => {
    const extraTools = [{ name: "schemaless" }, { name: "untyped", inputSchema: { properties: { a: true } } }]
    const { link } = await open({ extraTools })
    expect(await run(link.listTools)).toEqual([...TOOLS, ...extraTools])
  })

  it("cancels at the server a call that is interrupted or times out", async () => {
    const { link, count } = await open()
    const call = Effect.runFork(link.call("sleep", { ms: 100_000 }))
    await until(() => expect(count("call")).toBe(1))
    await run(Fiber.interrupt(call))
    await until(() => expect(count("cancelled")).toBe(1))
    expect(await failure(link.call("sleep", { ms: 100_000 }, { timeoutMs: 700 }))).toMatchObject({
      mayHaveRun: true,
      reason: { _tag: "TimedOut", during: "call", limitMs: 700 },
    })
    await until(() => expect(count("cancelled")).toBe(2))
    expect(await link.text("who")).toBe("fixture")
  })

  it("extends a call's limit on progress, and stops it while the user answers", async () => {
    const { link } = await open()
    const accept = { action: "accept", content: { name: "Li" } }
    const questions = []
    const elicit = (question) => Effect.sync(() => questions.push(question)).pipe(Effect.as(accept), Effect.delay(2000))
    expect(JSON.parse(await link.text("elicit"))).toEqual({ action: "decline" })
    const [answer, slept] = await Promise.all([
      link.text("elicit", {}, { timeoutMs: 1500, elicit }),
      link.text("sleep", { ms: 2000, progressEveryMs: 100 }, { timeoutMs: 1500 }),
    ])
    expect([JSON.parse(answer), slept]).toEqual([accept, "slept@fixture"])
    expect(questions).toMatchObject([{ server: "test", message: "What is your name?" }])
  })

  it("says that a call cut off in flight may have run, and does not repeat it", async () => {
    const { link, count } = await open()
    expect(await failure(link.call("crash"))).toMatchObject({
      mayHaveRun: true,
      reason: { _tag: expect.stringMatching(/^(Exited|ConnectionLost)$/) },
    })
    expect(count("call")).toBe(1)
  })
})

describe.each([WAYS[1], WAYS[2], WAYS[3]])("parallel questions over %s", (_name, serve) => {
  it("each reach their own caller", async () => {
    const link = await harness().connect((await serve({})).launch)
    const names = ["a", "b", "c", "d"]
    const answers = await Promise.all(
      names.map((name) =>
        link.text("elicit", {}, { elicit: () => Effect.succeed({ action: "accept", content: { name } }) }),
      ),
    )
    expect(answers.map((answer) => JSON.parse(answer).content.name)).toEqual(names)
  })
})

describe("a question that does not name its call", () => {
  const as = (sessionId) => ({
    sessionId,
    elicit: () => Effect.succeed({ action: "accept", content: { name: sessionId } }),
  })

  it.each([
    ["reaches its session once the other's call has ended", 300, { action: "accept", content: { name: "a" } }],
    ["is declined while it could be another session's", 60_000, { action: "decline" }],
  ])("%s", async (_what, ms, expected) => {
    const link = await harness().connect(local(stdioServer().config))
    const notes = []
    const answer = link.text(
      "elicit",
      {},
      { ...as("a"), noteUnasked: (_server, why) => Effect.sync(() => notes.push(why)) },
    )
    link.text("sleep", { ms }, as("b")).catch(() => {})
    expect(JSON.parse(await answer)).toEqual(expected)
    expect(notes).toHaveLength(expected.action === "decline" ? 1 : 0)
  })
})

describe("limits", () => {
  const open = async (options) => harness().connect(remote(await httpServer(options)))

  it("a server with no tools is fine", async () => {
    const link = await open({ noTools: true, plain: true })
    expect(await run(Effect.all([link.listTools, link.listResources, link.listPrompts]))).toEqual([[], [], []])
  })

  it("an endless cursor stops at 100 pages", async () => {
    const server = await httpServer({ endless: true })
    const link = await harness().connect(remote(server))
    expect(await failure(link.listTools)).toMatchObject({ _tag: "LimitExceeded" })
    expect(server.events).toHaveLength(100)
  })

  it("10,000 tools are listed, and one more is refused", async () => {
    const extraTools = Array.from({ length: 10_000 }, (_, index) => ({
      name: `t${index}`,
      inputSchema: { type: "object" },
    }))
    expect(await run((await open({ only: [], extraTools })).listTools)).toHaveLength(10_000)
    expect(await failure((await open({ only: ["who"], extraTools })).listTools)).toMatchObject({
      _tag: "LimitExceeded",
    })
  })

  it("a tool that would put an unsafe name in a header is dropped, with the reason in the log", async () => {
    const properties = { region: { type: "string", "x-mcp-header": "two words" } }
    const link = await open({
      modernOnly: true,
      extraTools: [{ name: "unsafe", inputSchema: { type: "object", properties } }],
    })
    expect(await run(link.listTools)).toEqual(TOOLS)
    expect(link.seen.log.join()).toContain("unsafe")
  })

  it.each([
    ["stdio", overStdio({})],
    ["an event stream", overHttp({})],
    ["a JSON body", overHttp({ json: true })],
  ])("a large result arrives over %s, and one past 64 MiB is refused", async (_name, serve) => {
    const link = await harness().connect((await serve({})).launch)
    expect((await link.text("big", { bytes: 20e6 })).length).toBe(20e6)
    expect(await failure(link.call("big", { bytes: 65 * 2 ** 20 }))).toMatchObject({
      mayHaveRun: true,
      reason: { _tag: "LimitExceeded" },
    })
  })
})
