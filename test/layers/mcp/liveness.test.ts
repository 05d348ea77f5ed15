import fs from "node:fs"
import { createRequire } from "node:module"
import path from "node:path"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { describe, expect, it } from "vitest"
import { write } from "../../support/scratch.ts"
import { httpServer } from "../../support/servers/http.ts"
import { scriptedProgram } from "../../support/servers/scripted.ts"
import { stdioServer } from "../../support/servers/stdio.ts"
import { failure, harness, local, remote, run, until } from "./harness.ts"

const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)

it.each([
  [{}, true],
  [{ sse: true }, true],
  [{ modernOnly: true }, false],
])("a remote server %j has a session: %s, and no memory of ours", async (options, hasSession) => {
  const link = await harness().connect(remote(await httpServer(options)))
  expect([link.hasSession, await run(link.memoryBytes)]).toEqual([hasSession, undefined])
})

it("a process has a session, and its memory includes what it started", async () => {
  const { command, args } = stdioServer().config
  const link = await harness().connect(local({ command: "sh", args: ["-c", '"$0" "$@"; true', command, ...args] }))
  expect(link.hasSession).toBe(true)
  await until(async () => expect(await run(link.memoryBytes)).toSatisfy((bytes) => bytes > 2e7 && bytes < 1e9))
})

describe("a busy server", () => {
  /** Does one thing at a time: a call blocks it until the file `done` exists, with progress if it is asked for. */
  const worker = scriptedProgram(({ method, params }, { print }) => {
    if (method !== "tools/call") return
    const notice = { jsonrpc: "2.0", method: "notifications/progress", params: { ...params._meta, progress: 1 } }
    print(notice)
    while (!process.getBuiltinModule("fs").existsSync("done")) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50)
      if (params.arguments.reports) print(notice)
    }
  })

  async function working(args, options = {}) {
    const kit = harness(options)
    const link = await kit.connect(local(worker, { cwd: kit.home.dir }))
    expect(link.isBusy()).toBe(false)
    const before = link.seen.messages
    const call = Effect.runFork(link.call("work", args))
    await until(() => expect(link.seen.messages).toBeGreaterThan(before))
    expect(link.isBusy()).toBe(true)
    await run(Fiber.interrupt(call))
    return { ...kit, link, finish: () => write(path.join(kit.home.dir, "done"), "") }
  }

  it("stays busy after a cancellation until it answers, and its messages extend a probe", async () => {
    const { link, finish } = await working({ reports: true })
    const probed = run(link.probe(1000))
    const before = link.seen.messages
    await until(() => expect(link.seen.messages).toBeGreaterThan(before + 35))
    expect(link.isBusy()).toBe(true)
    finish()
    await probed
    expect(link.isBusy()).toBe(false)
  })

  it("is no longer taken to be busy after ten minutes of silence", async () => {
    const { link, advance } = await working({}, { testClock: true })
    await advance("9 minutes")
    expect(link.isBusy()).toBe(true)
    await advance("2 minutes")
    await until(() => expect(link.isBusy()).toBe(false))
  })

  it("is soon free if it honours the cancellation of a call that timed out", async () => {
    const link = await harness().connect(remote(await httpServer()))
    await failure(link.call("sleep", { ms: 100_000 }, { timeoutMs: 500 }))
    expect(link.isBusy()).toBe(true)
    await until(() => expect(link.isBusy()).toBe(false))
  })
})

it("an answer that came while our event loop stalled is read before the time limit counts", async () => {
  const link = await harness().connect(local(stdioServer().config))
  const answer = link.text("big", { bytes: 1e6 }, { timeoutMs: 750 })
  setImmediate(block, 1500)
  expect(await answer).toHaveLength(1e6)
})

describe("roots", () => {
  it("are taken by the filesystem server before the first call", async () => {
    const script = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-filesystem/dist/index.js")
    const { connect, home } = harness()
    const root = fs.realpathSync(path.dirname(write(path.join(home.dir, "project", "name"), "right")))
    const other = path.dirname(write(path.join(home.dir, "other", "name"), "wrong"))
    const read = async () => {
      const link = await connect(local({ command: process.execPath, args: [script, other] }), { root })
      return link.text("read_text_file", { path: "name" }).finally(link.close)
    }
    expect(await Promise.all(Array.from({ length: 4 }, read))).toEqual(Array(4).fill("right"))
  })

  it("are waited for when the server asks late", async () => {
    const late = scriptedProgram(({ method, result }, { print, text }) => {
      if (method === "notifications/initialized")
        setTimeout(() => print({ jsonrpc: "2.0", id: 0, method: "roots/list" }), 300)
      globalThis.root ??= result?.roots[0].name
      return method === "tools/call" && text(globalThis.root)
    })
    expect(await (await harness().connect(local(late), { root: "/some/project" })).text("root")).toBe("project")
  })
})
