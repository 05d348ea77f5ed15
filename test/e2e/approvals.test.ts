import fs from "node:fs"
import path from "node:path"
import { expect, it } from "vitest"
import { createWorld, UNLISTED } from "../support/host.ts"
import { official } from "../cli/user.ts"
import { httpServer } from "../support/servers/http.ts"
import { stdioServer } from "../support/servers/stdio.ts"

async function answering(chat, call, answer) {
  const results = chat.step(call)
  const ask = await chat.nextAsk()
  await answer(ask)
  return { ask, result: (await results)[0] }
}
const allow = (ask) => ask.allow()
const reject = (ask) => ask.reject()

it("refuses a destructive tool where nobody can be asked, until tools.approve lists it", async () => {
  await using world = await createWorld()
  const server = await httpServer({ tag: "db" })
  world.userServers({ db: { url: server.url }, other: UNLISTED })
  const chat = await world.headless()
  for (const result of await chat.step(["mcp__db__destroy"], ["mcp_call", { server: "db", tool: "destroy" }])) {
    expect(result).toMatch(/nobody can be asked.*tools\.approve/)
  }
  expect(await chat.call("mcp__db__elicit")).toContain("decline")
  expect(chat.text("user")).toContain("db had a question for the user. It was declined without being shown")
  world.userServers({ db: { url: server.url, tools: { approve: ["destroy"] } } })
  expect(await chat.call("mcp__db__destroy")).toBe("destroyed@db")
  expect(server.calls.filter(({ call }) => call === "destroy")).toHaveLength(1)
})

it("follows the conversation's mode, and gives its subagents the conversation's grant", async () => {
  await using world = await createWorld()
  const server = await httpServer({ tag: "db" })
  world.userServers({ db: { url: server.url, tools: { ask: ["write"] } }, other: UNLISTED })
  const web = await world.web()
  const chat = await web.open()
  const setMode = (mode) =>
    web.evaluate(
      (ctx, [id, preset]) => ctx.get("permissionPresets").set(ctx.get("agents").get(id).session, preset),
      [chat.sessionId, mode],
    )
  async function inSubagent(task, use = (child) => child.call("mcp__db__destroy")) {
    const child = await chat.delegate(task)
    const result = await use(child)
    child.finish()
    await child.result
    return result
  }

  expect((await answering(chat, ["mcp__db__destroy"], reject)).result).toContain("did not approve")
  const { ask, result } = await answering(chat, ["mcp__db__write", { ms: 1 }], allow)
  expect([ask.reason, result]).toEqual(["MCP · write on db is set to ask every time\nms: 1", "written@db"])
  expect(await inSubagent("First task.")).toMatch(/from a subagent.*tools\.approve/)

  await web.evaluate((ctx) => ctx.get("settings").update("locale", { preference: "zh" }))
  const granted = await answering(
    chat,
    ["mcp_call", { server: "db", tool: "destroy" }],
    async ({ sessionId, callId, allow }) => {
      const { id } = await web.api.get("approvals/prompt", { sessionId, callId })
      await web.api.post("approvals/keep", { id, lasting: "conversation" })
      await allow()
    },
  )
  expect([granted.ask.reason, granted.result]).toEqual([expect.stringContaining("破坏性"), "destroyed@db"])
  const tightened = await inSubagent("Second task.", async (child) => {
    expect(await child.call("mcp__db__destroy")).toBe("destroyed@db")
    await setMode("read-only")
    return child.call("mcp__db__destroy")
  })
  expect(tightened).toContain("The mode is Read only")

  await setMode("workspace-write")
  await world.cli(["approve", "db", "--revoke"])
  await web.evaluate((ctx, id) => ctx.get("approval").setPolicy(ctx.get("agents").get(id), "never"), chat.sessionId)
  expect(await chat.call("mcp__db__destroy")).toContain("approval policy is never")

  await setMode("danger-full-access")
  expect(await inSubagent("Third task.")).toBe("destroyed@db")
  const typeNo = (question) => question.answer([{ id: "approval", selected: [], custom: "no" }])
  expect((await answering(chat, ["mcp__db__write"], typeNo)).result).toContain("did not approve")

  await web.evaluate((ctx) => {
    const { prototype } = ctx.get("sandboxPolicy").constructor
    const { resolve } = prototype
    prototype.resolve = function (request) {
      const isOurs = new Error().stack.includes("modeOf")
      return isOurs ? { mode: "a-later-mode" } : resolve.call(this, request)
    }
  })
  expect(await chat.call("mcp__db__destroy")).toContain("permission mode cannot be read")
  expect((await web.api.get("servers")).incidents).toMatchObject([{ subject: "DSH permission mode" }])
  expect(server.calls.map(({ call }) => call)).toEqual(["write", "destroy", "destroy", "destroy"])
})

it("names Full access as the cause where a confirm endpoint cannot ask", async () => {
  await using world = await createWorld({ env: { DSH_PERMISSION_MODE: "danger-full-access" } })
  const live = await httpServer()
  await world.cli(["connection", "add", "broker", "live", live.origin, "--confirm"])
  expect(await (await world.headless()).call("mcp__broker__write")).toMatch(/Full access.*marked confirm/)
  expect(live.calls).toEqual([])
})

