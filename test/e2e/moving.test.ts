import fs from "node:fs"
import path from "node:path"
import { expect, it } from "vitest"
import { createWorld, realServer, until, write } from "../support/host.ts"

it("the model edits, imports, exports and migrates, each change with the user's consent", async () => {
  await using world = await createWorld()
  world.patch({ plainServers: { all: realServer("everything") } })
  world.userServers({ all: realServer("everything"), db: { command: "x", env: { API_KEY: "literal-key-123" } } })
  write(path.join(world.dir, ".cursor/mcp.json"), { mcpServers: { notes: { command: "from-cursor" } } })
  const web = await world.web()
  const chat = await web.open()
  const saved = () => JSON.parse(fs.readFileSync(path.join(world.home, "mcp.json"), "utf8")).mcpServers
  async function manage(input, shown) {
    const result = chat.call("mcp_manage", input)
    const ask = await chat.nextAsk()
    expect(JSON.stringify(ask)).toMatch(shown)
    await ask.allow()
    return result
  }

  const misspelt = { action: "add", name: "new", config: { command: "y", evn: {} } }
  expect(await chat.call("mcp_manage", misspelt)).toContain('Did you mean "env"?')
  await manage({ action: "update", name: "db", newName: "orders", set: { "tools.deny": ["drop"] } }, /orders.*drop/)
  expect(saved().orders).toEqual({ command: "x", env: { API_KEY: "literal-key-123" }, tools: { deny: ["drop"] } })
  const adjusting = { action: "update", name: "all", scope: "local", set: { "tools.allow": ["echo"] } }
  expect(JSON.parse(await manage(adjusting, /for you in this project/)).tools).toEqual(["echo"])
  await world.cli(["remove", "-s", "local", "all"])

  expect(await chat.call("mcp_manage", { action: "import", name: "../.cursor/mcp.json" })).toMatch(/^Error/)
  await manage({ action: "import", name: "cursor" }, /from-cursor/)
  expect(Object.keys(saved())).toEqual(["all", "orders", "notes"])

  const exported = await chat.call("mcp_manage", { action: "export", name: "codex" })
  expect(exported).toMatch(/mcp_servers\.orders[^]*disabled_tools/)
  expect(exported).not.toContain("literal-key-123")
  const overApi = await web.api.post("export/file", {
    cwd: world.cwd,
    client: "codex",
    names: ["all", "notes", "orders"],
  })
  expect(overApi.text).toBe(JSON.parse(exported).text)

  // The host's row and our entry each run the server, until the row is taken over.
  const copies = () => web.children().filter(({ command }) => command.includes("server-everything")).length
  const echo = () => chat.call("mcp_call", { server: "all", tool: "echo", arguments: { message: "hi" } })
  expect([await echo(), copies()]).toEqual(["Echo: hi", 2])
  await manage({ action: "migrate" }, /server-everything/)
  await until("the host's copy to stop", () => copies() === 1)
  expect(await echo()).toBe("Echo: hi")

  await web.api.post("servers/update", { cwd: world.cwd, name: "orders", newName: "db", set: { tools: null } })
  expect(Object.keys(saved())).toEqual(["all", "db", "notes"])
})
