import fs from "node:fs"
import path from "node:path"
import { expect, it } from "vitest"
import { createWorld, until, write } from "../support/host.ts"
import { httpServer } from "../support/servers/http.ts"
import { isRunning, stdioServer } from "../support/servers/stdio.ts"

const FEW = { only: ["who", "write", "env", "crash", "add_tool", "sleep"], plain: true }

const census = (ctx) => {
  const count = (kind) => process.getActiveResourcesInfo().filter((each) => each === kind).length
  return {
    tools: [undefined, ...ctx.get("agents").list()]
      .flatMap((agent) => ctx.get("tools").schemas(agent))
      .filter(({ name }) => name.startsWith("mcp_")).length,
    listeners: count("TCPServerWrap"),
    processes: count("ProcessWrap"),
    timers: count("Timeout"),
    exitHooks: process.listenerCount("exit"),
  }
}

it("leaves no tool, process, listener or timer when unloaded, and no duplicate when loaded again", async () => {
  await using world = await createWorld()
  const local = stdioServer({ ...FEW, only: [...FEW.only, "image"], tag: "local", stubborn: true })
  const remote = await httpServer({ ...FEW, tag: "remote" })
  world.userServers({ local: local.config, remote: { url: remote.url } })
  await world.cli(["test"])
  const web = await world.web()
  const chat = await web.open()
  const listed = chat.tools()
  const both = [["mcp__local__who"], ["mcp__remote__who"]]

  await web.unload()
  const bare = await web.evaluate(census)
  expect(bare).toMatchObject({ tools: 0, processes: 0, listeners: 1 })

  await web.load()
  expect(await chat.step(...both)).toEqual(["local", "remote"])
  expect(chat.tools()).toEqual(listed)
  // An image has the official client mounted, with its relay.
  await chat.call("mcp__local__image")
  const events = (await fetch(`${web.api.url}/events`)).text().catch(() => "ended")
  expect(await web.evaluate(census)).toMatchObject({ processes: 1, listeners: 2 })

  const cutOff = chat.call("mcp__local__write", { ms: 50_000 })
  await until("the call", () => local.calls().some(({ call }) => call === "write"))
  await web.unload()
  expect([await cutOff, await events]).toEqual([expect.stringContaining("may have run"), "ended"])
  expect(local.pids().filter(isRunning)).toEqual([])
  expect(remote.sessions.size).toBe(0)
  await expect
    .poll(async () => (await web.evaluate(census)).timers, { timeout: 20_000 })
    .toBeLessThanOrEqual(bare.timers)
  expect(await web.evaluate(census)).toMatchObject({ tools: 0, processes: 0, listeners: 1 })
})

it("starts nothing on a warm cache, then one process for each conversation, its concurrent first calls and its subagents", async () => {
  await using world = await createWorld({
    env: { HOST_API_TOKEN: "for-the-host-alone", PLAIN_SETTING: "shared", TOOLS: "add_tool" },
  })
  const server = stdioServer({ ...FEW, tag: "one" })
  world.userServers({ local: { ...server.config, env: { OWN: "mine", TOOLS: "${TOOLS}" } } })
  await world.cli(["test"])
  const web = await world.web()
  const chats = [await web.open(), await web.open({ cwd: world.project("other") })]
  expect(server.pids()).toHaveLength(1)
  // A variable's value is hidden in logs in case it is a secret, but that must not rename a tool.
  expect(chats[0].names()).toContain("mcp__local__add_tool")

  const results = await Promise.all(chats.map((chat) => chat.step(["mcp__local__who"], ["mcp__local__env"])))
  expect(server.pids()).toHaveLength(3)
  const { env } = JSON.parse(results[0][1])
  expect(env).toMatchObject({ OWN: "mine", PLAIN_SETTING: "shared" })
  expect(Object.keys(env).filter((name) => /TOKEN|KEY|^DSH_/.test(name))).toEqual([])

  const subagent = await chats[0].delegate("Look at the server.")
  expect(await subagent.call("mcp__local__who")).toBe("one")
  expect(server.pids()).toHaveLength(3)
})

