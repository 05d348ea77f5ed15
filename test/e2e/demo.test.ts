import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import path from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { apiClient, hostRpc } from "../support/host-web.ts"
import { NODE, ROOT, until } from "../support/host.ts"
import { processTree, stillRunning } from "../support/processes.ts"

test("the demo shows a real tool call, and leaves nothing behind", async () => {
  const env = { ...process.env, DEEPSEEK_API_KEY: "" }
  const program = path.join(ROOT, "scripts/demo/main.ts")
  const demo = spawn(NODE, [program, "--no-open"], { env, stdio: ["ignore", "pipe", "inherit"] })
  const exited = once(demo, "exit")
  onTestFinished(() => {
    demo.kill()
    return exited
  })
  let output = ""
  demo.stdout.on("data", (text) => (output += text))
  await until("the demo", () => output.includes("Ctrl+C") || demo.exitCode !== null, 100_000)
  const [, url] = /Open (\S+)/.exec(output)
  const [, home] = /Home +(.*) \(removed/.exec(output)

  const { servers, connections } = await apiClient(url).get("servers")
  const working = servers.filter(({ toolCount }) => toolCount > 0).map(({ name }) => name)
  expect(new Set(working)).toEqual(new Set(["QMT_Bridge_MCP", "everything", "files", "greeting", "memory"]))
  expect(connections[0].endpoints).toMatchObject([
    { label: "paper-demo", confirm: false },
    { label: "live-demo", confirm: true },
  ])

  const [{ sessionId }] = (await hostRpc(url, "session.list")).items
  const history = async () => JSON.stringify(await hostRpc(url, "session.history", { sessionId }))
  await expect.poll(history, { timeout: 30_000 }).toMatch(/Stand-in model \(demo\).*The sum of 19 and 23 is 42/)

  const pids = processTree(demo.pid).map(({ pid }) => pid)
  demo.kill("SIGINT")
  expect(await exited).toEqual([0, null])
  expect(stillRunning(pids)).toEqual([])
  expect(fs.existsSync(home)).toBe(false)
})
