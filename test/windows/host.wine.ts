import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { ROOT } from "../support/install.ts"
import { succeeded } from "../support/processes.ts"
import { createPc, onWindows } from "./pc.ts"
import { installServer } from "./servers.ts"

test("a headless host calls a server and a plugin, a command in the other drive-letter case manages them, and nothing is left", async () => {
  const pc = await createPc()
  pc.userServers({ s: installServer(pc).stubborn })
  fs.cpSync(path.join(ROOT, "examples/plugins/greeting"), path.join(pc.home, "mcp-plugins/greeting"), {
    recursive: true,
  })
  succeeded(await pc.cli(["test"]))

  const chat = await pc.headless({ cwd: onWindows(pc.project, "z"), env: { DSH_HOME: onWindows(pc.home, "z") } })
  expect(await chat.call("mcp__greeting__greet", { name: "张三", language: "zh" })).toBe("你好，张三！")
  const about = async () => JSON.parse(await chat.call("mcp__s__about"))
  expect(await about()).toMatchObject({ cwd: onWindows(pc.project) })

  const instances = async () => (await pc.json(["status", "s"])).servers[0].instances
  const withMemory = {
    conversation: chat.sessionId,
    memoryBytes: expect.toSatisfy((bytes) => bytes > 5e7 && bytes < 2e9),
  }
  await expect.poll(instances, { timeout: 60_000 }).toMatchObject([withMemory])
  expect((await pc.json(["stop", "s"])).stopped).toHaveLength(1)
  const servers = () => pc.running().filter((line) => line.includes("server.cjs"))
  await expect.poll(servers, { timeout: 30_000 }).toEqual([])

  await about()
  expect(servers()).toHaveLength(3)
  chat.finish("完成")
  expect(await chat.host.exited).toMatchObject({ code: 0, stdout: expect.stringContaining("完成") })
  await expect.poll(pc.running, { timeout: 30_000 }).toEqual([])
})
