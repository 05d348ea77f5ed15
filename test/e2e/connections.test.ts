import { expect, it } from "vitest"
import { createWorld, until } from "../support/host.ts"
import { startBridge } from "../support/qmt-bridge.ts"
import { httpServer } from "../support/servers/http.ts"

const QMT = "QMT_Bridge_MCP"
const WHO = `mcp__${QMT}__who`
const WRITE = `mcp__${QMT}__write`

async function endpoints(world, options = {}) {
  const servers = {}
  for (const tag of ["paper", "live"]) {
    servers[tag] = await httpServer({ tag, only: ["who", "write", "echo"], plain: true, ...options[tag] })
    await world.cli(["connection", "add", QMT, tag, `127.0.0.1:${servers[tag].port}/mcp/`])
  }
  return servers
}

it("misroutes, loses and repeats no call in 200 switches", async () => {
  await using world = await createWorld({ record: false })
  const servers = await endpoints(world)
  const web = await world.web()
  const chats = [await web.open(), await web.open()]
  /** Odd while a switch is under way. */
  let phase = 0
  const labelAt = (at) => (at % 4 === 0 ? "paper" : "live")
  const sent = []

  const calling = chats.map(async (chat, agent) => {
    for (let step = 0; phase < 400; step++) {
      const calls = ["who", "write"].map((tool) => ({ tool, id: `${agent}.${step}.${tool}`, from: phase }))
      const results = await chat.step(...calls.map(({ tool, id }) => [`mcp__${QMT}__${tool}`, { id }]))
      sent.push(...calls.map((call, at) => ({ ...call, to: phase, result: results[at] })))
    }
  })
  while (phase < 400) {
    await web.api.post("connections/use", { name: QMT, label: labelAt(++phase + 1) })
    phase++
    // Now and then a whole step fits between two switches.
    const before = sent.length
    if (phase % 10 === 0 && phase < 400) await until("calls", () => sent.length > before + 8)
  }
  await Promise.all(calling)

  const received = Object.entries(servers).flatMap(([label, { calls }]) =>
    calls.map(({ args }) => ({ id: args.id, label })),
  )
  for (const { tool, id, from, to, result } of sent) {
    const arrivals = received.filter((each) => each.id === id).map(({ label }) => label)
    const answered = /^(?:written@)?(paper|live)$/.exec(result)?.[1]
    expect(arrivals, result).toEqual(answered ? [answered] : [])
    if (!answered) expect(result).toMatch(tool === "write" ? /not sent/ : /keeps changing/)
    if (from === to && from % 2 === 0 && answered) expect(answered).toBe(labelAt(from))
  }
  expect(sent.filter(({ from, to, result }) => from === to && result.startsWith("written")).length).toBeGreaterThan(20)
  await until("one session to be left", () => servers.paper.sessions.size + servers.live.sessions.size === 1)
}, 300_000)

it("tells a running agent of a switch, moves its tools, and does not wait for an endpoint that hangs", async () => {
  await using world = await createWorld()
  const { paper, live } = await endpoints(world, { live: { only: ["who", "write"] } })
  const web = await world.web()
  const chat = await web.open()
  expect(chat.names()).toContain(`mcp__${QMT}__echo`)

  paper.frozen = true
  expect((await chat.command(`/mcp use ${QMT} live`)).text).toContain(`${QMT} → live`)
  const [who, write] = await chat.step([WHO], [WRITE])
  expect([who, write]).toEqual(["live", expect.stringMatching(/switched to the endpoint "live".*not sent/)])
  expect(chat.text("user")).toContain(`switched ${QMT} to the endpoint "live"`)
  expect(chat.names()).not.toContain(`mcp__${QMT}__echo`)

  await web.api.post("connections/edit", { name: QMT, label: "live", confirm: true })
  expect(await chat.call(WHO)).toBe("live")
  const order = chat.call(WRITE)
  const ask = await chat.nextAsk()
  expect(ask.reason).toContain(`${QMT} → live`)
  // What was approved for one endpoint is not sent to another.
  paper.frozen = false
  await web.api.post("connections/use", { name: QMT, label: "paper" })
  await ask.allow()
  expect(await order).toContain("not sent")
  expect([...paper.calls, ...live.calls].filter(({ call }) => call === "write")).toEqual([])

  // A read that is still waiting for the old endpoint follows the switch.
  const hung = await httpServer()
  hung.frozen = true
  await web.api.post("connections/add", { name: QMT, label: "hung", baseUrl: hung.url })
  await web.api.post("connections/use", { name: QMT, label: "hung" })
  const listing = chat.call("mcp_resources", { server: QMT })
  await until("the read", () =>
    web
      .rpc("session.history", { sessionId: chat.sessionId })
      .then((history) => JSON.stringify(history).includes(`{\\"server\\":\\"${QMT}`)),
  )
  await web.api.post("connections/use", { name: QMT, label: "paper" })
  expect(JSON.parse(await listing)).toEqual([{ server: QMT, resources: [] }])

  world.userServers({ [QMT]: { url: live.url } })
  await web.api.post("connections/remove", { name: QMT })
  expect(await chat.call(WRITE)).toContain("not sent")
})

