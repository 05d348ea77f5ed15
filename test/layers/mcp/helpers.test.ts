import { once } from "node:events"
import fs from "node:fs"
import path from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { scriptedProgram } from "../../support/servers/scripted.ts"
import { isRunning } from "../../support/servers/stdio.ts"
import { failure, harness, local, startOwner, until } from "./harness.ts"

/** Every call starts a detached helper and writes its id to the file `helper`. */
const server = scriptedProgram(({ method, params }) => {
  if (method !== "tools/call") return
  if (params.name === "crash") process.exit(1)
  const { spawn, execSync } = process.getBuiltinModule("child_process")
  const env = process.env.BARE ? { PATH: process.env.PATH } : process.env
  const pid = process.env.DAEMON
    ? execSync("setsid sleep 100 >/dev/null 2>&1 & echo $!")
    : spawn("sleep", ["100"], { detached: true, stdio: "ignore", env }).pid
  process.getBuiltinModule("fs").writeFileSync("helper", String(pid))
  if (params.name === "start and crash") process.exit(1)
})

function setUp(env) {
  const kit = harness()
  const helper = () => {
    const pid = Number(fs.readFileSync(path.join(kit.home.dir, "helper"), "utf8"))
    onTestFinished(() => isRunning(pid) && process.kill(pid))
    return pid
  }
  const records = () =>
    fs.globSync(path.join(kit.home.stateDir, "processes", "*.json")).map((file) => fs.readFileSync(file, "utf8"))
  return { ...kit, helper, records, launch: local(server, { cwd: kit.home.dir, env }) }
}

describe("a detached helper that a tool starts", () => {
  it("ends with its server, though it is a daemon that no parent leads to", async () => {
    const { connect, launch, helper } = setUp({ DAEMON: "1" })
    const link = await connect(launch)
    await link.text("start")
    const pid = helper()
    expect(isRunning(pid)).toBe(true)
    await link.close()
    expect(isRunning(pid)).toBe(false)
  })

  it("ends when its server crashes in the same call", async () => {
    const { connect, launch, helper } = setUp({})
    await failure((await connect(launch)).call("start and crash"))
    const pid = helper()
    await until(() => expect(isRunning(pid)).toBe(false))
  })

  it("ends after a crash though it inherited no variable", async () => {
    const { connect, launch, helper, records } = setUp({ BARE: "1" })
    const link = await connect(launch)
    await link.text("start")
    const pid = helper()
    await until(() => expect(records().join()).toContain(`"pid":${pid},`))
    await failure(link.call("crash"))
    await until(() => expect(isRunning(pid)).toBe(false))
  })

  it("ends at the next start after its host was killed", async () => {
    const { home, launch, helper, records } = setUp({ DAEMON: "1" })
    const owner = await startOwner(home, launch)
    const first = helper()
    await until(() => expect(records()).toHaveLength(1))
    await owner.order(1)
    owner.child.kill("SIGKILL")
    await once(owner.child, "exit")
    const pids = [first, helper()]
    expect(pids.filter(isRunning)).toHaveLength(2)
    await harness({ home, role: "host" }).runtime.context()
    await until(() => expect(pids.filter(isRunning)).toEqual([]))
  })
})
