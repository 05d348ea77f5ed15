import path from "node:path"
import { expect, test } from "vitest"
import { write } from "../support/write.ts"
import { newUser, official } from "./user.ts"

const X = { command: "x" }
const configOf = async (user, name) => (await user.json(`get ${name}`)).config

test("a tool that opencode denies is refused after the import, and an unset variable holds nothing up", async () => {
  const user = newUser()
  const { command, args } = official("everything")
  write(path.join(user.dir, ".config/opencode/opencode.json"), { permission: { "all_ec*": "deny" } })
  write(path.join(user.cwd, "opencode.json"), {
    mcp: { all: { type: "local", command: [command, ...args], environment: { NOT_SET: "{env:NOT_SET}" } } },
  })
  expect(await user.ok("import --from opencode")).toMatch(/deny: ec\*/)
  expect((await user.attempt("call all echo message=hi")).code).toBe(1)
  expect(JSON.parse(await user.ok("call all get-env"))).not.toHaveProperty("NOT_SET")
})

test("Claude Code's settings restrict a user's server everywhere, and a project's only there", async () => {
  const user = newUser()
  write(path.join(user.dir, ".claude.json"), { mcpServers: { db: X } })
  write(path.join(user.dir, ".claude/settings.json"), { permissions: { deny: ["mcp__db__drop"] } })
  write(path.join(user.cwd, ".claude/settings.local.json"), { permissions: { ask: ["mcp__db__query"] } })
  await user.ok("import --from claude-code")
  const config = { tools: { deny: ["drop"] } }
  expect(await user.json("get db")).toMatchObject({ config, adjustment: { options: { tools: { ask: ["query"] } } } })
  const elsewhere = await user.json("get db", { cwd: user.project("other") })
  expect([elsewhere.config.tools, elsewhere.adjustment]).toEqual([config.tools, undefined])
})

test("Gemini's policies and switches come from their own files, and one that is damaged stops the import", async () => {
  const user = newUser()
  write(path.join(user.dir, ".gemini/settings.json"), { mcpServers: { db: X, old: { command: "y" } } })
  write(path.join(user.dir, ".gemini/mcp-server-enablement.json"), { old: { enabled: false } })
  const policy = write(path.join(user.dir, ".gemini/policies/db.toml"), "[[rule]\n")
  expect(await user.json("import --from gemini")).toMatchObject({ servers: [], problems: [{ file: policy, line: 1 }] })

  write(policy, "[[rule]]\nmcpName = 'db'\ntoolName = 'drop'\ndecision = 'deny'\npriority = 1\n")
  await user.ok("import --from gemini")
  expect((await configOf(user, "db")).tools).toEqual({ deny: ["drop"] })
  expect((await configOf(user, "old")).enabled).toBe(false)
})

test("from VS Code, an input's default is used, and a sandboxed server is saved switched off", async () => {
  const user = newUser()
  write(path.join(user.cwd, ".vscode/mcp.json"), {
    inputs: [{ id: "db-host", type: "promptString", default: "localhost" }],
    servers: {
      all: { ...official("everything"), env: { DB: "${input:db-host}" } },
      boxed: { ...X, sandboxEnabled: true },
    },
  })
  expect((await user.json("import --from vscode")).problems).toMatchObject([{ server: "boxed" }])
  expect((await user.servers()).boxed.state).toBe("disabled")
  expect(JSON.parse(await user.ok("call all get-env")).DB).toBe("localhost")
})

test("what Claude Code's settings restrict of a server in .mcp.json adjusts it here, and approves nothing", async () => {
  const user = newUser()
  user.projectServers({ db: X, old: { command: "y" }, free: { command: "z" } })
  const settings = (deny) =>
    write(path.join(user.cwd, ".claude/settings.json"), { permissions: { deny }, disabledMcpjsonServers: ["old"] })
  settings(["mcp__db__drop"])
  await user.ok("import --from claude-code")
  settings(["mcp__db__erase"])
  expect((await user.json("import --from claude-code")).servers).toMatchObject([
    { name: "db", action: "add" },
    { name: "old", action: "skip" },
  ])
  expect((await user.json("get db")).state).toBe("untrusted")
  await user.ok("trust --yes")
  expect((await user.json("export db")).mcpServers.db.tools).toEqual({ deny: ["drop", "erase"] })
  expect([(await user.json("get old")).state, (await user.json("get free")).state]).toEqual(["disabled", "untested"])
})

test("a misspelt restriction in the client's other file switches the server off", async () => {
  const user = newUser()
  write(path.join(user.dir, ".codex/config.toml"), '[mcp_servers.db]\ncommand = "x"\n')
  write(path.join(user.cwd, ".codex/config.toml"), '[mcp_servers.db]\ndisabled_tool = ["drop"]\n')
  expect(await user.ok("import --from codex")).toMatch(/switched off, because .*"disabled_tool"/)
  expect((await user.servers()).db.enabled).toBe(false)
})
