import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { succeeded } from "../support/processes.ts"
import { until } from "../support/until.ts"
import { write } from "../support/write.ts"
import { createPc, onWindows } from "./pc.ts"
import { about, installServer } from "./servers.ts"

const expectNothingLeft = (pc) => expect.poll(pc.running, { timeout: 30_000 }).toEqual([])

/** A PC on which a call to a stubborn server is under way. */
async function hanging() {
  const pc = await createPc()
  pc.userServers({ s: installServer(pc).stubborn })
  const command = pc.startCli(["call", "s", "hang"])
  await until("the call", () => fs.existsSync(path.join(pc.project, "hanging")), 120_000)
  expect(pc.running().filter((line) => line.includes("server.cjs"))).toHaveLength(3)
  return { pc, command }
}

test("a server ends with its shim, its helper and its daemon, and no program is started for that", async () => {
  const pc = await createPc()
  const { stubborn } = installServer(pc)
  pc.userServers({ s: stubborn })
  const bystander = pc.node(["-e", "setTimeout(() => {}, 240_000)"])
  const spy = `
    const childProcess = require("node:child_process")
    for (const name of ["spawn", "spawnSync", "execFile", "execFileSync"]) {
      const real = childProcess[name]
      childProcess[name] = (program, ...rest) => {
        console.error("started " + require("node:path").basename(program))
        return real(program, ...rest)
      }
    }`
  const nodeFlags = ["--require", onWindows(write(path.join(pc.dir, "spy.cjs"), spy))]
  const { stderr, code } = await pc.cli(["call", "s", "about"], { nodeFlags })
  expect([code, stderr.match(/started .*/g)]).toEqual([0, ["started cmd.exe"]])
  await expectNothingLeft(pc)
  expect(await bystander.kill()).toMatchObject({ code: null })
})

test("a server's crash ends what it started", async () => {
  const pc = await createPc()
  pc.userServers({ s: installServer(pc).stubborn })
  expect((await pc.cli(["call", "s", "crash"])).stderr).toContain("exited with code 3")
  await expectNothingLeft(pc)
})

test("when our process is killed, its servers end with it", async () => {
  const { pc, command } = await hanging()
  await command.kill()
  await expectNothingLeft(pc)
})

test("without the addon for Windows' calls, a server runs and is ended, and its log says what is missing", async () => {
  const pc = await createPc()
  const { direct } = installServer(pc)
  pc.userServers({ s: direct })
  fs.rmSync(path.join(pc.home, "profiles/headless/node_modules/@koromix"), { recursive: true })
  expect(await about(pc, "s")).toMatchObject({ cwd: onWindows(pc.project) })
  await expectNothingLeft(pc)
  expect(succeeded(await pc.cli(["logs", "s"]))).toMatch(/helpers may outlive it.*koffi-win32-x64/)
})