it("goes without a slow server, says so, and lists it at a later step", async () => {
  await using world = await createWorld()
  world.userServers({ slow: stdioServer({ ...FEW, tag: "slow", startDelayMs: 12_000 }).config })
  world.patch({ rows: [{ id: "mcp-switchboard", config: null }] })
  const chat = await world.headless()
  expect(chat.names()).not.toContain("mcp__slow__who")
  expect(chat.text("system")).toMatch(/slow \(starting/)
  expect(await chat.call("mcp_call", { server: "slow", tool: "who" })).toBe("slow")
  expect(chat.names()).toContain("mcp__slow__who")
  expect((await chat.end()).stderr).toMatch(/slow has not listed.*dsh-mcp test slow/)
})

it("prints each problem once, and shares live status with the command", async () => {
  await using world = await createWorld()
  const good = stdioServer({ ...FEW, extraTools: [{ name: "bad", inputSchema: { type: "string" } }] })
  world.userServers({
    good: good.config,
    gone: { command: "no-such-program" },
    unset: { command: "${NOT_SET}" },
    odd: 3,
  })
  world.projectServers({ held: stdioServer().config })
  const states = async () =>
    Object.fromEntries(
      JSON.parse((await world.cli(["status", "--json"])).stdout).servers.map((each) => [each.name, each.state]),
    )

  const chat = await world.headless()
  await expect
    .poll(states, { timeout: 30_000 })
    .toEqual({ held: "untrusted", good: "connected", gone: "disconnected", unset: "invalid" })
  const lines = (await chat.end()).stderr.split("\n")
  for (const wanted of [/gone: Command not found/, /NOT_SET/, /\(odd\)/, /bad is withheld/, /held.*dsh-mcp trust/]) {
    expect(lines.filter((line) => wanted.test(line))).toHaveLength(1)
  }
  expect(await states()).toMatchObject({ good: "idle", gone: "disconnected" })
})

it("takes up a server that it had given up on, once `dsh-mcp test` has passed", async () => {
  await using world = await createWorld()
  const cwd = path.join(world.dir, "not-yet")
  world.userServers({ late: { ...stdioServer(FEW).config, cwd, reconnect: { enabled: false } } })
  const chat = await world.headless()
  fs.mkdirSync(cwd)
  await world.cli(["test"])
  await until("its tools", async () => (await chat.call("mcp__late__who")) === "fixture")
})

it("follows edits: only a changed server restarts, after its call in flight has finished", async () => {
  await using world = await createWorld()
  const [kept, old, fresh] = ["kept", "old", "fresh"].map((tag) => stdioServer({ ...FEW, tag }))
  world.userServers({ kept: kept.config, moving: old.config })
  await world.cli(["test"])
  const chat = await world.headless()
  await chat.call("mcp__kept__who")

  const slow = chat.call("mcp__moving__write", { ms: 2000 })
  await until("the call", () => old.calls().length > 0)
  world.userServers({ kept: kept.config, moving: fresh.config })
  expect(await slow).toBe("written@old")
  expect(await chat.call("mcp__moving__who")).toBe("fresh")
  await until("the old process to end", () => !old.pids().some(isRunning))

  write(path.join(world.home, "mcp.json"), '{ "mcpServers": { "kept": ')
  expect(await chat.call("mcp__kept__who")).toBe("kept")
  expect(kept.pids()).toHaveLength(2)
  await until("the place of the fault", () => /mcp\.json:1:\d+/.test(chat.host.output()))
})

it("keeps the definitions through an outage, and follows a server's own change", async () => {
  await using world = await createWorld()
  const remote = await httpServer({ ...FEW, tag: "remote" })
  world.userServers({ remote: { url: remote.url } })
  const chat = await world.headless()
  const before = [chat.tools(), chat.text("system")]

  await remote.stop()
  const refusal = await chat.call("mcp__remote__write")
  expect(refusal).toMatch(/refused/)
  expect(refusal).not.toMatch(/may have run/)
  expect([chat.tools(), chat.text("system")]).toEqual(before)
  await remote.start()
  expect(await chat.call("mcp__remote__write")).toBe("written@remote")

  const listings = () => remote.events.filter(({ listed }) => listed).length
  const listed = listings()
  await chat.call("mcp__remote__add_tool", { name: "later", times: 1000 })
  await until("the new tool", async () => (await chat.call("mcp__remote__later")) === "later@remote")
  expect(listings() - listed).toBeLessThan(50)
})

it("rebuilds a damaged cache, and tells the model of a restart after an idle stop", async () => {
  await using world = await createWorld()
  const server = stdioServer({ ...FEW, tag: "local" })
  world.userServers({ local: { ...server.config, idleTimeoutMs: 300 } })
  await world.cli(["test"])
  const catalogs = path.join(world.home, "mcp-switchboard/catalogs")
  for (const file of fs.readdirSync(catalogs)) write(path.join(catalogs, file), '{"version":1,"da')

  const web = await world.web()
  await until("the catalog", async () => (await web.api.get("servers")).servers[0].toolCount > 0)
  const chat = await web.open()
  expect(await chat.call("mcp__local__who")).toBe("local")
  chat.finish()
  await until("the idle stop", () => !server.pids().some(isRunning))
  const again = await web.open({ sessionId: chat.sessionId })
  expect(again.text("user")).toContain("local was restarted")
  expect(await again.call("mcp__local__who")).toBe("local")
})
