import fs from "node:fs"
import path from "node:path"
import { describe, expect, test } from "vitest"
import { httpServer } from "../support/servers/http.ts"
import { oauthServer } from "../support/servers/oauth.ts"
import { stdioServer } from "../support/servers/stdio.ts"
import { write } from "../support/write.ts"
import { hasTerminal, newUser } from "./user.ts"

const environmentOf = async (user, name) => JSON.parse(await user.ok(`call ${name} env`)).env

describe("secret", () => {
  test("a stored value reaches the server, before the environment's", async () => {
    const user = newUser()
    user.userServers({ own: { ...stdioServer().config, env: { GIVEN: "${DB_PASS}" } } })
    expect(await user.ok("status")).toContain("dsh-mcp secret set DB_PASS")
    await user.ok("secret set DB_PASS", { input: "\uFEFF口令 with spaces\r\n" })
    expect(await user.ok("secret list")).toBe("DB_PASS\n")
    const result = await user.ok("call own env", { env: { DB_PASS: "from-the-shell" } })
    expect(JSON.parse(result).env.GIVEN).toBe("口令 with spaces")
    expect(user.filesHolding("with spaces")).toEqual([])
    await user.ok("secret remove DB_PASS")
    expect((await user.servers()).own.state).toBe("invalid")
    expect((await user.json("secret remove DB_PASS")).error.type).toBe("NotFound")
    expect((await user.attempt("secret set EMPTY", { input: "\n" })).code).toBe(2)
  })

  test.runIf(hasTerminal)("the prompt does not echo", async () => {
    const user = newUser()
    user.userServers({ own: { ...stdioServer().config, env: { GIVEN: "${DB_PASS}" } } })
    const session = user.onTerminal("secret set DB_PASS")
    await session.shows(/hidden/)
    session.type("typed-secretX\u007f\r")
    expect((await session.ended).stdout).not.toContain("typed-secret")
    expect((await environmentOf(user, "own")).GIVEN).toBe("typed-secret")
  })
})

