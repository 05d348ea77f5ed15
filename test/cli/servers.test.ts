import path from "node:path"
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { describe, expect, onTestFinished, test } from "vitest"
import { run, succeeded } from "../support/processes.ts"
import { isRunning, stdioServer } from "../support/servers/stdio.ts"
import { until } from "../support/until.ts"
import { CLI, hasTerminal, newUser, official } from "./user.ts"

function userWith(options = {}) {
  const [user, server] = [newUser(), stdioServer(options)]
  user.userServers({ own: server.config })
  return { user, server }
}

test("a new user adds an official server, tests it, finds a tool and calls it", async () => {
  const user = newUser()
  const { command, args } = official("everything")
  await user.ok(["add", "everything", "--", command, ...args])
  expect(await user.ok("test")).toMatch(/^✓ everything +\d+ tools/)
  expect((await user.json("search sum of two numbers")).tools[0]).toMatchObject({
    server: "everything",
    tool: "get-sum",
  })
  expect(await user.ok("tools everything get-sum")).toContain("mcp__everything__get-sum")
  expect(await user.ok("call everything get-sum a=2 b=-5")).toContain("-3")
  expect(await user.ok("call everything echo message=000001")).toContain("Echo: 000001")
  expect(await user.ok(["call", "everything", "echo", '{"message": "你好 a=b"}'])).toContain("你好 a=b")
  expect(await user.ok("call everything echo -", { input: '\uFEFF{"message": "piped"}\r\n' })).toContain("piped")
})

describe("test, status and doctor", () => {
  test("one failure exits with 1, and status remembers its cause", async () => {
    const user = newUser()
    user.userServers({
      good: stdioServer().config,
      dies: stdioServer({ stderr: ["no licence"], exitCode: 3 }).config,
      absent: { command: "no-such-program" },
      off: { command: "no-such-program-either", disabled: true },
    })
    const { code, stdout } = await user.attempt("test")
    expect(code).toBe(1)
    expect(stdout).toMatch(/✗ dies\n.*code 3\.\n +no licence[^]*1 of 3 passed/)
    expect((await user.json("status")).servers).toMatchObject([
      { name: "good", state: "idle", toolCount: 15 },
      { name: "dies", state: "disconnected", live: false, checkedAt: expect.any(String), error: { type: "Exited" } },
      { name: "absent", error: { type: "CommandNotFound" } },
      { name: "off", state: "disabled" },
    ])
    expect(await user.ok("status absent")).toMatch(/last known[^]*Command not found: no-such-program\./)
    expect(await user.attempt("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("Fix: Install it") })
    await user.ok("test good")
  })

  test("an entry that cannot be read does not pass", async () => {
    const user = newUser()
    user.userServers({ broken: { args: [] } })
    expect(await user.attempt("test")).toMatchObject({ code: 1, stdout: expect.stringContaining("broken") })
  })

  test("reading starts nothing, and nothing is left running", async () => {
    const { user, server } = userWith({ helper: true })
    for (const line of ["list", "status", "get own", "search echo", "logs own"]) await user.ok(line)
    expect(server.pids()).toEqual([])
    await user.ok("tools own")
    expect(await user.ok("tools own")).toMatch(/destroy +asks +Delete everything/)
    expect(server.pids()).toHaveLength(1)
    await until("the end of its processes", () => !server.events().some(({ pid, helper }) => isRunning(pid ?? helper)))
  })

  test.runIf(hasTerminal)("progress shows on a terminal only", async () => {
    const { user } = userWith({ startDelayMs: 500 })
    expect((await user.onTerminal("test").ended).stdout).toContain("Testing")
    expect(await user.attempt("test")).toMatchObject({ code: 0, stderr: "" })
  })
})

describe("call", () => {
  test("tells a tool's error, a wrong name and a lost answer apart", async () => {
    const { user, server } = userWith()
    expect(await user.attempt("call own fail")).toMatchObject({ code: 1, stdout: "it failed\n" })
    expect((await user.json("call own ecoh")).error.message).toContain("Did you mean echo?")
    expect((await user.attempt("call own echo {text:unquoted}")).code).toBe(2)
    expect((await user.json("call own crash")).error).toMatchObject({ mayHaveRun: true })
    expect(server.calls().map(({ call }) => call)).toEqual(["fail", "crash"])
  })

  test("prints a large result whole, and an image as a file or as JSON", async () => {
    const { user } = userWith()
    expect(await user.ok("call own big bytes=5000000")).toHaveLength(5_000_001)
    expect(await user.ok("call own image")).toMatch(/Saved to .*\.png \(image\/png/)
    expect((await user.json("call own image")).content[0].data).toMatch(/^iVBOR/)
  })

  test("a tool that is switched off is refused until it is on again", async () => {
    const { user, server } = userWith()
    await user.ok("disable own --tool write")
    expect((await user.attempt("call own write")).code).toBe(1)
    expect(server.calls()).toEqual([])
    await user.ok("enable own --tool write")
    expect(await user.ok("call own write")).toBe("written@fixture\n")
  })

  test.skipIf(process.platform === "win32").each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("%s in the middle ends even a stubborn server", async (signal, code) => {
    const { user, server } = userWith({ stubborn: true })
    const { child, ended } = user.start("call own sleep ms=50000")
    await until("the call", () => server.calls().length > 0)
    child.kill(signal)
    expect((await ended).code).toBe(code)
    expect(server.pids().filter(isRunning)).toEqual([])
  })
})

test("logs shows the last lines, and follows those of another process", async () => {
  const { user } = userWith({ stderr: ["\u001b[31mfirst\u001b[0m", "second"] })
  await user.ok("test")
  expect((await user.json("logs own")).lines.map(({ text }) => text)).toEqual(
    expect.arrayContaining(["first", "second"]),
  )
  expect((await user.ok("logs own -n 1")).trim().split("\n")).toHaveLength(1)
  const following = user.start("logs own -f")
  await following.shows(/second/)
  await user.ok("call own log text=later")
  await following.shows(/later/)
})

test("a new plugin works, here and for any other client", async () => {
  const user = newUser()
  const { file } = await user.json("plugin new greeter")
  expect(file).toBe(path.join(user.cwd, ".dsh/mcp-plugins/greeter"))
  const names = (await user.json("tools greeter")).tools.map(({ name }) => name)
  expect(names).not.toEqual([])

  const client = new Client({ name: "other", version: "1" })
  onTestFinished(() => client.close())
  const launch = { command: process.execPath, args: [CLI, "plugin", "serve", file], env: { DSH_HOME: user.home } }
  await client.connect(new StdioClientTransport(launch))
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(names)
})

test("it runs on the Node that the system has", async () => {
  const { user } = userWith()
  // Where `npm test` was started with Node 20, this is that Node.
  const PATH = process.env.PATH.split(path.delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(path.delimiter)
  const env = { PATH, HOME: user.dir, DSH_HOME: user.home }
  const cli = async (...words) => succeeded(await run("node", [CLI, ...words], { cwd: user.cwd, env }))
  await cli("add", "other", "program", "-e", "API_KEY=some-secret-1")
  expect(await cli("list")).toContain("other")
  expect(await cli("call", "own", "who")).toBe("fixture\n")
})