it("takes a changed variable for a switch, and tells a resumed agent of the one endpoint that is left", async () => {
  await using world = await createWorld()
  const { paper, live } = await endpoints(world)
  const web = await world.web()
  await web.api.post("secrets/set", { name: "DESK", value: paper.origin })
  await web.api.post("connections/edit", { name: QMT, label: "paper", baseUrl: "${DESK}" })
  const chat = await web.open()
  await web.api.post("secrets/set", { name: "DESK", value: live.origin })
  expect(await chat.call(WRITE)).toContain("not sent")
  expect(chat.text("user")).toContain(`switched ${QMT}`)
  expect(await chat.call(WRITE)).toBe("written@live")

  await chat.finish()
  await web.stop()
  await world.cli(["connection", "remove", QMT, "paper"])
  const resumed = await (await world.web()).open({ sessionId: chat.sessionId })
  expect(resumed.text("user")).toContain(`The active endpoint of ${QMT} is "live"`)
})

it("starts on the default, but a second host joins the first and a reload is no start", async () => {
  await using world = await createWorld()
  await endpoints(world)
  await world.cli(["connection", "default", QMT, "paper"])
  expect((await world.cli(["connection", "use", QMT, "live"])).stderr).toContain("connection default")

  const web = await world.web()
  await web.api.post("connections/edit", { name: QMT, label: "live", confirm: true })
  await expect(web.api.post("connections/use", { name: QMT, label: "live" })).rejects.toMatchObject({ status: 409 })
  await web.api.post("connections/use", { name: QMT, label: "live", confirmed: "live" })
  const chat = await web.open()
  await web.reload()
  expect(await chat.call(WRITE)).toContain('may have been switched to the endpoint "live"')
  const joined = await world.headless()
  expect(await joined.step([WHO], [WRITE])).toEqual(["live", expect.stringContaining("nobody can be asked")])
  await joined.end()
  await web.stop()
  expect(await (await world.headless()).call(WHO)).toBe("paper")
})

it("falls back to qmtBaseUrl, and shows the REST checks", async () => {
  await using world = await createWorld()
  const bridge = await startBridge({ label: "paper" })
  world.defer(bridge.stop)
  world.patch({ config: { qmtBaseUrl: bridge.url } })
  world.userServers({ [QMT]: { command: "never-run" } })
  const { api } = await world.web()
  const lights = async () => Object.values(await api.get("sync-status", { refresh: true })).map(({ state }) => state)
  expect(await lights()).toEqual(["connected", "connected", "connected", "connected"])

  bridge.terminalConnected = false
  await api.post("connections/add", { name: QMT, label: "own", baseUrl: bridge.url })
  await api.post("connections/configure", {
    name: QMT,
    checks: { connection: "/api/meta/connection_status", quotes: "/nowhere" },
  })
  expect(await lights()).toEqual(["disconnected", "unconfigured", "unconfigured", "connected"])
  await api.post("servers/enable", { name: QMT, enabled: false })
  expect(await lights()).toEqual(Array(4).fill("disabled"))
  await api.post("servers/enable", { name: QMT, enabled: true })
  await bridge.stop()
  expect(await api.get("mcp-status", { server: "", refresh: true })).toMatchObject({
    state: "disconnected",
    error: expect.stringContaining("refused"),
  })
})
