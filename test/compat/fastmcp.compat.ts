import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import net from "node:net"
import path from "node:path"
import { afterAll, beforeAll, expect, test } from "vitest"
import { createWorld, ROOT, until } from "../support/host.ts"
import { succeeded } from "../support/processes.ts"
import { toolsOf } from "./servers.ts"

const PYTHON = path.join(ROOT, ".scratch/fastmcp/bin/python")
const SERVER = path.join(import.meta.dirname, "fastmcp_server.py")
const OFFLINE = { FASTMCP_CHECK_FOR_UPDATES: "off" }

let world
let web
const remotes = {}

/** FastMCP takes port 0 for its default port. */
async function freePort() {
  await using probe = net.createServer().listen(0, "127.0.0.1")
  await once(probe, "listening")
  return probe.address().port
}

async function serve(transport, port) {
  const child = spawn(PYTHON, [SERVER, transport, port], { env: { HOME: world.dir, ...OFFLINE } })
  const exited = once(child, "exit")
  function stop() {
    child.kill("SIGKILL")
    return exited
  }
  world.defer(stop)
  let printed = ""
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (printed += chunk))
  function address() {
    if (child.exitCode !== null) throw new Error(printed)
    return /Uvicorn running on (\S+)/.exec(printed)?.[1]
  }
  return { origin: await until("FastMCP to listen", address, 120_000), stop }
}

beforeAll(async () => {
  world = await createWorld()
  await Promise.all(
    ["http", "sse"].map(async (transport) => (remotes[transport] = await serve(transport, await freePort()))),
  )
  world.userServers({
    stdio: { command: PYTHON, args: [SERVER, "stdio"], env: OFFLINE },
    http: { url: `${remotes.http.origin}/mcp` },
    sse: { url: `${remotes.sse.origin}/sse` },
  })
  succeeded(await world.cli(["test"]))
  web = await world.web()
}, 240_000)

afterAll(() => world.dispose())

const order = (stock) => ({ order: { stock, volume: 100, note: null } })

test.for(["stdio", "http", "sse"])("FastMCP over %s keeps state, gives a file, fails and asks", async (server) => {
  const chat = await web.open({ cwd: world.project(server) })
  const desk = toolsOf(chat, server)

  expect(await desk("place", order("平安银行"))).toContain("725000000000000433")
  await chat.say("One more.")
  expect(await desk("place", order("贵州茅台"))).toContain('["平安银行","贵州茅台"]')

  const [, saved] = /Saved to (\S+\.pdf)/.exec(await desk("statement"))
  expect(fs.readFileSync(saved, "latin1")).toBe("%PDF-1.4\xff\x00")
  expect(await desk("cancel")).toBe("Error: 已经收盘")
  expect(await chat.call("mcp_resources", { server, uri: "desk://quotes/000001" })).toContain("000001 11.20 元")

  const chosen = desk("choose")
  await (await chat.nextAsk()).answer([{ id: "name", selected: [], custom: "模拟" }])
  expect(await chosen).toContain("chose 模拟")
})

test.for(["http", "sse"])("FastMCP over %s is used again after its restart, and the model is told", async (server) => {
  const chat = await web.open({ cwd: world.project(`${server} again`) })
  const desk = toolsOf(chat, server)
  await desk("place", order("平安银行"))
  await remotes[server].stop()
  await serve(server, new URL(remotes[server].origin).port)
  expect(await desk("place", order("贵州茅台"))).toContain('["贵州茅台"]')
  expect(chat.text()).toContain(`${server} was restarted`)
})
