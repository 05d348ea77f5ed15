import { expect, test } from "vitest"
import { newUser } from "./user.ts"

test("an entry that was never approved is left out, on or off, and stderr says so", async () => {
  const user = newUser()
  user.userServers({ mine: { command: "x", env: { API_KEY: "literal-key-123" } }, broken: { comand: "x" } })
  user.projectServers({ theirs: { command: "y" }, dormant: { command: "z", enabled: false } })
  for (const line of ["export", "export --for cline"]) {
    const { stdout, stderr, code } = await user.attempt(line)
    expect([code, Object.keys(JSON.parse(stdout).mcpServers)]).toEqual([0, ["mine"]])
    expect(stderr).toMatch(/broken: .*left out[^]*theirs: .*not approved[^]*dormant: .*not approved/)
    expect(stdout + stderr).not.toContain("literal-key-123")
  }
  expect((await user.attempt("export theirs")).code).toBe(1)
  await user.ok("trust --yes")
  expect(Object.keys((await user.json("export --for cursor")).mcpServers)).toEqual(["theirs", "mine"])
})

test("a file for Codex is TOML, and imports again", async () => {
  const [user, other] = [newUser(), newUser()]
  const wiki = { url: "https://wiki.example/mcp", required: true, tools: { deny: ["erase"] } }
  user.userServers({ wiki })
  await user.ok("export --for codex -o config.toml")
  await other.ok(["import", "--from", `${user.cwd}/config.toml`])
  expect((await other.json("get wiki")).config).toEqual(wiki)
})

test("a named server that the project masks is left out with the reason", async () => {
  const user = newUser()
  user.userServers({ db: { command: "x" } })
  await user.ok("disable -s project db")
  const refusal = { code: 1, stderr: expect.stringMatching(/db: .*mcp\.json switches it off/) }
  expect(await user.attempt("export db")).toMatchObject(refusal)
})

test("variables with Chinese names stay apart in another client's file", async () => {
  const user = newUser()
  user.userServers({ a: { command: "x", env: { A: "${令牌}", B: "${实盘_KEY}", C: "${模拟_KEY}" } } })
  const values = Object.values((await user.json("export --for claude-code")).mcpServers.a.env)
  expect([...new Set(values)]).toEqual(Array(3).fill(expect.stringMatching(/^\$\{\w+\}$/)))
})
