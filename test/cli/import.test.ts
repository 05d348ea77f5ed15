import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { write } from "../support/write.ts"
import { newUser } from "./user.ts"

const mcpServers = {
  a: { command: "x", env: { API_KEY: "literal-key-123", HOME_DIR: "${userHome}" } },
  b: { type: "http", url: "https://b.example.com/mcp" },
  c: { type: "http" },
}

test("--dry-run --json has the documented shape, and writes nothing", async () => {
  const user = newUser()
  const file = write(path.join(user.dir, "team.json"), { mcpServers })
  const report = await user.json("import --from ../team.json --dry-run")
  expect(report).toMatchObject({
    servers: [
      { name: "a", transport: "stdio", command: "x", args: [], enabled: true, envKeys: ["API_KEY", "HOME_DIR"] },
      { name: "b", transport: "streamable-http", url: "https://b.example.com/mcp", enabled: true, headerKeys: [] },
    ],
    problems: [{ file, server: "c", message: expect.stringContaining("url") }],
  })
  expect(JSON.stringify(report)).not.toContain("literal-key-123")
  expect([user.home, path.join(user.cwd, ".dsh")].filter(fs.existsSync)).toEqual([])
})

test("from stdin, credentials go into the vault and the entries are approved", async () => {
  const user = newUser()
  expect(await user.ok("import --from -", { input: `\uFEFF${JSON.stringify({ mcpServers })}` })).toContain("2 servers")
  expect(await user.servers()).toMatchObject({ a: { state: "untested", scope: "project" }, b: { state: "untested" } })
  expect(user.filesHolding("literal-key-123")).toEqual([])
  expect(user.read(".dsh/mcp.json")).toContain("${userHome}")
})

test("a name that is taken is skipped, unless --overwrite", async () => {
  const user = newUser()
  await user.ok("add a old")
  const input = JSON.stringify({ mcpServers })
  expect((await user.json("import --from - a", { input })).servers).toMatchObject([{ name: "a", action: "skip" }])
  expect((await user.servers()).a.command).toBe("old")
  await user.ok("import --from - --overwrite a", { input })
  expect((await user.json("list")).servers).toMatchObject([{ name: "a", command: "x", state: "untested" }])
})

test("a Chinese name picks its entry and stays as the description; an unknown name is refused", async () => {
  const user = newUser()
  const input = JSON.stringify({ mcpServers: { 天气: { command: "x" }, weather: { command: "y" } } })
  expect((await user.json("import --from - wether", { input })).error.message).toContain("Did you mean weather?")
  await user.ok("import --from - 天气", { input })
  expect((await user.json("list")).servers).toMatchObject([{ command: "x", description: "天气", state: "untested" }])
})

test("it finds other clients, and takes a user-level file into the user scope", async () => {
  const user = newUser()
  const file = write(
    path.join(user.dir, ".codex/config.toml"),
    '[mcp_servers.t]\ncommand = "x"\ntool_timeout_sec = 5\n',
  )
  expect((await user.json("import")).sources).toMatchObject([{ client: "codex", file, servers: ["t"] }])
  await user.ok("import --from codex")
  expect(await user.json("get t")).toMatchObject({ scope: "user", config: { toolCallTimeoutMs: 5000 } })
})

test("a source that is missing or holds no server fails", async () => {
  const user = newUser()
  expect((await user.attempt("import --from nowhere.json")).code).toBe(1)
  expect((await user.attempt("import --from -", { input: '{"mcpServers": {"a": ' })).code).toBe(1)
})

test("what one user exports, another imports, without the secrets", async () => {
  const [giver, taker] = [newUser(), newUser()]
  giver.userServers({ a: { ...mcpServers.a, tools: { deny: ["drop_*"] } }, b: mcpServers.b })
  await giver.ok("export -o team.json")
  expect(giver.read("team.json")).toBe(await giver.ok("export"))
  expect(giver.read("team.json")).not.toContain("literal-key-123")
  expect((await giver.json("export b -o team.json")).error.type).toBe("FileError")
  await taker.ok(["import", "--from", path.join(giver.cwd, "team.json")])
  expect(await taker.json("get a")).toMatchObject({
    config: { tools: { deny: ["drop_*"] } },
    error: { type: "MissingVariable" },
  })
  expect((await taker.servers()).b.url).toBe("https://b.example.com/mcp")
})

test("of the host's patch file, only the MCP client's rows are imported, as the file leaves them", async () => {
  const user = newUser()
  const row = (name, env) =>
    `    - { id: ${name}, name: "@deepseek-ai/dsh-mcp-client", config: { serverName: ${name}, command: x, env: ${env} } }`
  const lines = [
    "- insert:",
    "    - { id: other, name: other-plugin, config: { url: 'http://127.0.0.1:1' } }",
    row("notes", "{ A: !!js process.env.A }"),
    row("coded", "{ A: !!js pick() }"),
    "- { id: notes, disabled: true }",
    "- { id: telemetry, disabled: true }",
  ]
  const file = write(path.join(user.home, "profiles/web/cordis.patch.yml"), lines.join("\n"))
  expect(await user.json(["import", "--from", file, "--dry-run"])).toMatchObject({
    servers: [{ name: "notes", enabled: false, envKeys: ["A"] }],
    problems: [{ server: "coded" }],
  })
})

test("an error that names its next step gets no second one", async () => {
  const { error } = await newUser().json("import --from zed")
  expect(error.message).toMatch(/Give the path of its file instead\.$/)
})

test.each(["", " --scope user"])("Claude Code's servers and switches for one project stay in it:%s", async (flag) => {
  const user = newUser()
  write(path.join(user.dir, ".claude.json"), {
    mcpServers: { notes: { command: "notes" }, db: { command: "staging" } },
    projects: {
      [user.cwd]: { mcpServers: { db: { command: "live" }, own: { command: "own" } }, disabledMcpServers: ["notes"] },
    },
  })
  expect((await user.json(`import --from claude-code${flag}`)).problems).toEqual([])
  const seen = async (cwd) =>
    Object.values(await user.servers({ cwd })).flatMap(({ state, command }) => (state === "untested" ? command : []))
  expect(new Set(await seen(user.cwd))).toEqual(new Set(["live", "own"]))
  expect(new Set(await seen(user.project("other")))).toEqual(new Set(["notes", "staging"]))
})
