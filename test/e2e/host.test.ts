// Where generations of the host differ. This file runs on each of them.
import fs from "node:fs"
import path from "node:path"
import { expect, it } from "vitest"
import { createWorld, HOST, until, VISION, write } from "../support/host.ts"
import { httpServer } from "../support/servers/http.ts"
import { stdioServer } from "../support/servers/stdio.ts"

const doctor = async (world) => JSON.parse((await world.cli(["doctor", "--json"])).stdout).findings

it("does the main job from the first step, with nothing off, and doctor says so after the run", async () => {
  await using world = await createWorld()
  const [paper, live] = [
    await httpServer({ tag: "paper", only: ["who"] }),
    await httpServer({ tag: "live", only: ["who"] }),
  ]
  for (const [label, { url }] of Object.entries({ paper, live })) {
    await world.cli(["connection", "add", "broker", label, new URL(url).origin])
  }
  write(path.join(world.dir, "notes/keys.md"), "# Keys\nThe spare key is under the mat.")
  world.userServers({
    local: stdioServer({ tag: "local", only: ["image", "env"], instructions: "Say {{hello}}." }).config,
    drawer: { ...stdioServer({ only: ["image"] }).config, mode: "lazy" },
    notes: { docs: path.join(world.dir, "notes") },
  })
  world.patch({ rows: [VISION] })
  await world.cli(["test"])

  const chat = await world.headless()
  expect(chat.names()).toEqual(expect.arrayContaining(["mcp__broker__who", "mcp__local__image", "mcp_call"]))
  expect(chat.text("user")).toContain('The active endpoint of broker is "paper"')
  // Our section stands after the host's own on its tools.
  expect(chat.text("system")).toMatch(/\bbash\b[^]*MCP servers:[^]*Say \{\{hello\}\}\.$/)

  const images = () => JSON.stringify(chat.request()).split("data:image/png").length - 1
  await chat.call("mcp__local__image")
  expect(images()).toBe(1)
  await chat.call("mcp_call", { server: "drawer", tool: "image" })
  expect(images()).toBe(2)

  await world.cli(["connection", "use", "broker", "live"])
  expect(await chat.call("mcp__broker__who")).toBe("live")
  expect(chat.text("user")).toContain('switched broker to the endpoint "live"')

  // Under Desktop, our own server needs Electron's switch, and another must not get it.
  const search = chat.names().find((name) => /^mcp__notes__.*search/.test(name))
  expect(await chat.call(search, { query: "spare key" })).toContain("under the mat")
  expect(JSON.parse(await chat.call("mcp__local__env")).env).not.toHaveProperty("ELECTRON_RUN_AS_NODE")

  expect(await chat.end()).toMatchObject({ code: 0, stderr: expect.not.stringContaining("mcp-switchboard") })
  const findings = await doctor(world)
  expect(findings.filter(({ level }) => level !== "ok")).toEqual([])
  const { subject, message } = findings.find((finding) => finding.message.startsWith(`DSH ${HOST.version} `))
  expect(subject).toBe("headless")
  expect(message).toContain("agent.runMaintenance")
  expect(message.includes("createMcpToolDefinition")).toBe(HOST.isLater === true)
  expect(message.includes("tools/pipeline")).toBe(HOST.fixesTools === true)
})