it("lets the model manage servers with the user's approval, but never grants trust", async () => {
  await using world = await createWorld({ env: { REGION: "north" } })
  const server = await httpServer({ tag: "weather", only: ["who"], plain: true })
  const chat = await (await world.web()).open()
  expect(chat.names()).toEqual(["mcp_manage"])
  const manage = (action, name, more) => ["mcp_manage", { action, name, ...more }]
  const config = { url: server.url, headers: { Authorization: "Bearer literal-secret-42", "X-Region": "${REGION}" } }

  expect((await answering(chat, manage("add", "weather", { config }), reject)).result).toContain("did not approve")
  expect(server.requests).toEqual([])
  const { ask } = await answering(chat, manage("add", "weather", { config }), allow)
  expect(ask.reason).toContain(server.url)
  expect(ask.reason).toContain("reads: REGION")
  expect(await chat.call("mcp__weather__who")).toBe("weather")
  expect(server.calls[0].headers.authorization).toBe("Bearer literal-secret-42")
  const shown = [
    ask.reason,
    ...(await chat.step(manage("get", "weather"), manage("tools", "weather"), manage("test", "weather"))),
  ]
  expect(shown.join() + fs.readFileSync(path.join(world.home, "mcp.json"), "utf8")).not.toContain("literal-secret-42")

  await answering(chat, manage("disable", "weather"), allow)
  expect(chat.names()).toEqual(["mcp_manage"])
  await answering(chat, manage("enable", "weather"), allow)
  expect(chat.names()).toContain("mcp__weather__who")
  await answering(chat, manage("remove", "weather"), allow)
  expect(JSON.parse((await chat.step(manage("list")))[0]).servers).toEqual([])

  const local = stdioServer()
  const added = await answering(chat, manage("add", "local", { config: local.config, scope: "project" }), allow)
  expect(added.result).toContain("awaits approval")
  await answering(chat, manage("update", "local", { config: { ...local.config, description: "Again" } }), allow)
  await chat.step(manage("test", "local"), ["mcp_call", { server: "local", tool: "who" }])
  expect(local.pids()).toEqual([])
})

it("finds a server by its Chinese name, and says when another entry wins over an added one", async () => {
  await using world = await createWorld()
  const [theirs, mine] = [await httpServer({ tag: "theirs" }), await httpServer({ tag: "mine" })]
  world.projectServers({ 天气: { url: theirs.url, mode: "lazy" } })
  await world.cli(["trust", "--yes"])
  const chat = await (await world.web()).open()
  const [called, found, got] = await chat.step(
    ["mcp_call", { server: "天气", tool: "who" }],
    ["mcp_search", { server: "天气", query: "echo" }],
    ["mcp_manage", { action: "get", name: "天气" }],
  )
  expect([called, JSON.parse(found).tools[0].tool, JSON.parse(got).scope]).toEqual(["theirs", "echo", "project"])
  const add = ["mcp_manage", { action: "add", name: "天气", config: { url: mine.url }, override: true }]
  expect(JSON.parse((await answering(chat, add, allow)).result)).toMatchObject({
    tools: [],
    reason: expect.stringContaining("wins over it"),
  })
})

it("runs a tool that needs a task, and asks about a server's link", async () => {
  await using world = await createWorld()
  world.userServers({ all: { ...official("everything"), tools: { approve: ["*"] } } })
  const web = await world.web()
  await web.api.post("servers/test")
  const chat = await web.open()
  const call = (tool, args) => [`mcp__all__${tool}`, args]

  expect((await chat.step(call("simulate-research-query", { topic: "tea" })))[0]).toContain("Research Report: tea")
  const url = "https://example.com/connect"
  const link = await answering(chat, call("trigger-url-elicitation", { url }), (ask) =>
    ask.answer([{ id: "confirm", selected: ["Yes"] }]),
  )
  expect([link.ask.questions[0].question, link.result]).toEqual([
    expect.stringContaining(url),
    expect.stringContaining("User completed"),
  ])
})

it("carries forms, resources, roots and prompts", async () => {
  await using world = await createWorld()
  const [plain, rooted] = [stdioServer({ only: ["elicit", "roots"] }), stdioServer({ only: ["roots"], plain: true })]
  world.userServers({ plain: plain.config, rooted: { ...rooted.config, roots: true } })
  const web = await world.web()
  await web.api.post("servers/test")
  const chat = await web.open()

  const form = await answering(chat, ["mcp__plain__elicit"], (ask) =>
    ask.answer([{ id: "name", selected: [], custom: "小明" }]),
  )
  expect(form.ask.questions[0].detail).toContain("What is your name?")
  expect(JSON.parse(form.result)).toEqual({ action: "accept", content: { name: "小明" } })

  const [listed, read, roots, noRoots] = await chat.step(
    ["mcp_resources", {}],
    ["mcp_resources", { uri: "fixture://items/7" }],
    ["mcp__rooted__roots"],
    ["mcp__plain__roots"],
  )
  expect(JSON.parse(listed)[0].resources.map(({ uri }) => uri)).toEqual(["fixture://greeting", "fixture://items/{id}"])
  expect(read).toContain("contents of fixture://items/7")
  expect(roots).toContain(world.cwd)
  expect(noRoots).not.toContain(world.cwd)
  const elsewhere = world.project("elsewhere")
  expect(await (await web.open({ cwd: elsewhere })).call("mcp__rooted__roots")).toContain(elsewhere)

  expect((await chat.command("/mcp")).text).toContain("plain: connected · 2 tools")
  expect((await chat.command("/mcp tools plain")).text).toBe("plain: elicit, roots")
  expect(await chat.command("/mcp refresh")).toMatchObject({ kind: "success" })
  expect(await chat.command("/mcp nonsense")).toMatchObject({
    kind: "error",
    text: expect.stringContaining("/mcp tools"),
  })
  await chat.command("/mcp prompt plain greet the whole team")
  chat.finish()
  await chat.nextRequest()
  expect(chat.text("user")).toContain("Say hello to the whole team.")
})
