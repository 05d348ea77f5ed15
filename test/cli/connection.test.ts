import { expect, onTestFinished, test } from "vitest"
import { startBridge } from "../support/qmt-bridge.ts"
import { httpServer, listen, sendJson } from "../support/servers/http.ts"
import { hasTerminal, newUser } from "./user.ts"

const QMT = "QMT_Bridge_MCP"

async function trader() {
  const user = newUser()
  const [paper, live] = await Promise.all(["paper", "live"].map((label) => startBridge({ label })))
  onTestFinished(() => Promise.all([paper.stop(), live.stop()]))
  await user.ok(`connection add ${QMT} paper ${paper.url.replace("http://", "")}/`)
  await user.ok(`connection add ${QMT} 实盘 ${live.url}/mcp --confirm`)
  const account = async () => JSON.parse(await user.ok(`call ${QMT} qmt_health`)).account
  return { user, paper, live, account }
}

test("calls follow the active endpoint, through a switch and a removal", async () => {
  const { user, live, account } = await trader()
  expect(await account()).toBe("demo-paper")
  expect(await user.ok(`connection use ${QMT} 实盘 --yes`)).toContain(`Calls go to 实盘 (${live.url})`)
  expect(await account()).toBe("demo-live")
  expect(await user.ok("connection list")).toMatch(/\* 实盘 .* active, asks first/)
  await user.ok(`connection remove ${QMT} 实盘`)
  expect(await account()).toBe("demo-paper")
  await user.ok(`connection remove ${QMT}`)
  expect(await user.json("connection list")).toEqual({ connections: [] })
})

test("a route onto a confirm endpoint needs --yes, or an answer on a terminal", async () => {
  const { user, live, account } = await trader()
  for (const line of [
    `use ${QMT} 实盘`,
    `default ${QMT} 实盘`,
    `remove ${QMT} paper`,
    `add ${QMT} more ${live.url} --confirm --default`,
  ]) {
    expect(await user.attempt(`connection ${line}`), line).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(live.url),
      stderr: expect.stringContaining("--yes"),
    })
  }
  expect(await account()).toBe("demo-paper")
  if (!hasTerminal) return
  const typing = user.onTerminal(`connection use ${QMT} 实盘`)
  await typing.shows(/y\/N/)
  typing.type("y\n")
  await typing.ended
  expect(await account()).toBe("demo-live")
})

test("test explains a bridge that has only REST, or only MCP", async () => {
  const user = newUser()
  const rest = await listen(({ url }, response) =>
    url.startsWith("/api/")
      ? sendJson(response, 200, { data: Array(20_000).fill("a position") })
      : sendJson(response, 404, { detail: "Not Found" }),
  )
  await user.ok(`connection add ${QMT} rest ${rest.origin}`)
  await user.ok(`connection add ${QMT} mcp ${(await httpServer()).origin}`)
  expect((await user.json(`connection test ${QMT}`)).endpoints.map(({ missingHalf }) => missingHalf)).toEqual([
    expect.stringContaining("only REST"),
    expect.stringContaining("only MCP"),
  ])
})

test("there is no fallback when the active endpoint is down", async () => {
  const { user, paper, live } = await trader()
  await paper.stop()
  expect((await user.json(`call ${QMT} qmt_health`)).error).toMatchObject({ type: "Refused", mayHaveRun: false })
  expect(live.calls).toEqual([])
})

test("with no host running, a switch that the default would undo is refused", async () => {
  const { user, account } = await trader()
  await user.ok(`connection default ${QMT} paper`)
  const refused = await user.attempt(`connection use ${QMT} 实盘`)
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("connection default") })
  await user.ok(`connection default ${QMT} --clear`)
  await user.ok(`connection use ${QMT} 实盘 -y`)
  expect(await account()).toBe("demo-live")
})

test("test reports MCP and each REST check, without switching", async () => {
  const { user, live } = await trader()
  live.terminalConnected = false
  await user.ok(`connection edit ${QMT} --check quotes=/missing --remove-check positions`)
  expect(await user.json(`connection test ${QMT}`)).toMatchObject({
    ok: false,
    endpoints: [
      {
        label: "paper",
        mcp: { ok: true },
        results: { connection: { state: "connected" }, quotes: { state: "unconfigured" } },
      },
      {
        label: "实盘",
        mcp: { ok: true },
        results: { connection: { state: "disconnected", error: expect.any(String) } },
      },
    ],
  })
  await user.ok(`connection test ${QMT} paper`)
  expect((await user.json("connection list")).connections[0].active).toBe("paper")
})

test("edit changes only what it names, and a header's secret stays in the vault", async () => {
  const user = newUser()
  const added = await user.ok(
    "connection add api stage stage.example.com --default --mcp-path /rpc -H X-API-Key:key-123456",
  )
  expect(added).toContain("vault")
  await user.ok("connection edit api stage --label staging --confirm -H X-Team:red -H X-Old:1")
  expect(
    await user.json("connection edit api staging --url https://s.example.com --remove-header x-old"),
  ).toMatchObject({
    mcpPath: "/rpc",
    active: "staging",
    default: "staging",
    endpoints: [{ baseUrl: "https://s.example.com", confirm: true, headerKeys: ["X-API-Key", "X-Team"] }],
  })
  expect((await user.json("connection edit api staging --no-confirm")).endpoints[0].confirm).toBe(false)
  expect((await user.servers()).api).toMatchObject({ url: "https://s.example.com/rpc", state: "untested" })
  expect(user.filesHolding("key-123456")).toEqual([])
})

test("mistakes change nothing", async () => {
  const user = newUser()
  await user.ok("connection add api one a.example.com")
  const before = await user.json("connection list")
  for (const [line, type] of [
    ["add api one b.example.com", "AlreadyExists"],
    ["add api two ftp://b.example.com", "InvalidInput"],
    ["add not/a/name one a.example.com", "InvalidInput"],
    ["edit api one --confirm --remove-header nope", "InvalidInput"],
    ["use api two", "NotFound"],
    ["remove api two", "NotFound"],
    ["edit api --url b.example.com", "UsageError"],
  ]) {
    expect((await user.json(`connection ${line}`)).error.type, line).toBe(type)
  }
  expect(await user.json("connection list")).toEqual(before)
})

test("no config file shadows a connection", async () => {
  const user = newUser()
  await user.ok("connection add api one a.example.com")
  expect((await user.attempt("remove api")).stderr).toContain("dsh-mcp connection remove api")
  await user.attempt("add api impostor")
  expect((await user.servers()).api.source).toBe("connection")
})
