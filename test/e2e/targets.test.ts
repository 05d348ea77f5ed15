import fs from "node:fs"
import path from "node:path"
import { expect, it } from "vitest"
import { createWorld, write } from "../support/host.ts"
import { httpServer } from "../support/servers/http.ts"
import { stdioServer } from "../support/servers/stdio.ts"

it("holds each approval to what was shown", async () => {
  await using world = await createWorld()
  const [staging, prod] = await Promise.all(
    ["staging", "prod"].map((tag) => httpServer({ tag, only: ["who", "write"] })),
  )
  const unseen = stdioServer({ tag: "unseen" })
  const off = { command: "shown-program", enabled: false }
  const userServers = (more) => world.userServers({ db: { url: prod.url }, off, ...more })
  userServers()
  const file = write(path.join(world.cwd, ".mcp.json"), {
    mcpServers: { db: { url: staging.url, tools: { ask: ["*"] } } },
  })
  await world.cli(["trust", "--yes"])
  await world.cli(["connection", "add", "desk", "paper", staging.origin, "-H", "X-Desk: 1"])
  await world.cli(["connection", "add", "desk", "live", prod.origin, "--confirm"])
  const chat = await (await world.web()).open()

  async function allowAfter(call, change) {
    const ask = await Promise.race([chat.nextAsk(), call.then((result) => expect.fail(`Nobody was asked: ${result}`))])
    change()
    await ask.allow()
    return [ask.reason, await call]
  }
  const manage = (action, name) => chat.call("mcp_manage", { action, name })

  const [, written] = await allowAfter(chat.call("mcp__db__write"), () => fs.rmSync(file))
  expect(written).toMatch(/pointed elsewhere.*not sent/)
  expect(chat.text("user")).toContain("db is now another one")

  for (const action of ["enable", "remove"]) {
    const swap = () => userServers({ off: { ...unseen.config, enabled: false } })
    expect(await allowAfter(manage(action, "off"), swap)).toEqual([
      expect.stringContaining("shown-program"),
      expect.stringContaining("meanwhile"),
    ])
    userServers()
  }

  // The entry under a mask is what a switch or a removal starts.
  write(path.join(world.home, "mcp.yml"), "mcpServers:\n  under: { disabled: true }\n")
  for (const action of ["enable", "remove"]) {
    userServers({ under: { command: "shown-program" } })
    const swap = () => userServers({ under: unseen.config })
    expect(await allowAfter(manage(action, "under"), swap)).toEqual([
      expect.stringContaining("shown-program"),
      expect.stringContaining("meanwhile"),
    ])
  }
  expect(unseen.pids()).toEqual([])

  // A change that would fail is refused with no question, and a rehearsal saves nothing.
  const add = (name, more) =>
    chat.call("mcp_manage", { action: "add", name, config: { command: "new", env: { TOKEN: "made-up" } }, ...more })
  expect(await add("db", { scope: "project" })).toContain("already exists")
  const adding = add("db", { scope: "project", override: true })
  const ask = await chat.nextAsk()
  expect(ask.reason).toMatch(/although .*mcp\.json has db.*further approval/)
  await ask.reject()
  await adding
  expect(
    [path.join(world.cwd, ".dsh"), path.join(world.home, "mcp-switchboard/vault.json")].filter(fs.existsSync),
  ).toEqual([])

  expect(await chat.command("/mcp use desk live")).toEqual({
    kind: "error",
    text: expect.stringContaining("/mcp use desk live --yes"),
  })
  expect(await chat.call("mcp__desk__who")).toBe("staging")
  expect(prod.calls).toEqual([])
  expect((await chat.command("/mcp use desk live --yes")).text).toContain("desk → live")
})
