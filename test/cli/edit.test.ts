import fs from "node:fs"
import path from "node:path"
import { describe, expect, test } from "vitest"
import { harness, remote } from "../layers/mcp/harness.ts"
import { oauthServer } from "../support/servers/oauth.ts"
import { write } from "../support/write.ts"
import { hasTerminal, newUser } from "./user.ts"

const X = { command: "x" }
const TEXT = `{
  "mcpServers": {
    // The orders database.
    "db": {
      "command": "x", // the program
      "env": { "API_KEY": "literal-key-123", "TRACE": "1" }
    },
    "last": { "command": "y" }
  }
}
`

test("flags change single fields, and no other byte", async () => {
  const user = newUser()
  const file = write(path.join(user.home, "mcp.json"), TEXT)
  await user.ok("edit db --set tools.deny=drop,erase --set required=true")
  await user.ok("edit db --unset tools.deny --unset required")
  expect(user.read(file)).toBe(TEXT)

  await user.ok([
    "edit",
    "db",
    "-e",
    "A.B=[1]",
    "--unset",
    "env.TRACE",
    "--set",
    "reconnect.maxAttempts=3",
    "--set",
    "subagents=read_*",
    "--",
    "z",
    "--set",
    "-y",
  ])
  expect((await user.json("get db")).config).toMatchObject({
    command: "z",
    args: ["--set", "-y"],
    reconnect: { maxAttempts: 3 },
    subagents: ["read_*"],
  })
  expect((await user.servers()).db.envKeys).toEqual(["API_KEY", "A.B"])
  expect(user.read(file)).toMatch(/"command": "z", \/\/ the program[^]*"A.B": "\[1\]"/)
})

test("a wrong change says why, and writes nothing", async () => {
  const user = newUser()
  const file = write(path.join(user.home, "mcp.json"), TEXT)
  for (const [words, reason] of [
    ["--set mdoe=lazy", /Did you mean "mode"/],
    ["--set mode=fast", /eager or lazy/],
    ["--set args=[a", /must be a list/],
    ["--unset env.OTHER", /not set/],
    ["--url https://db.example/mcp", /"url" does not go with "command"/],
    ["--rename Last", /last/],
    ["orders", /after --/],
    ["--scope user", /no terminal/],
  ]) {
    expect(await user.attempt(`edit db ${words}`)).toMatchObject({ stdout: "", stderr: expect.stringMatching(reason) })
  }
  expect(user.read(file)).toBe(TEXT)
})

test("add sets any field, and leaves a program's own --set to it", async () => {
  const user = newUser()
  await user.ok(["add", "--set", 'tools.allow=["a"]', "db", "helm", "--set", "image=x", "--set", "share=all"])
  expect((await user.json("get db")).config).toMatchObject({
    args: ["--set", "image=x"],
    tools: { allow: ["a"] },
    share: "all",
  })
  expect((await user.attempt("add --set tool.deny=a other x")).stderr).toContain('"tools.deny"?')
})

describe("a new name", () => {
  test("changes only the key, and keeps rules that spelt the old one", async () => {
    const user = newUser()
    const file = write(path.join(user.home, "mcp.json"), TEXT)
    await user.ok("edit db --rename orders")
    expect(user.read(file)).toBe(TEXT.replace('"db"', '"orders"'))
    await user.ok("edit orders --set tools.deny=mcp__orders__drop_*,mcp__ord?rs__erase --rename sales")
    expect((await user.json("get sales")).config.tools.deny).toEqual(["drop_*", "erase"])
  })

  test("keeps an approval, and gives none", async () => {
    const user = newUser()
    user.projectServers({ mine: X }, ".dsh/mcp.json")
    await user.ok("trust --yes")
    user.projectServers({ mine: X, pulled: { command: "y" } }, ".dsh/mcp.json")
    await user.ok("edit mine --rename a")
    await user.ok("edit pulled --rename b --set mode=lazy")
    expect(await user.servers()).toMatchObject({ a: { state: "untested" }, b: { state: "untrusted" } })
  })

  test("is refused while another project switches the server off by the old one", async () => {
    const user = newUser()
    user.userServers({ db: X })
    const other = user.project("other")
    await user.ok("disable db --scope project", { cwd: other })
    expect((await user.attempt("edit db --rename orders")).stderr).toMatch(/switched off by its name in .*other/)
  })

  test("keeps the login, for the same address only", async () => {
    const user = newUser()
    const [server, other] = [await oauthServer({ plain: true }), await oauthServer({ plain: true })]
    user.userServers({ test: { url: server.url } })
    await harness({ variables: { DSH_HOME: user.home } }).logIn(remote(server))
    await user.ok("edit test --rename wiki")
    await user.ok("test wiki")
    await user.ok(`edit wiki --rename moved --url ${other.url}`)
    expect((await user.json("get moved")).loggedIn).toBe(false)
  })
})

