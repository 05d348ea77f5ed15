import { spawn } from "node:child_process"
import { subscribe, unsubscribe } from "node:diagnostics_channel"
import { once } from "node:events"
import fs from "node:fs"
import { createRequire } from "node:module"
import path from "node:path"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { describe, expect, it, onTestFinished } from "vitest"
import { treeOf, fromPs, pidNamespace, processTable } from "../../../src/layers/mcp/process/table.ts"
import { ProcessTree } from "../../../src/layers/mcp/process/tree.ts"
import { write } from "../../support/scratch.ts"
import { isRunning, stdioServer } from "../../support/servers/stdio.ts"
import { failure, harness, local, run, startOwner, until } from "./harness.ts"

const behindShell = ({ command, args }) => local({ command: "sh", args: ["-c", '"$0" "$@"; true', command, ...args] })
const processesOf = (server) => server.events().flatMap((event) => event.pid ?? event.helper ?? [])
const recordsIn = ({ stateDir }) => fs.globSync(path.join(stateDir, "processes", "*.json"))

describe("starting", () => {
  it.each([
    ["a legacy server", {}, undefined, "legacy"],
    ["a 2026-only server", { modernOnly: true }, undefined, "modern"],
    ["a server that was 2026 last time", {}, { era: "modern", sse: false }, "modern"],
  ])("spawns %s once", async (_name, options, handshake, era) => {
    const server = stdioServer(options)
    const link = await harness().connect(local(server.config), { handshake })
    expect([link.handshake.era, await link.text("who")]).toEqual([era, "fixture"])
    expect(server.pids()).toHaveLength(1)
  })

  it("reaches server-everything, even with a stale hint", async () => {
    const script = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js")
    const launch = local({ command: process.execPath, args: [script] })
    const link = await harness().connect(launch, { handshake: { era: "modern", sse: false } })
    expect([link.handshake.era, await link.text("echo", { message: "hi" })]).toEqual(["legacy", "Echo: hi"])
    expect(await run(link.getPrompt("args-prompt", { city: "Xi'an" }))).toContain("Xi'an")
    expect((await run(link.listResources)).some(({ template }) => template)).toBe(true)
  })

  it("gives the child the scrubbed environment, its own variables and its folder", async () => {
    const { connect, home } = harness({ variables: { PLAIN: "1", MY_API_KEY: "k", db_password: "p", OVER: "old" } })
    const link = await connect(local(stdioServer().config, { env: { OWN_TOKEN: "t", OVER: "new" }, cwd: home.cwd }))
    const { env, cwd } = JSON.parse(await link.text("env"))
    const { PATH, HOME, LANG } = home.variables
    expect(env).toEqual({
      PATH: expect.stringContaining(PATH),
      HOME,
      LANG,
      PLAIN: "1",
      OWN_TOKEN: "t",
      OVER: "new",
      PYTHONUTF8: "1",
      PYTHONIOENCODING: "utf-8",
      MCP_SWITCHBOARD_TREE: expect.any(String),
    })
    expect(cwd).toBe(home.cwd)
  })

  it("names a missing command, a missing folder and a file that cannot run", async () => {
    const { refusal, home } = harness()
    expect(await refusal(local({ command: "no-such-program" }))).toMatchObject({
      _tag: "CommandNotFound",
      command: "no-such-program",
    })
    expect(await refusal(local({ command: "node" }, { cwd: path.join(home.dir, "gone") }))).toMatchObject({
      _tag: "SpawnFailed",
      detail: expect.stringContaining("gone does not exist"),
    })
    expect(await refusal(local({ command: write(path.join(home.dir, "plain"), "text") }))).toMatchObject({
      _tag: "SpawnFailed",
      detail: expect.stringContaining("EACCES"),
    })
    expect(await refusal(local({ command: "node", args: ["a\0b"] }))).toMatchObject({ _tag: "SpawnFailed" })
  })

  it("names a command that is reported missing after the spawn", async () => {
    const missing = Object.assign(new Error("spawn ENOENT"), { code: "ENOENT" })
    const report = ({ process: child }) => child.once("spawn", () => child.emit("error", missing))
    subscribe("child_process", report)
    onTestFinished(() => void unsubscribe("child_process", report))
    expect(await harness().refusal(local({ command: "sleep", args: ["100"] }))).toMatchObject({
      _tag: "CommandNotFound",
    })
  })

  it("reports an early exit with its code and its last lines, redacted", async () => {
    const stderr = [
      ...Array.from({ length: 30 }, (_, index) => `line ${index}`),
      "\u001b[31mbad key hunter2-secret\u001b[0m",
    ]
    const error = await harness().refusal(local(stdioServer({ exitCode: 7, stderr }).config))
    expect(error).toMatchObject({ _tag: "Exited", code: 7, signal: null })
    expect(error.lastLines).toEqual([...stderr.slice(21, 30), "bad key ***"])
  })

  it.each(["Welcome!\n", "Welcome!"])("gets past the banner %j, and logs it", async (banner) => {
    const link = await harness().connect(local(stdioServer({ banner }).config))
    expect([await link.text("who"), link.seen.log]).toEqual(["fixture", ["Welcome!"]])
  })

  it("times out a silent server, shows what it printed, and ends it", async () => {
    const { refusal, home } = harness()
    const script = `echo $$ > pid; printf 'Proceed? (y) '; exec sleep 100`
    const launch = local({ command: "sh", args: ["-c", script] }, { cwd: home.dir })
    expect(await refusal(launch, { startupTimeoutMs: 1500 })).toMatchObject({
      _tag: "TimedOut",
      during: "start",
      strayText: "Proceed? (y)",
    })
    expect(isRunning(Number(fs.readFileSync(path.join(home.dir, "pid"), "utf8")))).toBe(false)
  })
})

