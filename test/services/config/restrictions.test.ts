import { describe, expect, test } from "vitest"
import { DIALECTS } from "../../../src/services/config/dialect.ts"
import { byName, lines, read } from "./support.ts"

const X = { command: "x" }
const url = "https://quotes.example/mcp"

/** The entry `notes` without its command, and the codes of what was reported. */
async function notes(content, more = {}, file = "a.json") {
  const declared = await read(file, content, more)
  const { command: _command, ...config } = byName(declared).notes
  const reported = declared.problems.map(({ message }) => message.code)
  return reported.length > 0 ? { ...config, reported } : config
}
const under = (document, file = "settings.json", entry = X) =>
  notes({ mcpServers: { notes: entry } }, { settings: [{ file, document }] })

const OFF = { enabled: false }
const EXCEPTION = { reported: ["import.exceptionLost"] }

describe("opencode", () => {
  test.each([
    [
      { permission: { "notes_slow_*": "deny", notes_send: "ask", bash: "deny", "other_*": "deny" } },
      { tools: { deny: ["slow_*"], ask: ["send"] } },
    ],
    [{ permission: "ask" }, { tools: { ask: ["*"] } }],
    [{ permission: { "*_delete*": "deny" } }, { tools: { deny: ["*_delete*", "delete*"] } }],
    [
      { permission: { "*": "deny", notes_read: "allow", notes_send: "ask" } },
      { tools: { allow: ["read", "send"], ask: ["send"] } },
    ],
    [{ permission: { notes_drop: "deny", "*": "allow" } }, {}],
    [{ permission: { notes_drop: { "*": "deny", "a/*": "allow" } } }, { tools: { deny: ["drop"] } }],
    [{ permission: { "notes_*": "ask", notes_read: "allow" } }, { tools: { ask: ["*"] }, ...EXCEPTION }],
    [{ permission: { "notes_d*": "deny", notes_diff: "allow" } }, { tools: { deny: ["d*"] }, ...EXCEPTION }],
    [
      { tools: { notes_a: false, notes_b: false }, permission: { notes_b: "ask" } },
      { tools: { deny: ["a"], ask: ["b"] } },
    ],
    [{ tools: { "notes*": false }, agent: { build: { tools: { notes_a: true } } } }, { tools: { allow: ["a"] } }],
    [{ agent: { review: { permission: { "notes_*": "deny" } } } }, { reported: ["import.otherAgents"] }],
    [{ permissions: [{ action: "notes_drop", resource: "*", effect: "deny" }] }, { tools: { deny: ["drop"] } }],
    [{ experimental: { mcp_timeout: 9000 } }, { toolCallTimeoutMs: 9000 }],
  ])("%j", async (settings, config) => expect(await notes({ mcp: { notes: X }, ...settings })).toEqual(config))

  test("a variable that is a whole value may be unset, and one inside a text may not", async () => {
    const entry = { ...X, args: ["{env:DIR}"], environment: { A: "{env:A}", B: "db://{env:HOST}/x" } }
    expect(await notes({ mcp: { notes: entry } })).toEqual({
      args: ["{env:DIR}"],
      env: { A: "${A:-}", B: "db://{env:HOST}/x" },
    })
  })

  test("its second version's limits", async () => {
    const file = { mcp: { servers: { notes: { ...X, timeout: { startup: 500, execution: 700 } } } } }
    expect(await notes(file)).toEqual({ startupTimeoutMs: 500, toolCallTimeoutMs: 700 })
  })
})

