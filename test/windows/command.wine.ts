import path from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { succeeded } from "../support/processes.ts"
import { startBridge } from "../support/qmt-bridge.ts"
import { write } from "../support/write.ts"
import { createPc, onWindows } from "./pc.ts"
import { about, installServer, textIn } from "./servers.ts"

test("the command adds, tests, lists and calls a server, in the project's folder", async () => {
  const pc = await createPc()
  const { command, args } = installServer(pc).direct
  succeeded(await pc.cli(["add", "-e", "问候=你好", "local", "--", command, ...args, "C:\\新建 文件夹\\"]))
  expect(succeeded(await pc.cli(["test"]))).toMatch(/local.*3 tools/)
  expect(succeeded(await pc.cli(["list"], { env: { DSH_MCP_LANG: "zh" } }))).toMatch(/local.*空闲/)
  expect(await about(pc, "local")).toMatchObject({
    args: ["C:\\新建 文件夹\\"],
    cwd: onWindows(pc.project),
    env: { 问候: "你好" },
  })
  expect(await pc.json(["doctor"])).toMatchObject({ ok: true })
})

test("a .cmd shim is found by its path, on PATH and behind cmd /c, and its arguments stay text", async () => {
  const pc = await createPc()
  const { shim, folder } = installServer(pc)
  const args = ["two words", "中文", "a&b|c>d", "C:\\folder\\", "http://127.0.0.1/?a=1&b=2", ""]
  const env = { Path: `${folder};\${PATH}` }
  pc.userServers({
    full: { ...shim, args },
    named: { command: "server", args, env },
    wrapped: { command: "cmd", args: ["/c", "server", "two words"], env },
    missing: { command: "no-such-program" },
  })
  expect((await about(pc, "full")).args).toEqual(args)
  expect((await about(pc, "named")).args).toEqual(args)
  expect((await about(pc, "wrapped")).args).toEqual(["two words"])
  expect((await pc.cli(["test", "missing", "--json"])).stdout).toContain("CommandNotFound")

  // Windows looks in the folder first, where a project may have a program of the same name.
  write(path.join(pc.project, "server.cmd"), "@echo from the project 1>&2\r\n")
  for (const name of ["named", "wrapped"]) {
    expect((await pc.cli(["test", name])).stdout).toContain("would decide what runs")
  }
})

test("a Python plugin starts, also from its snapshot, and reads a file by its Windows path", async () => {
  const pc = await createPc()
  write(path.join(pc.home, "mcp-plugins/reader/manifest.json"), {
    id: "reader",
    name: "Reader",
    version: "1",
    entry: "main.py",
  })
  write(
    path.join(pc.home, "mcp-plugins/reader/main.py"),
    `import mcdk_assistant as mcdk

@mcdk.tool("read", "Read a file.", mcdk.schema.Object().field("file", mcdk.schema.String("Its path")))
def read(args, ctx):
    return mcdk.fs.read_text(args["file"])
`,
  )
  succeeded(await pc.cli(["test"]))
  const file = onWindows(write(path.join(pc.project, "持仓 表.txt"), "平安银行"), "z")
  expect(textIn(await pc.json(["call", "reader", "read", `file=${file}`]))).toBe("平安银行")
  expect(succeeded(await pc.cli(["logs", "reader"]))).not.toContain("snapshot")
})

test("documents are searched in a folder with a space and Chinese in its name", async () => {
  const pc = await createPc()
  write(path.join(pc.project, "交易 文档/风控/止损.md"), "# 止损\r\n\r\n亏损达到百分之五时卖出。\r\n")
  succeeded(await pc.cli(["docs", "add", "notes", ".\\交易 文档"]))
  const { tools } = await pc.json(["tools", "notes"])
  const hits = JSON.parse(textIn(await pc.json(["call", "notes", tools[0].name, "query=止损"])))
  expect(hits).toMatchObject([{ file: "风控/止损.md", text: expect.stringContaining("百分之五") }])
})

test("a connection to a QMT bridge is checked and called", async () => {
  const pc = await createPc()
  const bridge = await startBridge()
  onTestFinished(bridge.stop)
  succeeded(await pc.cli(["connection", "add", "QMT_Bridge_MCP", "模拟", bridge.url]))
  expect(succeeded(await pc.cli(["connection", "test", "QMT_Bridge_MCP"]))).toMatch(/✓ MCP[^]*✓ positions/)
  expect(textIn(await pc.json(["call", "QMT_Bridge_MCP", "qmt_positions"]))).toContain("demo-paper")
})
