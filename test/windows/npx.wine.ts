import fs from "node:fs"
import path from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { startNpmRegistry } from "../support/npm-registry.ts"
import { succeeded } from "../support/processes.ts"
import { createPc, onWindows } from "./pc.ts"
import { about } from "./servers.ts"

test("an npx package is installed, runs with no npm or cmd.exe in between, and is updated", async () => {
  const registry = await startNpmRegistry()
  onTestFinished(registry[Symbol.dispose])
  registry.publish({ name: "sky" })
  const pc = await createPc()
  Object.assign(pc.env, registry.variables(onWindows(path.dirname(pc.home))))
  const args = ["-y", "sky", "两个 词"]
  pc.userServers({
    plain: { command: "npx", args },
    wrapped: { command: "cmd", args: ["/c", "npx", ...args] },
    // This server exits unless npx itself started it.
    fussy: { command: "npx", args, env: { NEEDS_NPX: "1" } },
  })
  succeeded(await pc.cli(["test", "plain"]))

  registry.requests.length = 0
  const nodeFlags = ["--import", "data:text/javascript,process.env.COMMAND_PID=process.pid"]
  for (const name of ["plain", "wrapped"]) {
    const { argv, cwd, parent, env } = await about(pc, name, { nodeFlags })
    expect([argv.slice(2), cwd, parent]).toEqual([["两个 词"], onWindows(pc.project), Number(env.COMMAND_PID)])
  }
  expect(registry.requests).toEqual([])

  // Wine's cmd.exe stops at the `goto` in the shims that npm writes, so npx gets a plainer one.
  const [shim] = fs.globSync("npm/_npx/*/node_modules/.bin/sky.cmd", { cwd: path.dirname(pc.home) })
  fs.writeFileSync(path.join(path.dirname(pc.home), shim), '@node "%~dp0..\\sky\\main.cjs" %*\r\n')
  expect((await about(pc, "fussy")).argv.slice(2)).toEqual(["两个 词"])

  registry.publish({ name: "sky", version: "2.0.0" })
  expect(succeeded(await pc.cli(["update", "plain"]))).toContain("from 1.0.0 to 2.0.0")
  expect(await about(pc, "wrapped")).toMatchObject({ version: "2.0.0" })
  await expect.poll(pc.running, { timeout: 30_000 }).toEqual([])
})
