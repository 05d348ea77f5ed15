import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { createWorld, NODE, realServer, UNLISTED, write } from "../support/host.ts"

/** `give` and `typed` answer with the result that they are given. `raw` answers with its request as it arrived. */
const SERVER = `
  const inputSchema = { type: "object", properties: { id: { type: "integer" }, amount: { type: "number" } } }
  const outputSchema = { type: "object", properties: { n: { type: "number" } }, required: ["n"] }
  const tools = [{ name: "give", inputSchema }, { name: "raw", inputSchema }, { name: "typed", inputSchema, outputSchema }]
  require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method, params } = JSON.parse(line)
    const results = {
      initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
      "tools/list": { tools },
      "tools/call": params?.name === "raw" ? { content: [{ type: "text", text: line }] } : params?.arguments,
    }
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }))
  })`

const serverIn = (world) => ({ command: NODE, args: [write(path.join(world.dir, "give.cjs"), SERVER)] })
const saying = (text, more = {}) => ({ content: [{ type: "text", text }], ...more })
const PDF = { type: "resource", resource: { uri: "a://report", mimeType: "application/pdf", blob: btoa("%PDF") } }

test("the model and the command get all of a result", async () => {
  await using world = await createWorld()
  const s = serverIn(world)
  world.userServers({
    s,
    other: UNLISTED,
    short: { ...s, maxResultBytes: 2000 },
    long: { ...s, maxResultBytes: 200_000 },
    all: { ...realServer("everything"), maxResultBytes: 1000 },
  })
  await world.cli(["test"])
  const chat = await world.headless()

  const printed = (await world.cli(["call", "s", "give", JSON.stringify({ content: [PDF] })])).stdout
  for (const text of [await chat.call("mcp__s__give", { content: [PDF] }), printed]) {
    const [, file] = /Saved to (\S+\.pdf) \(a:\/\/report, application\/pdf, 4 bytes\)/.exec(text)
    expect(fs.readFileSync(file, "utf8")).toBe("%PDF")
  }
  expect(await chat.call("mcp_call", { server: "all", tool: "get-resource-reference" })).toContain(
    "This is a plaintext resource",
  )
  expect(await chat.call("mcp_resources", { server: "all", uri: "demo://resource/dynamic/blob/1" })).toContain(
    "Saved to",
  )

  expect(
    await chat.call("mcp_resources", { server: "all", uri: "demo://resource/static/document/features.md" }),
  ).toContain("more bytes are not shown")

  expect(await chat.call("mcp__s__give", saying("No.", { isError: true, structuredContent: { code: 7 } }))).toBe(
    'Error: No.\n{"code":7}',
  )
  expect(
    await chat.step(
      ["mcp__s__typed", saying("Placed.")],
      ["mcp__s__typed", saying("Placed.", { structuredContent: { n: "x" } })],
    ),
  ).toEqual(["Placed.", 'Placed.\n{"n":"x"}'])

  const oneLine = Array.from({ length: 12_000 }, (_, at) => `第${at}`).join(",")
  const page = await chat.call("mcp__short__give", saying(oneLine))
  expect(Buffer.byteLength(page)).toBeLessThanOrEqual(2000)
  const [, paged, line, exact] = /is in (\S+) \(read on from line (\d+)\).* is in (\S+)\]$/.exec(page)
  expect(fs.readFileSync(exact, "utf8")).toBe(oneLine)
  expect(await chat.call("read", { file_path: paged, offset: Number(line), limit: 5 })).toContain(",第500,")
  expect(await chat.call("mcp__s__give", saying(oneLine))).toMatch(/more bytes are not shown.*\]$/)
  expect(
    await chat.step(
      ["mcp__long__give", saying(oneLine)],
      ["mcp_call", { server: "long", tool: "give", arguments: saying(oneLine) }],
    ),
  ).toEqual([oneLine, oneLine])
})

test("a server gets what the model wrote, or nothing; and what it called is listed for the next conversation", async () => {
  await using world = await createWorld()
  world.userServers({
    s: serverIn(world),
    ...Object.fromEntries(["a", "b"].map((name) => [name, { ...realServer("everything"), env: { name } }])),
  })
  world.patch({ config: { budgetBytes: 1000 } })
  await world.cli(["test"])
  const web = await world.web()
  const chat = await web.open()
  const id = "725000000000000433"
  const raw = (input) => chat.call("mcp_call", { server: "s", tool: "raw", ...input })

  expect(await chat.call("mcp__s__raw")).toMatch(/nothing was called. Use mcp_call with \{"server":"s","tool":"raw"\}/)
  expect(await chat.call("mcp__s__nothing")).toContain("unknown tool")
  expect(await raw({ args: { id: 1 } })).toMatch(/args[^]*only these keys: server, tool, arguments/)
  expect(await raw({ arguments: { id: JSON.rawJSON(id) } })).toContain("the call was not sent")
  expect(await raw({ arguments: { id } })).toContain(`"id":${id}}`)
  const ether = "1.000000000000000001"
  expect(await raw({ arguments: { amount: JSON.rawJSON(ether) } })).toContain("the call was not sent")
  expect(await raw({ arguments: { amount: ether, sum: 0.1 + 0.2 } })).toContain(
    `"amount":${ether},"sum":0.30000000000000004`,
  )
  const config = { command: "x", env: { GUILD: JSON.rawJSON(id) } }
  expect(await chat.call("mcp_manage", { action: "add", name: "chat", config })).toContain(`${id} has too many digits`)
  expect((await world.cli(["call", "s", "raw", `id=${id}`])).stdout).toContain(`"id":${id}}`)
  const typed = `{"ids":[-${id}],"wei":1000000000000000000,"at":0.12345678901234567891}`
  expect((await world.cli(["call", "s", "raw", typed])).stdout).toContain(typed)
  for (const digits of [id, ether]) {
    const request = { name: "s", tool: "raw", arguments: { id: JSON.rawJSON(digits) } }
    await expect(web.api.post("servers/call", request)).rejects.toThrow("too many digits")
  }

  expect(chat.names()).not.toContain("mcp__s__raw")
  await expect.poll(async () => (await web.open()).names()).toContain("mcp__s__raw")
  expect((await web.open({ cwd: world.project("other") })).names()).not.toContain("mcp__s__raw")
})
