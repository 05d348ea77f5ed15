import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { createWorld, NODE, realServer, UNLISTED, until, VISION } from "../support/host.ts"
import { STDIO_PROGRAM, stdioServer } from "../support/servers/stdio.ts"

const ODD_NAMES = ["files.read", "查询 行情", "a/b:c", "x".repeat(80), `${"x".repeat(80)}y`]
const odd = {
  command: NODE,
  args: [
    STDIO_PROGRAM,
    JSON.stringify({ tag: "odd", extraTools: ODD_NAMES.map((name) => ({ name, inputSchema: { type: "object" } })) }),
  ],
  toolCallTimeoutMs: 4000,
}
const servers = { all: realServer("everything"), odd }

describe("beside the plain official client", () => {
  const worlds = []
  let ours
  let plain

  beforeAll(async () => {
    worlds.push(await createWorld(), await createWorld({ plugin: false }))
    worlds[0].userServers({ ...servers, other: UNLISTED })
    worlds[0].patch({ config: { exposure: "all" }, rows: [VISION] })
    worlds[1].patch({ plainServers: servers, rows: [VISION] })
    expect((await worlds[0].cli(["test", "all", "odd"])).code).toBe(0)
    ours = await worlds[0].headless()
    plain = await worlds[1].headless()
  })
  afterAll(() => Promise.all(worlds.map((world) => world.dispose())))

  it("sends the same definitions, under the same names", () => {
    const theirs = new Map(plain.tools().map((tool) => [tool.name, tool]))
    // Servers may add tools for a client that can answer forms, as ours can.
    const shared = ours.tools().filter(({ name }) => theirs.has(name))
    expect(shared).toEqual([...theirs.values()])
    expect(theirs.size).toBeGreaterThan(25)
  })

  it("runs tools with long and odd names", async () => {
    const names = ours.names().filter((name) => /^mcp__odd__.*_[\da-f]{12}$/.test(name))
    const results = await ours.step(...names.map((name) => [name, {}]))
    expect(results.toSorted()).toEqual(ODD_NAMES.map((name) => `${name}@odd`).toSorted())
  })

  it.each([
    ["text", "mcp__all__echo", { message: "你好 {{x}}" }],
    ["a structured result", "mcp__all__get-structured-content", { location: "Chicago" }],
    ["wrong arguments", "mcp__all__get-sum", { a: "one" }],
    ["an error result", "mcp__odd__fail", {}],
    ["a protocol error", "mcp__odd__reject", {}],
    ["an empty text", "mcp__odd__echo", {}],
  ])("gives the same for %s", async (_what, tool, args) => {
    expect(await ours.call(tool, args)).toBe(await plain.call(tool, args))
  })

  it("runs a tool that needs tasks, which the plain client refuses", async () => {
    const call = ["mcp__all__simulate-research-query", { topic: "x" }]
    expect(await plain.call(...call)).toContain("requires task-based execution")
    expect(await ours.call(...call)).toContain("Research Report: x")
  })

  it("gives the same image, also through mcp_call", async () => {
    const images = (chat) => JSON.stringify(chat.request().messages).match(/data:image\/png;base64,[^"]+/g)
    const text = await plain.call("mcp__all__get-tiny-image")
    expect(await ours.call("mcp__all__get-tiny-image")).toBe(text)
    expect(images(plain)).toHaveLength(1)
    expect(images(ours)).toEqual(images(plain))
    expect(await ours.call("mcp_call", { server: "all", tool: "get-tiny-image" })).toBe(text)
    expect(images(ours)).toHaveLength(2)
  })

  it("cuts a large text before the host would, and keeps the connection", async () => {
    for (const call of [
      ["mcp__odd__big", { bytes: 5e6 }],
      ["mcp_call", { server: "odd", tool: "big", arguments: { bytes: 5e6 } }],
    ]) {
      const [result] = await ours.step(call)
      expect(result.length).toBeLessThan(50_000)
      expect(result).toMatch(/^x{47000,}\n\[\d+ more bytes are not shown/)
    }
  })

  it("times out in the same words, and adds that the call may have run", async () => {
    const [our, their] = await Promise.all([ours, plain].map((chat) => chat.call("mcp__odd__sleep", { ms: 20_000 })))
    expect(our).toContain(their)
    expect(our).toMatch(/may have run/)
  })
})

it("cancels a call at the server when the user stops the turn, as the plain client does", async () => {
  await using world = await createWorld()
  const [ourServer, plainServer] = [stdioServer({ only: ["sleep"] }), stdioServer({ only: ["sleep"] })]
  world.userServers({ ours: ourServer.config })
  world.patch({ plainServers: { plain: plainServer.config } })
  const web = await world.web()
  await web.api.post("servers/test")
  const told = []
  for (const [name, server] of Object.entries({ ours: ourServer, plain: plainServer })) {
    const chat = await web.open()
    const results = chat.step([`mcp__${name}__sleep`, { ms: 60_000 }])
    await until("the call", () => server.calls().length > 0)
    await chat.cancel()
    await until("its cancellation", () => server.events().some((event) => event.cancelled))
    await web.rpc("session.prompt", {
      sessionId: chat.sessionId,
      mode: "queue",
      content: [{ type: "text", text: "On." }],
    })
    await results
    told.push(chat.text("tool"))
  }
  for (const text of told) expect(text).toMatch(/^Error: MCP error -32001/)
})