describe("running", () => {
  /** Prints the lines that a call's arguments hold, with the call's id for ID. */
  const PARROT = `require("readline").createInterface(process.stdin).on("line", (line) => {
    const { id, method, params } = JSON.parse(line)
    const result = { protocolVersion: "2025-06-18", capabilities: {}, serverInfo: { name: "parrot", version: "1" } }
    if (method === "initialize") console.log(JSON.stringify({ jsonrpc: "2.0", id, result }))
    if (method === "tools/call") console.log(params.arguments.lines.join("\\n").replaceAll("ID", id))
  })`
  const parrot = () => harness().connect(local({ command: process.execPath, args: ["-e", PARROT] }))
  const ANSWER = '{"jsonrpc":"2.0","id":ID,"result":{"content":[{"type":"text","text":"done"}]}}'

  it.each(['"result":"done"', '"error":"no such order"', '"error":{"message":"no code"}'])(
    "fails a call at once whose answer has %s, and keeps the server",
    async (body) => {
      const link = await parrot()
      expect(await failure(link.call("say", { lines: [`{"jsonrpc":"2.0","id":ID,${body}}`] }))).toMatchObject({
        mayHaveRun: true,
        reason: { _tag: "ProtocolFault", detail: expect.stringContaining(body) },
      })
      expect(await link.text("say", { lines: [ANSWER] })).toBe("done")
    },
  )

  it("does not take a printed record or a broken request for an answer", async () => {
    const lines = ['{"id":ID,"result":null}', '{"jsonrpc":"2.0","id":ID,"method":7}', ANSWER]
    expect(await (await parrot()).text("say", { lines })).toBe("done")
  })

  it("drains a noisy stderr, and cuts long lines without splitting a secret", async () => {
    const stderr = [
      ...Array.from({ length: 2000 }, (_, index) => `噪 ${index}`),
      `${"x".repeat(1992)}hunter2-secret${"y".repeat(50_000)}`,
      "end",
    ]
    const { seen } = await harness().connect(local(stdioServer({ stderr }).config))
    await until(() => expect(seen.log.at(-1)).toBe("end"))
    expect(seen.log).toEqual([...stderr.slice(0, 2000), `${"x".repeat(1992)}***yyyyy…`, "end"])
  })

  it("reports a crash to the call and to `lost`, and sends nothing afterwards", async () => {
    const server = stdioServer({ helper: true })
    const link = await harness().connect(local(server.config))
    const reason = { _tag: "Exited", code: 3, lastLines: ["fatal: the fixture crashed"] }
    expect(await failure(link.call("crash"))).toMatchObject({ mayHaveRun: true, reason })
    expect(await run(link.lost)).toMatchObject(reason)
    expect(await failure(link.call("write"))).toMatchObject({ mayHaveRun: false, reason })
    await until(() => expect(processesOf(server).filter(isRunning)).toEqual([]))
  })

  it("knows that a call to a process whose death it has not yet seen did not run", async () => {
    const server = stdioServer()
    const link = await harness().connect(local(server.config))
    const [pid] = server.pids()
    process.kill(pid, "SIGKILL")
    // Blocks the event loop, so that the exit is not noticed. The pipe closes with the last thread.
    while (isRunning(pid) || fs.readdirSync(`/proc/${pid}/task`).length > 1);
    expect(await failure(link.call("write"))).toMatchObject({
      mayHaveRun: false,
      reason: { _tag: "Exited", signal: "SIGKILL" },
    })
  })
})

