import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { succeeded } from "../support/processes.ts"
import { until } from "../support/until.ts"
import { write } from "../support/write.ts"
import { createPc, onWindows } from "./pc.ts"
import { about, installServer } from "./servers.ts"

const inCase = (pc, drive, more = {}) => ({
  cwd: onWindows(pc.project, drive),
  env: { DSH_HOME: onWindows(pc.home, drive) },
  ...more,
})

/** As on a RAM disk, whose driver cannot tell a file's real path. */
const NO_REAL_PATHS = `
  import fs from "node:fs"
  fs.realpathSync.native = () => { throw Object.assign(new Error("illegal operation"), { code: "EISDIR" }) }`

test.for([
  ["a usual disk", ""],
  ["a disk with no real paths", NO_REAL_PATHS],
])("on %s, approvals, secrets and catalogs hold in either drive-letter case", async ([, preload]) => {
  const pc = await createPc()
  const nodeFlags = ["--import", `data:text/javascript,${encodeURIComponent(preload)}`]
  const [lower, upper] = ["z", "Z"].map((drive) => inCase(pc, drive, { nodeFlags }))
  expect((await pc.node(["-p", "process.cwd()"], lower).exited).stdout).toMatch(/^z:/)

  const entry = { ...installServer(pc).direct, env: { KEY: "${BROKER_KEY}" } }
  write(path.join(pc.project, ".dsh/mcp.json"), { mcpServers: { s: entry } })
  succeeded(await pc.cli(["secret", "set", "BROKER_KEY"], { ...lower, input: "密钥-1\r\n" }))
  succeeded(await pc.cli(["trust", "--yes"], lower))
  const { env, cwd } = await about(pc, "s", upper)
  expect([env.KEY, cwd]).toEqual(["密钥-1", onWindows(pc.project)])
  expect((await pc.json(["list"], lower)).servers).toMatchObject([{ state: "idle", toolCount: 3 }])
})

test("writers in either drive-letter case lose nothing of a file that Notepad saved", async () => {
  const pc = await createPc()
  const saved = '\uFEFF{\r\n  // 我的服务\r\n  "mcpServers": {\r\n    "old": { "command": "old" }\r\n  }\r\n}\r\n'
  const file = write(path.join(pc.project, ".dsh/mcp.json"), saved)
  const names = ["a", "b", "c", "d"]
  const added = names.map((name, at) => pc.cli(["add", name, "--", "server"], inCase(pc, at % 2 ? "z" : "Z")))
  for (const result of await Promise.all(added)) succeeded(result)

  const { servers } = await pc.json(["list"])
  expect(
    servers
      .filter(({ state }) => state !== "untrusted")
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names)
  const text = fs.readFileSync(file, "utf8")
  expect(text).toMatch(/^\uFEFF\{\r\n {2}\/\/ 我的服务\r\n[^]*"old": \{ "command": "old" \}/)
  expect(text).not.toMatch(/[^\r]\n/)
  expect(fs.readdirSync(path.dirname(file))).toEqual(["mcp.json"])
})

test("a save waits for a file that is open elsewhere, under one lock for either drive-letter case", async () => {
  const pc = await createPc()
  const file = pc.userServers({})
  // Windows does not replace a file that is open.
  const holdOpen = "fs.openSync(process.argv[1]); console.log('open'); setTimeout(() => {}, 240_000)"
  const holder = pc.node(["-e", holdOpen, onWindows(file)])
  await until("the file to be open", holder.stdout, 120_000)

  const staged = () => fs.readdirSync(pc.home).filter((name) => name.startsWith("mcp.json."))
  async function startSaving(name, drive) {
    const before = staged()
    const command = pc.startCli(["add", "-s", "user", name, "--", "server"], inCase(pc, drive))
    await until("the new text", () => staged().some((each) => !before.includes(each)), 120_000)
    const locks = fs.readdirSync(path.join(pc.home, "mcp-switchboard/locks")).map((ticket) => ticket.split("_")[0])
    return { ...command, locks }
  }
  const killed = await startSaving("lost", "Z")
  await killed.kill()
  const next = await startSaving("kept", "z")
  await holder.kill()
  succeeded(await next.exited)
  expect([killed.locks, next.locks]).toEqual([[expect.any(String)], killed.locks])
  expect([Object.keys(JSON.parse(fs.readFileSync(file, "utf8")).mcpServers), staged()]).toEqual([["kept"], []])
})