describe("a literal credential", () => {
  test("is said to be vaulted or kept, can be marked either way, and is pruned once nothing uses it", async () => {
    const user = newUser()
    const added = await user.ok(
      "add db -e LOG=debug -e TEAM=hunter2 -e DESK=north --secret DESK --plain TEAM -- program",
    )
    expect(added).toMatch(/vault as MCP_DB_DESK_\w+\.[^]*ordinary: LOG, TEAM\./)
    expect(await user.ok("get db")).toMatch(/TEAM=hunter2[^]*MCP_DB_DESK_\w+ ← this project's secret/)
    expect((await user.json("edit db --secret TEAM")).vaulted).toHaveLength(1)
    expect(user.filesHolding("hunter2")).toEqual([])
    expect((await user.attempt("add other --secret NONE -- other")).stderr).toContain("not in the entry")

    await user.ok("edit db --unset env.DESK")
    expect((await user.attempt("doctor")).stdout).toMatch(/MCP_DB_DESK_\w+ +No known config uses/)
    expect((await user.attempt("doctor --prune")).code).toBe(1)
    await user.ok("doctor --prune --yes")
    expect((await user.json("secret list")).secrets).toEqual([expect.stringContaining("TEAM")])
  })

  test("given to add reaches the server, and no file", async () => {
    const [user, remote] = [newUser(), await httpServer()]
    const { command, args } = stdioServer().config
    await user.ok(["add", "a", "-e", "API_KEY=planted-a", "--", command, ...args, "--token", "planted-arg"])
    await user.ok(["add", "b", "-e", "API_KEY=planted-b", "--", command, ...args])
    await user.ok(["add", "c", `${remote.url}?api_key=planted-query`, "-H", "Authorization: Bearer planted-header"])
    expect((await environmentOf(user, "a")).API_KEY).toBe("planted-a")
    expect((await environmentOf(user, "b")).API_KEY).toBe("planted-b")
    await user.ok("call c who")
    expect(remote.calls[0].headers.authorization).toBe("Bearer planted-header")
    expect(user.filesHolding("planted-")).toEqual([])
  })

  test("of one project is not replaced by that of a namesake in another", async () => {
    const user = newUser()
    const { command, args } = stdioServer().config
    await user.ok(["add", "db", "-e", "API_KEY=first-project", "--", command, ...args])
    await user.ok(["add", "db", "-e", "API_KEY=other-project", "--", command, ...args], { cwd: user.project("other") })
    expect((await environmentOf(user, "db")).API_KEY).toBe("first-project")
  })

  test("outlives its server, so that the entry can come back, and remove says so", async () => {
    const user = newUser()
    const [secret] = (await user.json("add db -e API_KEY=planted -- program")).vaulted
    expect(await user.ok("remove db")).toContain(`dsh-mcp secret remove ${secret}`)
    expect(await user.ok("secret list")).toContain(secret)
  })

  test("in a file is shown by no command, even when the server prints it", async () => {
    const user = newUser({ FROM_SHELL: "planted-shell-1" })
    const remote = await httpServer()
    await remote.stop()
    const { command, args } = stdioServer({ exitCode: 1 }).config
    const talkative = ["-e", "console.error(process.env.API_KEY, process.env.OTHER); process.exit(1)"]
    user.projectServers({
      local: { command, args: [...args, "--password", "planted-arg-1"] },
      talkative: { command, args: talkative, env: { API_KEY: "planted-env-1", OTHER: "${FROM_SHELL}" } },
      remote: { url: `${remote.url.replace("//", "//me:planted-url-1@")}`, headers: { "X-API-Key": "planted-head-1" } },
    })
    const lines = ["trust --dry-run", "trust --yes", "test", "doctor", "status", "list", "export", "search anything"]
    for (const line of [
      ...lines,
      "get talkative",
      "get remote",
      "logs talkative",
      "import --from .mcp.json --dry-run",
    ]) {
      const results = await Promise.all([line, `${line} --json`].map((each) => user.attempt(each)))
      expect(JSON.stringify(results), line).not.toContain("planted-")
    }
    expect(await user.ok("logs talkative")).toMatch(/exited with code 1\.\n.* \*{3} \*{3}\n/)
    expect(user.filesHolding("planted-")).toEqual([path.join("project", ".mcp.json")])
  })
})

describe("login", () => {
  async function loggingIn() {
    const [user, server] = [newUser(), await oauthServer()]
    user.userServers({ wiki: { url: server.url } })
    const address = async (session) => (await session.shows(/(http:\S+\/authorize\S+)\s/))[1]
    return { user, server, address }
  }

  test("the browser's callback finishes it, and logout revokes it", async () => {
    const { user, server, address } = await loggingIn()
    expect((await user.attempt("test")).stdout).toContain("dsh-mcp login wiki")
    const session = user.start("login wiki --no-browser --json")
    await fetch(await address(session))
    expect(JSON.parse((await session.ended).stdout)).toMatchObject({ name: "wiki", ok: true })
    expect(await user.ok("call wiki who")).toBe("fixture\n")
    expect(server.authority.secrets.flatMap(user.filesHolding)).toEqual([])
    expect(await user.json("logout wiki")).toMatchObject({ hadLogin: true, revoked: true })
    expect((await user.json("call wiki who")).error.type).toBe("Unauthorized")
  })

  test("remove says that a login stays, and logout ends it for a server that is off too", async () => {
    const { user, server, address } = await loggingIn()
    const session = user.start("login wiki --no-browser")
    await fetch(await address(session))
    await session.ended
    expect(await user.ok("remove wiki")).toContain("dsh-mcp logout wiki")
    user.userServers({ wiki: { url: server.url, disabled: true } })
    expect(await user.json("logout wiki")).toMatchObject({ hadLogin: true, revoked: true })
  })

  test.runIf(process.platform === "linux")("it opens the browser", async () => {
    const { user } = await loggingIn()
    const browser = write(path.join(user.dir, "bin/xdg-open"), `#!${process.execPath}\nfetch(process.argv[2])\n`)
    fs.chmodSync(browser, 0o755)
    expect(await user.ok("login wiki", { env: { PATH: path.dirname(browser) } })).toContain("Logged in")
  })

  test("a pasted redirect finishes it too", async () => {
    const { user, server, address } = await loggingIn()
    const session = user.start("login wiki --no-browser")
    session.type(`${await server.approve(await address(session))}\n`)
    expect(await session.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("Logged in to wiki") })
  })

  test.runIf(hasTerminal)("on a terminal, a wrong paste can be corrected", async () => {
    const { user, server, address } = await loggingIn()
    const session = user.onTerminal("login wiki --no-browser")
    await session.shows(/paste its address/)
    session.type("nonsense\r")
    await session.shows(/failed[^]*paste its address/)
    session.type(`${await server.approve(await address(session))}\r`)
    expect((await session.ended).code).toBe(0)
  })
})

test("the advice for a user's entry does not replace the project's secret of that name", async () => {
  const user = newUser()
  user.userServers({ mine: { command: "x", env: { DSN: "${DB_DSN}" } } })
  expect(await user.ok("get mine")).toContain("`dsh-mcp secret set DB_DSN`")
  await user.ok("secret set DB_DSN --scope project", { input: "the-project's" })
  expect(await user.ok("get mine")).toContain("`dsh-mcp secret set DB_DSN --scope user`")
})