describe("stopping", () => {
  it("ends a stubborn server behind a shell, and its detached child, and leaves nothing behind", async () => {
    const server = stdioServer({ stubborn: true, helper: true })
    const { connect, home } = harness()

    const link = await connect(behindShell(server.config))
    expect(processesOf(server).filter(isRunning)).toHaveLength(2)
    await link.close()
    expect(processesOf(server).filter(isRunning)).toEqual([])
    expect(recordsIn(home)).toEqual([])
  })

  it("ends a server whose start is interrupted", async () => {
    const server = stdioServer({ stubborn: true, silent: true })
    const { runtime, connecting } = harness()
    const start = runtime.runFork(Effect.scoped(connecting(behindShell(server.config))))
    await until(() => expect(server.pids()).toHaveLength(1))
    await run(Fiber.interrupt(start))
    expect(server.pids().filter(isRunning)).toEqual([])
  })

  it("lets its owner end by itself once the scope has closed", async () => {
    const owner = await startOwner(harness().home, local(stdioServer().config))
    expect(await owner.order("close")).toEqual({ timers: 0, exitHooks: 0 })
    await until(() => expect(owner.child.exitCode).toBe(0))
  })

  it.each(["exit", "SIGHUP"])("ends the tree when its owner goes by %s without closing anything", async (way) => {
    const server = stdioServer({ stubborn: true, helper: true })
    const owner = await startOwner(harness().home, behindShell(server.config))
    if (way === "exit") owner.child.send(way)
    else owner.child.kill(way)
    await until(() => expect(processesOf(server).filter(isRunning)).toEqual([]))
  })

  it("ends at the next start what a killed host left, but not what a living one runs", async () => {
    const [orphan, owned] = [stdioServer({ stubborn: true, helper: true }), stdioServer()]
    const { home, connect } = harness()
    const owner = await startOwner(home, behindShell(orphan.config))
    await until(() => expect(fs.readFileSync(recordsIn(home)[0], "utf8")).toContain(`"pid":${orphan.pids()[0]},`))
    const link = await connect(local(owned.config))
    owner.child.kill("SIGKILL")
    await once(owner.child, "exit")
    expect(processesOf(orphan).filter(isRunning)).toHaveLength(2)

    await harness({ home, role: "host" }).runtime.context()
    await until(() => expect([processesOf(orphan).filter(isRunning), recordsIn(home).length]).toEqual([[], 1]))
    expect(await link.text("who")).toBe("fixture")
  })

  it("spares another program that has taken a recorded id", async () => {
    const bystander = spawn("sleep", ["100"], { detached: true })
    onTestFinished(() => bystander.kill())
    const { home, runtime } = harness({ role: "host" })
    const { pid, started } = (await processTable()).find((row) => row.pid === bystander.pid)
    const data = {
      space: pidNamespace(),
      owner: { pid: process.pid, started: 0 },
      members: [{ pid, started: started - 1 }],
    }
    write(path.join(home.stateDir, "processes", "old.json"), { version: 1, data })
    await runtime.context()
    await until(() => expect(recordsIn(home)).toEqual([]))
    expect(isRunning(pid)).toBe(true)
  })
})

it("a process that runs a server outlives a closed stderr and the signal of a file-size limit", async () => {
  const stdio = ["ignore", "ignore", "pipe", "ipc"]
  const { child, order } = await startOwner(harness().home, local(stdioServer().config), { stdio })
  await once(child.stderr.destroy(), "close")
  await order("tell")
  child.kill("SIGXFSZ")
  expect([await order(1), await order(2)]).toEqual([1, 2])
})

describe("the process table", () => {
  it("reads the same family from ps, as on macOS", async () => {
    const own = (await processTable()).find(({ pid }) => pid === process.pid)
    expect(await fromPs()).toContainEqual({
      ...own,
      started: expect.toSatisfy(Number.isFinite),
      bytes: expect.toSatisfy((bytes) => bytes > 1e7),
    })
  })

  it("is read anew for a tree that is younger than the last reading", async () => {
    await processTable()
    const child = spawn("sleep", ["100"], { detached: true })
    const tree = new ProcessTree(child, child.pid, "tag")
    onTestFinished(() => tree.end())
    expect((await tree.scan(60_000)).members).toMatchObject([{ pid: child.pid }])
  })

  it("without groups, as on Windows, takes no older process for a child", () => {
    const row = (pid, parent, started) => ({ pid, parent, started, group: undefined })
    const table = [row(-1, 0, 10), row(-2, -1, 11), row(-3, -2, 12), row(-4, -1, 5), row(-5, 0, 20)]
    expect(treeOf(table, ({ pid }) => pid === -1).map(({ pid }) => pid)).toEqual([-1, -2, -3])
  })
})
