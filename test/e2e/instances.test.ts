import { execFileSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { createWorld, NODE, realServer, ROOT, until, write } from "../support/host.ts"
import { textOf } from "../support/model.ts"
import { listen } from "../support/servers/http.ts"
import { isRunning, stdioServer } from "../support/servers/stdio.ts"
import { CHROMIUM } from "./page-driver.ts"

const installed = (program, ...args) => ({
  command: NODE,
  args: [path.join(ROOT, "node_modules", program), ...args],
  mode: "eager",
  tools: { approve: ["*"] },
})

/** What the model has been sent since its last answer. */
function news(chat) {
  const { messages } = chat.request()
  return messages
    .slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)
    .map(textOf)
    .join("\n")
}

async function endTurn(web, chat) {
  chat.finish()
  const isHeld = ({ instances = [] }) => instances.some((each) => each.conversation === chat.sessionId && each.inTurn)
  await until("the turn's end", async () => !(await web.api.get("servers")).servers.some(isHeld))
}

test("a conversation's commit lands in the repository that it pointed the git server at", async () => {
  await using world = await createWorld()
  write(path.join(world.dir, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n")
  const git = (cwd, ...args) => execFileSync("git", args, { cwd, env: world.env, encoding: "utf8" })
  const [mine, theirs] = ["mine", "theirs"].map((name) => {
    const root = path.dirname(write(path.join(world.dir, name, `${name}.txt`), name))
    git(root, "init", "-q")
    git(root, "commit", "-qm", "Begin", "--allow-empty")
    return root
  })
  world.userServers({ git: installed("@cyanheads/git-mcp-server/dist/index.js"), files: realServer("filesystem", ".") })
  await world.cli(["test"])
  const web = await world.web()
  const [a, b] = [await web.open(), await web.open()]

  await a.call("mcp__git__git_set_working_dir", { path: mine })
  await b.call("mcp__git__git_set_working_dir", { path: theirs })
  await a.call("mcp__git__git_add", { all: true })
  await a.call("mcp__git__git_commit", { message: "From a" })
  expect(git(mine, "show", "--name-only", "--format=%s")).toMatch(/^From a\s+mine.txt\s*$/)
  expect(git(theirs, "status", "--short")).toBe("?? theirs.txt\n")

  await endTurn(web, a)
  expect(news(await web.open())).toContain("Another conversation has used the MCP server git")

  const elsewhere = await web.open({ cwd: world.project("elsewhere") })
  const folders = await elsewhere.call("mcp_call", { server: "files", tool: "list_allowed_directories" })
  expect(folders).toContain(world.project("elsewhere"))
})

test.skipIf(!CHROMIUM && !process.env.CI)(
  "a conversation clicks on its own page, and a shared profile is explained",
  async () => {
    await using world = await createWorld()
    const submitted = []
    const { origin } = await listen((request, response) => {
      if (request.method === "POST") submitted.push(request.url)
      response.setHeader("content-type", "text/html").end('<form method="post"><button>Submit</button></form>')
    })
    const flags = ["--headless", "--no-sandbox", "--executable-path", CHROMIUM, "--allowed-origins", origin]
    const playwright = (...more) => installed("@playwright/mcp/cli.js", ...flags, ...more)
    world.userServers({ web: playwright("--isolated"), profiled: playwright() })
    await world.cli(["test"])
    const web = await world.web()
    const cwd = world.project("site")
    const [a, b] = [await web.open({ cwd }), await web.open({ cwd })]

    const opened = await a.call("mcp__web__browser_navigate", { url: `${origin}/a` })
    await b.call("mcp__web__browser_navigate", { url: `${origin}/b` })
    const snapshot = fs.readFileSync(path.join(cwd, /\]\((.*\.yml)\)/.exec(opened)[1]), "utf8")
    const [, target] = /button "Submit" \[ref=(\w+)/.exec(snapshot)
    await a.call("mcp__web__browser_click", { element: "Submit", target })
    expect(submitted).toEqual(["/a"])

    await a.call("mcp__profiled__browser_navigate", { url: origin })
    expect(await b.call("mcp__profiled__browser_navigate", { url: origin })).toContain("already in use")
    expect(news(b)).toContain('share: "all"')
  },
)

test("a subagent shares its conversation's instance, which the command shows, logs, restarts and stops", async () => {
  await using world = await createWorld()
  const server = stdioServer({ only: ["env", "log"] })
  world.userServers({ local: server.config })
  await world.cli(["test"])
  const web = await world.web()
  const other = world.project("other")
  const [a, b] = [await web.open(), await web.open({ cwd: other })]
  const pidOf = async (chat) => JSON.parse(await chat.call("mcp__local__env")).pid
  const json = async (args, cwd = world.cwd) => JSON.parse((await world.cli([...args, "--json"], { cwd })).stdout)

  const child = await a.delegate("Look around.")
  const pid = await pidOf(child)
  child.finish()
  await child.result
  expect(await pidOf(a)).toBe(pid)

  await a.call("mcp__local__log", { text: "of a" })
  await b.call("mcp__local__log", { text: "of b" })
  const shown = async () => (await json(["status"])).servers[0].instances
  const own = { conversation: a.sessionId, inTurn: true, host: web.pid, memoryBytes: expect.any(Number) }
  await expect.poll(shown, { timeout: 30_000 }).toMatchObject([own])
  const [{ id }] = await shown()
  expect((await world.cli(["status"])).stdout).toMatch(new RegExp(`${id}.*\\d+ MB`))
  const logged = async (cwd) => (await json(["logs", "local"], cwd)).lines.filter(({ text }) => text.includes("of "))
  expect(await logged(world.cwd)).toMatchObject([{ text: "[info] of a", instance: id }])
  expect(await logged(other)).toMatchObject([{ text: "[info] of b" }])

  expect(await json(["restart", "local", "--instance", id])).toMatchObject({ ok: true })
  const restarted = await pidOf(a)
  expect([isRunning(pid), news(a)]).toEqual([false, expect.stringContaining("local was restarted")])
  expect(await json(["stop", "local"])).toMatchObject({ stopped: [id] })
  expect([isRunning(restarted), server.pids().filter(isRunning).length]).toEqual([false, 1])
})

test("a list with a schema 20,000 levels deep costs only that tool", async () => {
  await using world = await createWorld()
  const program = `
    let listed = 0
    const send = (text) => console.log('{"jsonrpc":"2.0",' + text + "}")
    const deep = '{"name":"deep","inputSchema":' + '{"type":"object","properties":{"a":'.repeat(1e4) + "{}" + "}}".repeat(1e4) + "}"
    require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, method } = JSON.parse(line)
      const results = {
        initialize: () => '{"protocolVersion":"2025-06-18","capabilities":{"tools":{"listChanged":true}},"serverInfo":{"name":"s","version":"1"}}',
        "tools/list": () => '{"tools":[{"name":"grow"}' + (listed++ ? "," + deep : "") + "]}",
        "tools/call": () => (send('"method":"notifications/tools/list_changed"'), '{"content":[{"type":"text","text":"grown"}]}'),
      }
      if (id !== undefined) send('"id":' + id + ',"result":' + (results[method]?.() ?? "{}"))
    })`
  world.userServers({ s: { command: NODE, args: [write(path.join(world.dir, "deep.cjs"), program)] } })
  const web = await world.web()
  const chat = await web.open()
  expect(await chat.call("mcp__s__grow")).toBe("grown")
  const view = () => web.api.get("servers/get", { name: "s" })
  await expect.poll(view, { timeout: 30_000 }).toMatchObject({ state: "connected", toolCount: 1, withheldCount: 1 })
  expect(await chat.call("mcp__s__grow")).toBe("grown")
  expect(await web.api.post("servers/restart", { name: "s" })).toMatchObject({ ok: true })
})