describe.runIf(hasTerminal)("in an editor", () => {
  /** An editor that makes one replacement each time that it is opened. */
  function editing(user, ...replacements) {
    const steps = write(path.join(user.dir, "steps.json"), replacements)
    const script = write(
      path.join(user.dir, "my editor.cjs"),
      `const fs = require("fs"), [steps, file] = process.argv.slice(2)
      const [[from, to], ...rest] = JSON.parse(fs.readFileSync(steps))
      const text = fs.readFileSync(file, "utf8")
      if (text.includes("literal-key-123")) process.exit(9)
      fs.writeFileSync(file, text.replace(from, to))
      fs.writeFileSync(steps, JSON.stringify(rest))`,
    )
    return user.onTerminal("edit db", {
      env: { EDITOR: `"${process.execPath}" "${script}" "${steps}"`, TMPDIR: user.dir },
    })
  }

  test("a slip is shown with its line, and the corrected entry is saved with its secret", async () => {
    const user = newUser()
    const file = write(path.join(user.home, "mcp.json"), TEXT)
    const run = editing(user, ['"db": {', '"orders": {\n"mdoe": "lazy",'], ["mdoe", "mode"])
    await run.shows(/Line 4.*"mode"\?[^]*again/)
    run.type("\n")
    expect((await run.ended).code).toBe(0)
    expect(user.read(file)).toMatch(/database\.\n {4}"orders": \{[^]*"mode": "lazy"/)
    expect(user.read(file)).not.toContain("***")
    expect(fs.readdirSync(user.dir).filter((name) => name.startsWith("dsh-mcp-"))).toEqual([])
  })

  test("giving up keeps what was typed, and the file as it was", async () => {
    const user = newUser()
    const file = write(path.join(user.home, "mcp.json"), TEXT)
    const run = editing(user, ['"x"', '"typed by hand'])
    await run.shows(/again/)
    run.type("n\n")
    expect(await run.ended).toMatchObject({ code: 1, stdout: expect.stringContaining("is kept in") })
    expect([user.read(file), user.filesHolding("typed by hand").length]).toEqual([TEXT, 1])
  })
})

test("an option that the local scope overrides is changed there, unless a scope is given", async () => {
  const user = newUser()
  await user.ok("add db --set disabled=true -- x")
  await user.ok("enable -s local db")
  await user.ok("edit -s local db --set toolCallTimeoutMs=9000 --set tools.deny=drop")
  await user.ok("edit db --set tools.deny=erase")
  await user.ok("edit db --set disabled=true --set toolCallTimeoutMs=5000")
  await user.ok("edit -s project db --set toolCallTimeoutMs=1000")
  expect(await user.json("get db")).toMatchObject({
    state: "disabled",
    config: { toolCallTimeoutMs: 1000, tools: { deny: ["erase"] } },
    adjustment: { options: { toolCallTimeoutMs: 5000, tools: { deny: ["drop"] } } },
  })
})

test("a Chinese name that stands as the description changes with the name", async () => {
  const user = newUser()
  await user.ok("add 天气 -- x")
  await user.ok("edit 天气 --rename 气象")
  expect((await user.json("get 气象")).config.description).toBe("气象")
})

test("a change that a plugin's manifest would not take is refused", async () => {
  const user = newUser()
  const folder = path.join(user.home, "mcp-plugins/p")
  const manifest = { id: "p", name: "p", version: "1", entry: "main.py", isActive: false }
  write(path.join(folder, "main.py"), "pass")
  const file = write(path.join(folder, "manifest.json"), manifest)
  expect(await user.attempt("enable p")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("nothing was changed"),
  })
  expect(JSON.parse(user.read(file))).toEqual(manifest)
})