it("has the host's credentials in the first request, in the host's own order, as the command does", async () => {
  await using world = await createWorld({ env: { BOTH: "from-environment" } })
  const remote = await httpServer({ only: ["who"] })
  const headers = { "x-stored": "${STORED:-none}", "x-both": "${BOTH}" }
  world.userServers({ remote: { url: remote.url, headers } })
  const file = path.join(world.home, ".credentials.yaml")
  const store = (value) => {
    const names = { STORED: value, BOTH: "from-file" }
    fs.chmodSync(write(file, HOST.isLater ? { version: 1, refs: names } : names), 0o600)
  }
  const sent = () => [remote.calls.at(-1).headers["x-stored"], remote.calls.at(-1).headers["x-both"]]
  const both = HOST.prefersStoredCredentials ? "from-file" : "from-environment"
  store("first")

  const chat = await world.headless()
  await chat.call("mcp__remote__who")
  // From 0.2.1 a headless host has no store.
  expect(sent()).toEqual(HOST.prefersStoredCredentials ? ["none", "from-environment"] : ["first", both])
  await chat.end()
  await world.cli(["call", "remote", "who"])
  expect(sent()).toEqual(["first", both])

  const before = remote.events.length
  const session = await (await world.web()).open()
  await session.call("mcp__remote__who")
  expect(sent()).toEqual(["first", both])
  const early = remote.events.slice(before).filter((event) => event.headers?.["x-stored"] === "none")
  expect(early, "no request is sent before the store is ready").toEqual([])
  store("second")
  await until("the new value", async () => (await session.call("mcp__remote__who")) && sent()[0] === "second")
})

it("plans for queued input, for subagents by their task, and for a list that changes in mid-turn", async () => {
  await using world = await createWorld()
  const padding = "Rows. ".repeat(40)
  const extraTools = Array.from({ length: 80 }, (_, n) => ({
    name: `ledger_${n}`,
    description: padding,
    inputSchema: { type: "object" },
  }))
  const entries = {
    books: { url: (await httpServer({ only: [], plain: true, extraTools })).url },
    weather: { url: (await httpServer({ tag: "weather", only: ["who"], plain: true })).url },
    trains: { url: (await httpServer({ tag: "trains", only: ["who"], plain: true })).url },
  }
  const theirs = (chat) => chat.names().filter((name) => name.startsWith("mcp__"))
  world.userServers(entries)
  world.patch({ config: { budgetBytes: 16_384 } })
  const web = await world.web()
  const chat = await web.open()
  expect(theirs(chat)).toEqual([])

  // The stand-ins name the sender "trains", which is no part of the task.
  const subagent = await chat.delegate("Ask the weather server.")
  expect(theirs(subagent)).toEqual(["mcp__weather__who"])
  subagent.finish()
  await subagent.result

  world.userServers({ ...entries, trains: { ...entries.trains, tools: { pin: ["who"] } } })
  await chat.call("mcp_search", { query: "who" })
  expect(await chat.call("mcp__trains__who")).toBe("trains")

  const next = chat.startTurn("And another thing.")
  await until("the queued message", () =>
    web.evaluate((ctx, id) => ctx.get("agents").get(id).inbox.hasPending, chat.sessionId),
  )
  world.userServers({
    ...entries,
    weather: { ...entries.weather, tools: { pin: ["who"] } },
    trains: { disabled: true },
  })
  chat.finish()
  await next
  expect(theirs(chat)).toEqual(["mcp__weather__who"])

  const inBackground = await chat.delegate("Ask the weather server again.", { run_in_background: true })
  expect(await inBackground.call("mcp__weather__who")).toBe("weather")
})

it.runIf(HOST.isDesktop)("explains that Desktop brings no npx", async () => {
  await using world = await createWorld()
  world.userServers({ memory: { command: "npx", args: ["--offline", "@modelcontextprotocol/server-memory"] } })
  const chat = await world.headless()
  expect(await chat.call("mcp_search", { query: "memory" })).toMatch(/not found: npx.*Install Node\.js/)
})

it("keeps its tools from an agent that the host restricts, in Code Mode too", async () => {
  await using world = await createWorld({ env: { DSH_TOOLS_MODE: "code" } })
  const server = await httpServer({ only: ["who"], plain: true })
  world.userServers({ db: { url: server.url } })
  const chat = await world.headless()
  expect(chat.text("system")).toContain("mcp__db__who")
  await chat.host.evaluate(
    (ctx) =>
      void ctx
        .get("agents")
        .list()[0]
        .ctx.tools.restrict({ deny: ["mcp_call"] }),
  )
  const program = { description: "Try it", code: "return await tools.mcp__db__who({})" }
  expect(await chat.call("run_code", program)).toContain("may no longer use MCP tools")
  expect(chat.text("system")).not.toContain("mcp__db__who")
  expect(server.calls).toEqual([])
})
