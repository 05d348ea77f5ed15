import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { write } from "../support/write.ts"
import { hasTerminal, newUser } from "./user.ts"

const BEFORE = "# mine\r\n- id: other\r\n  disabled:   true\r\n"
const AFTER = "# also mine, no final newline"
const BLOCK = `# >>> dsh-skill-mcp-panel:mcp:begin
- insert:
    - id: panel-mcp-QMT_Bridge_MCP
      name: "@deepseek-ai/dsh-mcp-client"
      config: { serverName: QMT_Bridge_MCP, transport: streamable-http, url: "http://bridge.example.com:8000/mcp" }
    - id: panel-mcp-notes
      name: "@deepseek-ai/dsh-mcp-client"
      disabled: true
      config:
        serverName: notes
        transport: stdio
        command: node
        args: [notes.js]
        env: { NOTES_TOKEN: literal-token-42 }
# <<< dsh-skill-mcp-panel:mcp:end
`.replaceAll("\n", "\r\n")

function panelUser(text = BEFORE + BLOCK + AFTER) {
  const user = newUser({ DSH_MCP_PROFILE: "web" })
  return { user, text, patch: write(path.join(user.home, "profiles/web/cordis.patch.yml"), text) }
}

async function expectAdopted(user) {
  expect((await user.json("list")).servers).toMatchObject([
    { name: "QMT_Bridge_MCP", source: "connection", url: "http://bridge.example.com:8000/mcp" },
    { name: "notes", command: "node", args: ["notes.js"], enabled: false },
  ])
  expect((await user.json("connection list")).connections[0].endpoints).toHaveLength(1)
  expect((await user.json("secret list")).secrets).toHaveLength(1)
}

test("it previews, and changes nothing without consent", async () => {
  const { user, patch, text } = panelUser()
  expect(await user.ok("list")).toContain("dsh-mcp migrate")
  expect(await user.ok("migrate --dry-run")).toMatch(/QMT_Bridge_MCP +becomes a connection/)
  expect(await user.attempt("migrate")).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") })
  expect(user.read(patch)).toBe(text)
  expect(await user.servers()).toEqual({})
})

test("it adopts the block, keeps every other byte and a backup, and can be repeated", async () => {
  const { user, patch, text } = panelUser()
  const report = await user.json("migrate --yes")
  const [{ backup, removeCommand }] = report.profiles
  expect(user.read(patch)).toBe(BEFORE + AFTER)
  expect(user.read(backup)).toBe(text)
  expect(removeCommand).toMatch(/dsh plugin .*remove .*dsh-skill-mcp-panel/)
  expect(JSON.stringify(report)).not.toContain("literal-token-42")
  expect(user.filesHolding("literal-token-42")).toEqual([path.relative(user.dir, backup)])
  expect(await user.ok("migrate --yes")).toContain("nothing to migrate")
  await expectAdopted(user)
})

test("a run that stopped before removing the block is finished by the next, with no duplicate", async () => {
  const { user, patch, text } = panelUser()
  await user.ok("migrate --yes")
  write(patch, text)
  await user.ok("migrate --yes")
  expect(user.read(patch)).toBe(BEFORE + AFTER)
  await expectAdopted(user)
})

test("it waits for the panel's lock, and a run killed meanwhile loses nothing", async () => {
  const { user, patch, text } = panelUser()
  const lock = write(`${patch}.panel.lock`, "")
  const waiting = user.start("migrate --yes")
  await waiting.shows(/becomes a connection/)
  await user.ok("list")
  waiting.child.kill("SIGKILL")
  await waiting.ended
  expect(user.read(patch)).toBe(text)
  fs.rmSync(lock)
  await user.ok("migrate --yes")
  await expectAdopted(user)
})

test("a different server of the same name is not lost", async () => {
  const { user } = panelUser()
  await user.ok("add -s profile notes mine")
  await user.attempt("migrate --yes")
  const { servers, hostRows } = await user.json("list")
  expect([...servers, ...hostRows].map(({ command }) => command)).toEqual(expect.arrayContaining(["mine", "node"]))
})