describe("Codex", () => {
  const codex = (...text) => notes(lines("[mcp_servers.notes]", "command = 'x'", ...text), {}, "config.toml")
  const tool = (name, mode) => `tools.${name}.approval_mode = '${mode}'`

  test.each([
    [["enabled_tools = ['a', 'b']", "disabled_tools = ['b']"], { tools: { allow: ["a", "b"], deny: ["b"] } }],
    [["default_tools_approval_mode = 'prompt'"], { tools: { ask: ["*"] } }],
    [
      ["default_tools_approval_mode = 'auto'", tool("send", "prompt"), tool("ask", "prompt")],
      { tools: { ask: ["send", "ask"] } },
    ],
    [["default_tools_approval_mode = 'writes'"], { tools: { ask: ["*"] }, reported: ["import.writesAsk"] }],
    [["default_tools_approval_mode = 'prompt'", tool("read", "approve")], { tools: { ask: ["*"] }, ...EXCEPTION }],
    [[tool("read", "approve")], { reported: ["import.approvalsLeft"] }],
    [["required = true", "env_vars = ['A']"], { required: true, env: { A: "${A:-}" } }],
  ])("%j", async (text, config) => expect(await codex(...text)).toEqual(config))

  test("a mode that is not known stops the entry", async () => {
    expect((await read("a.toml", lines("[mcp_servers.a]", "command = 'x'", tool("b", "never")))).entries).toEqual([])
  })

  test("the other file's entry of that name restricts it", async () => {
    const document = { mcp_servers: { notes: { enabled: false, disabled_tools: ["a"] } } }
    const more = { dialect: DIALECTS.codex, settings: [{ file: "b.toml", document }] }
    expect(await notes({ mcp_servers: { notes: X } }, more)).toEqual({ ...OFF, tools: { deny: ["a"] } })
    expect(await notes({ mcp_servers: { notes: { ...X, enabled: true } } }, more)).toMatchObject({ enabled: true })
  })
})

describe("Claude Code", () => {
  test.each([
    [
      {
        permissions: {
          deny: ["mcp__notes__drop", "mcp__notes2", "Bash(rm:*)"],
          ask: ["mcp__notes__send_*"],
          allow: ["mcp__notes"],
        },
      },
      { tools: { deny: ["drop"], ask: ["send_*"] } },
    ],
    [{ permissions: { ask: ["mcp__notes"] } }, { tools: { ask: ["*"] } }],
    [{ permissions: { deny: ["mcp__*"] } }, { tools: { deny: ["*"] } }],
    [{ deniedMcpServers: [{ serverName: "notes" }] }, OFF],
    [{ deniedMcpServers: [{ serverCommand: ["x"] }] }, OFF],
    [{ allowedMcpServers: [] }, OFF],
    [{ allowedMcpServers: [{ serverName: "notes" }, { serverUrl: "https://*" }] }, {}],
    [{ allowedMcpServers: [{ serverName: "notes" }, { serverCommand: ["y"] }] }, OFF],
    [{ disabledMcpjsonServers: ["notes"] }, {}],
  ])("%j", async (settings, config) => expect(await under(settings)).toEqual(config))

  test("a denied address, and an entry's own policies", async () => {
    const tools = [
      { name: "a", permission_policy: "always_deny" },
      { name: "b", permission_policy: "always_ask" },
      { name: "c", permission_policy: "always_allow" },
    ]
    expect(
      await under({ deniedMcpServers: [{ serverUrl: "https://*.example/mcp" }] }, "s.json", {
        url: `${url}?a=1`,
        tools,
      }),
    ).toMatchObject({ ...OFF, tools: { deny: ["a"], ask: ["b"] } })
  })
})

describe("Gemini CLI", () => {
  test.each([
    [{ mcp: { excluded: ["Notes"] } }, OFF],
    [{ mcp: { allowed: ["other"] } }, OFF],
    [
      { tools: { exclude: ["mcp_notes_a", "notes__b", "c", "mcp_other_d", "run_shell_command(rm)"] } },
      { tools: { deny: ["a", "b", "c"] } },
    ],
    [{ tools: { confirmationRequired: ["mcp_notes_*"] } }, { tools: { ask: ["*"] } }],
    [{ tools: { core: ["read_file", "mcp_notes_a"] } }, { tools: { allow: ["a"] } }],
    [
      {
        rule: [
          { mcpName: "notes", toolName: "a", decision: "allow", priority: 9 },
          { mcpName: "*", toolName: "*", decision: "deny", priority: 1 },
          { toolName: "mcp_notes_b", decision: "ask_user", priority: 5 },
        ],
      },
      { tools: { allow: ["b", "a"], ask: ["b"] } },
    ],
    [
      { rule: [{ mcpName: "notes", toolName: ["a"], argsPattern: "x", decision: "deny", priority: 1 }] },
      { tools: { ask: ["a"] }, reported: ["import.conditionLost"] },
    ],
  ])("%j", async (settings, config) => expect(await under(settings)).toEqual(config))

  test("its file of switches", async () => {
    expect(await under({ notes: { enabled: false } }, "mcp-server-enablement.json")).toEqual(OFF)
  })

  test("a bare URL is tried as HTTP first, whatever its path", async () => {
    const entry = { url: "https://quotes.example/events", headers: { A: "$A" }, includeTools: ["find(query)"] }
    expect(await notes({ mcpServers: { notes: entry } }, { dialect: DIALECTS.gemini })).toEqual({
      url: entry.url,
      headers: { A: "${A:-}" },
      tools: { allow: ["find"] },
    })
  })

  test("a login of Google's is reported", async () => {
    expect(await under({}, "s.json", { url, authProviderType: "google_credentials" })).toEqual({
      url,
      reported: ["import.loginLost"],
    })
  })
})

