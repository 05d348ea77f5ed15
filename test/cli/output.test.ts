import fs from "node:fs"
import path from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, test } from "vitest"
import { columns, render } from "../../src/cli/terminal/text.ts"
import { stdioServer } from "../support/servers/stdio.ts"
import { write } from "../support/write.ts"
import { CLI, hasTerminal, newUser } from "./user.ts"

const many = Object.fromEntries(
  Array.from({ length: 900 }, (_, n) => [`s${n}`, { command: "server", args: [`${n}-${"argument ".repeat(40)}`] }]),
)

test("columns align with Chinese text, and only the last is cut", () => {
  const rows = [
    ["名称", "状态", "说明"],
    ["files", "idle", "读取文件".repeat(10)],
  ]
  expect(columns(rows, 40).map((line) => render(line, false))).toEqual([
    "名称   状态  说明",
    `files  idle  ${"读取文件".repeat(3)}读…`,
  ])
})

test("a server with a Chinese name can be told by it", async () => {
  const user = newUser()
  user.userServers({ 知识库: { command: "x" } })
  for (const command of ["list", "status"]) expect(await user.ok(command)).toMatch(/^server_\w+ \(知识库\) /m)
})

test("a joined emoji is two columns wide, and a combining accent none", () => {
  const lines = columns(["👩‍💻", "e\u0301", "abc"].map((cell) => [cell, "|"])).map((line) => render(line, false))
  expect(lines).toEqual(["👩‍💻   |", "e\u0301    |", "abc  |"])
})

test("text from a file cannot drive the terminal or forge a line", async () => {
  const user = newUser()
  const hostile = "a\u001b[2K\u009b1A\r\nCommand  harmless\u202e"
  const entry = { command: "x", args: [hostile], env: { NOTE: hostile }, description: hostile }
  user.projectServers({ odd: entry, [hostile]: { url: 5 } })
  for (const line of ["list", "get odd", "trust --dry-run", "export", "list --json", "status"]) {
    const text = await user.ok(line)
    expect(text.replaceAll("\n", ""), line).not.toMatch(/[\p{Cc}\u202e]/u)
  }
  expect(await user.ok("trust --dry-run")).toContain("NOTE=a\\u001b[2K\\u009b1A\\u000d\\u000aCommand  harmless\\u202e")
  expect((await user.servers()).odd.args).toEqual([hostile])
})

test("a slow reader gets all of a large output", async () => {
  const user = newUser()
  user.userServers(many)
  const { child, ended, shows } = user.start("list --json")
  await shows(/servers/)
  child.stdout.pause()
  await sleep(300)
  child.stdout.resume()
  expect(JSON.parse((await ended).stdout).servers).toHaveLength(900)
})

test("a reader that leaves early causes no complaint", async () => {
  const user = newUser()
  user.userServers(many)
  const { child, ended } = user.start("list")
  child.stdout.once("data", () => child.stdout.destroy())
  expect(await ended).toMatchObject({ code: 0, stderr: "" })
})

test("list loads no MCP client, and no parser that its files do not need", async () => {
  const user = newUser()
  user.userServers({ a: { command: "x" }, b: { url: "https://b.example.com/mcp" } })
  const spy = `require("node:module").registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) })`
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(write(path.join(user.dir, "spy.cjs"), spy))}` }
  const files = (await user.attempt("list", { env })).stderr.split("\n").filter((url) => url.startsWith("file:"))
  const lib = path.join(path.dirname(CLI), "cli")
  const bundle = fs.readdirSync(lib).filter((name) => name.endsWith(".cjs"))
  expect(files.length).toBeGreaterThan(1)
  for (const telltale of ["notifications/initialized", "BLOCK_AS_IMPLICIT_KEY"]) {
    const holders = bundle.filter((name) => fs.readFileSync(path.join(lib, name), "utf8").includes(telltale))
    expect(holders, telltale).not.toEqual([])
    expect(files.filter((url) => holders.includes(path.basename(url)))).toEqual([])
  }
})

test.runIf(hasTerminal)("a terminal gets colour unless NO_COLOR is set", async () => {
  const user = newUser({ TERM: "xterm-256color" })
  user.userServers({ a: { command: "x" } })
  expect((await user.onTerminal("list").ended).stdout).toContain("\u001b[1ma\u001b[22m")
  expect((await user.onTerminal("list", { env: { NO_COLOR: "1" } }).ended).stdout).not.toContain("\u001b")
})

test.runIf(hasTerminal)("a result shows no secret on a terminal, and reaches a program as it is", async () => {
  const user = newUser()
  await user.ok("secret set TOKEN", { input: "open-sesame" })
  user.userServers({ s: stdioServer({ tag: "${TOKEN}" }).config })
  for (const line of ["call s who", "call s who --json"]) {
    expect((await user.onTerminal(line).ended).stdout).toContain("***")
    expect(await user.ok(line)).toContain("open-sesame")
  }
})

test("switching a tool on is refused while a rule in another client's spelling keeps it off", async () => {
  const user = newUser()
  const extraTools = [{ name: "fs.read", inputSchema: { type: "object" } }]
  user.userServers({ s: { ...stdioServer({ extraTools }).config, tools: { deny: ["fs_read"] } } })
  await user.ok("test")
  expect(await user.attempt("enable s --tool fs.read")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("tools.deny"),
  })
})