test("a file with nothing else stays a list", async () => {
  const { user, patch } = panelUser(`# only a comment\n${BLOCK}`)
  await user.ok("migrate --profile web --yes")
  expect(user.read(patch)).toMatch(/^# only a comment\n\[\]\s*$/)
})

test.runIf(hasTerminal)("on a terminal it asks", async () => {
  const { user, patch } = panelUser()
  const session = user.onTerminal("migrate", { env: { LANG: "zh_CN.UTF-8" } })
  await session.shows(/开始迁移吗/)
  session.type("是\r")
  expect((await session.ended).code).toBe(0)
  expect(user.read(patch)).toBe(BEFORE + AFTER)
})

const plain = (name, command) =>
  `- insert: [{ id: ${name}, name: "@deepseek-ai/dsh-mcp-client", config: { serverName: ${name}, command: ${command} } }]\r\n`

test("plain rows go with the block, and those that are named go alone", async () => {
  const { user, patch, text } = panelUser(BEFORE + plain("a", "x") + BLOCK + plain("b", "z") + AFTER)
  const [{ backup }] = (await user.json("migrate b --yes")).profiles
  expect([user.read(patch), user.read(backup)]).toEqual([BEFORE + plain("a", "x") + BLOCK + AFTER, text])
  await user.ok("migrate --yes")
  expect(user.read(patch)).toBe(BEFORE + AFTER)
  expect(Object.keys(await user.servers()).sort()).toEqual(["QMT_Bridge_MCP", "a", "b", "notes"])
})

test("two profiles' different servers of one name stay apart", async () => {
  const { user } = panelUser(plain("db", "test-db"))
  write(path.join(user.home, "profiles/live/cordis.patch.yml"), plain("db", "live-db"))
  await user.ok("migrate --yes")
  const commandIn = async (profile) => (await user.json(`get db --profile ${profile}`)).command
  expect([await commandIn("web"), await commandIn("live")]).toEqual(["test-db", "live-db"])
})

test("a row stays for a profile that does not have this plugin, unless it is named", async () => {
  const user = newUser()
  const patch = write(path.join(user.home, "cordis.patch.yml"), plain("db", "x"))
  write(path.join(user.home, "profiles/bare/package.json"), { dependencies: {} })
  expect(await user.ok("migrate --yes")).toMatch(/db stays .*not installed in the profile bare/)
  expect(user.read(patch)).toBe(plain("db", "x"))
  await user.ok("migrate db --yes")
  expect([user.read(patch).trim(), Object.keys(await user.servers())]).toEqual(["[]", ["db"]])
})

test("a row displaces no server that another file has under its name", async () => {
  const user = newUser()
  write(path.join(user.home, "mcp.yml"), "mcpServers: {}\n")
  user.userServers({ notes: { command: "mine" }, QMT_Bridge_MCP: { command: "my-bridge" } })
  const row = (serverName, config) => ({
    id: `panel-mcp-${serverName}`,
    name: "@deepseek-ai/dsh-mcp-client",
    config: { serverName, ...config },
  })
  const rows = [
    row("notes", { transport: "stdio", command: "row" }),
    row("QMT_Bridge_MCP", { transport: "streamable-http", url: "http://127.0.0.1:1/mcp" }),
  ]
  write(
    path.join(user.home, "profiles/web/cordis.patch.yml"),
    `# >>> dsh-skill-mcp-panel:mcp:begin\n- insert: ${JSON.stringify(rows)}\n# <<< dsh-skill-mcp-panel:mcp:end\n`,
  )
  await user.ok("migrate --yes")
  expect(await user.servers()).toMatchObject({
    notes: { command: "mine" },
    QMT_Bridge_MCP: { command: "my-bridge" },
    "notes-web": { command: "row", enabled: false },
  })
})

test("it moves nothing into the file of DSH_MCP_CONFIG, which other runs do not read", async () => {
  const { user, patch, text } = panelUser(BLOCK.replaceAll("QMT_Bridge_MCP", "quotes"))
  const env = { DSH_MCP_CONFIG: write(path.join(user.cwd, "ci.json"), { mcpServers: {} }) }
  const refusal = { code: 1, stderr: expect.stringContaining("DSH_MCP_CONFIG") }
  expect(await user.attempt("migrate --yes", { env })).toMatchObject(refusal)
  expect(user.read(patch)).toBe(text)
})