describe("editors", () => {
  const profile = (name, settings) => ({ agent: { default_profile: name, profiles: { [name]: settings } } })
  const tools = { context_servers: { notes: { tools: { a: true, b: false } } } }

  test.each([
    [
      { permissions: { deny: ["Mcp(notes:drop)", "Mcp(*:delete*)", "Mcp(other:*)", "Shell(rm)"] } },
      { tools: { deny: ["drop", "delete*"] } },
    ],
    [
      { "chat.tools.eligibleForAutoApproval": { "notes/send": false, "notes/read": true, fetch: false } },
      { tools: { ask: ["send"] } },
    ],
    [profile("write", tools), { tools: { deny: ["b"] } }],
    [profile("mine", tools), { tools: { allow: ["a"], deny: ["b"] } }],
    [{ agent: { profiles: { mine: tools } } }, { reported: ["import.otherAgents"] }],
    [
      {
        agent: {
          tool_permissions: {
            tools: {
              "mcp:notes:a": { default: "deny" },
              "mcp:notes:b": { default: "confirm" },
              terminal: { default: "deny" },
            },
          },
        },
      },
      { tools: { deny: ["a"], ask: ["b"] } },
    ],
    [{ context_server_timeout: 90 }, { toolCallTimeoutMs: 90_000 }],
  ])("%j", async (settings, config) => expect(await under(settings)).toEqual(config))

  test("VS Code's inputs keep their defaults", async () => {
    const inputs = [{ id: "db-host", default: "localhost" }, { id: "key" }, { id: "pick", type: "command" }]
    const entry = {
      ...X,
      args: ["${input:db-host}", "${input:key}", "${input:pick}"],
      env: { A: "${env:A}", B: "${workspaceFolder}" },
    }
    expect(await notes({ inputs, servers: { notes: entry } }, { dialect: DIALECTS.vscode })).toEqual({
      args: ["${input:db-host:-localhost}", "${input:key}", "${input:pick}"],
      env: { A: "${A:-}", B: "${workspaceFolder}" },
      reported: ["import.inputLost"],
    })
  })

  test("two allow lists leave what both allow, and two deny lists of an entry both hold", async () => {
    const entry = { ...X, includeTools: ["a", "c"], excludeTools: ["d"], disabledTools: ["e"] }
    expect(await under(profile("mine", tools), "s.json", entry)).toEqual({
      tools: { allow: ["a"], deny: ["d", "e", "b"] },
    })
  })
})

test.each([
  ["${process.env.KEY}", "${KEY}"],
  ["Bearer ${ process.env['KEY'] }", "Bearer ${KEY}"],
  ['${process.env.HOST ?? "localhost"}:${process.env.PORT || 80}', "${HOST:-localhost}:${PORT:-80}"],
  ["console.log(`${process.env.KEY}`)", "console.log(`${process.env.KEY}`)"],
])("%s reads as %s", async (typed, value) => {
  expect(await notes({ notes: { ...X, env: { A: typed } } })).toEqual({ env: { A: value } })
})

test("the host's code keeps its default, and other code is reported", async () => {
  expect(await notes("notes: {command: x, cwd: !!js \"process.env.DIR ?? '.'\"}", {}, "a.yml")).toEqual({
    cwd: "${DIR:-.}",
  })
  expect((await notes({ notes: { ...X, args: ["${process.env.A.trim()}"] } })).reported).toEqual([
    "field.foreignVariable",
  ])
})
