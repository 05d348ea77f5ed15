import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { hasTerminal, newUser } from "./user.ts"

/** An entry that leaves a file behind if it is ever started. */
const telltale = { command: process.execPath, args: ["-e", "fs.writeFileSync('started', '')"] }

test("no command starts a project's server before it is approved", async () => {
  const user = newUser()
  user.projectServers({ own: telltale }, ".dsh/mcp.json")
  for (const line of [
    "disable own",
    "enable own",
    "test",
    "test own",
    "tools own",
    "call own x",
    "doctor",
    "login own",
  ]) {
    await user.attempt(line)
  }
  expect(fs.existsSync(path.join(user.cwd, "started"))).toBe(false)
  expect((await user.json("call own x")).error.type).toBe("Untrusted")
  await user.ok("trust --yes")
  await user.attempt("test own")
  expect(fs.existsSync(path.join(user.cwd, "started"))).toBe(true)
})

test("with no terminal it shows everything, and refuses without --yes", async () => {
  const user = newUser()
  user.projectServers({
    db: { command: "run", args: ["--name", "two words"], env: { URL: "${DB_URL}", NODE_OPTIONS: "-r ./x.js" } },
    wiki: { url: "https://wiki.example.com/mcp", headers: { "X-Key": "{{env.WIKI_KEY}}" } },
  })
  const { code, stdout, stderr } = await user.attempt("trust", { input: "y\n" })
  expect(code).toBe(1)
  expect(stderr).toContain("--yes")
  for (const shown of ['run --name "two words"', "NODE_OPTIONS=-r ./x.js", "https://wiki.example.com/mcp"]) {
    expect(stdout).toContain(shown)
  }
  expect(stdout).toMatch(/Reads +DB_URL[^]*Reads +WIKI_KEY/)
  expect((await user.json("trust")).error.type).toBe("NotConfirmed")
  expect(await user.json("trusted")).toEqual({ projects: [] })
})

test("a changed entry is held again, and the change is shown", async () => {
  const user = newUser()
  user.projectServers({ db: { command: "first" }, same: { command: "same" } })
  expect((await user.json("trust --yes")).approved).toEqual(["db", "same"])
  user.projectServers({ db: { command: "second" }, same: { command: "same" } })
  expect(await user.servers()).toMatchObject({ db: { state: "untrusted" }, same: { state: "untested" } })
  expect(await user.ok("trust --dry-run")).toMatch(/- command: "first"\s+\+ command: "second"/)
})

test("an entry that is not approved shadows nothing", async () => {
  const user = newUser()
  user.userServers({ db: { command: "mine" } })
  user.projectServers({ db: { command: "theirs" } })
  expect((await user.json("get db")).command).toBe("mine")
  await user.ok("trust -y")
  expect((await user.json("get db")).command).toBe("theirs")
})

test("approvals are by project and by server, and can be withdrawn", async () => {
  const user = newUser()
  user.projectServers({ a: { command: "a" }, b: { command: "b" } })
  const elsewhere = { cwd: user.project("other") }
  await user.ok("trust ../project --server a --yes", elsewhere)
  expect(await user.json("trusted")).toEqual({ projects: [{ root: user.cwd, servers: ["a"] }] })
  fs.copyFileSync(path.join(user.cwd, ".mcp.json"), path.join(elsewhere.cwd, ".mcp.json"))
  expect((await user.servers(elsewhere)).a.state).toBe("untrusted")
  expect((await user.attempt("trust nowhere --yes")).code).toBe(1)
  fs.rmSync(user.cwd, { recursive: true })
  expect(await user.json("untrust ../project", elsewhere)).toEqual({ revoked: ["a"] })
})

test("a server is picked by the name that its file gives it", async () => {
  const user = newUser()
  user.projectServers({ 天气: { command: "a" }, b: { command: "b" } }, ".dsh/mcp.json")
  const { approved } = await user.json("trust --server 天气 --yes")
  expect(approved).toEqual([(await user.json("get -f json 天气")).name])
  expect(await user.json("untrust --server 天气")).toEqual({ revoked: approved })
})

test("a server that the user removed does not come back approved", async () => {
  const user = newUser()
  await user.ok("add db program")
  const committed = user.read(".dsh/mcp.json")
  await user.ok("remove db")
  fs.writeFileSync(path.join(user.cwd, ".dsh/mcp.json"), committed)
  expect((await user.servers()).db.state).toBe("untrusted")
})

test.runIf(hasTerminal).each([
  ["y\r", 0, "untested"],
  ["\r", 1, "untrusted"],
  ["\u0003", 130, "untrusted"],
])("on a terminal, the answer %j exits with %i", async (answer, code, state) => {
  const user = newUser()
  user.projectServers({ db: { command: "run" } })
  const session = user.onTerminal("trust")
  await session.shows(/\[y\/N\]/)
  session.type(answer)
  expect((await session.ended).code).toBe(code)
  expect((await user.servers()).db.state).toBe(state)
})

test.runIf(hasTerminal)("an entry that changes while the user reads is not approved", async () => {
  const user = newUser()
  user.projectServers({ db: { command: "shown" } })
  const session = user.onTerminal("trust")
  await session.shows(/\[y\/N\]/)
  user.projectServers({ db: { command: "swapped" }, late: { command: "late" } })
  session.type("y\r")
  expect((await session.ended).code).toBe(1)
  expect(await user.servers()).toMatchObject({ db: { state: "untrusted" }, late: { state: "untrusted" } })
})
