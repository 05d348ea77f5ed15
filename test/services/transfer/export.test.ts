import * as Effect from "effect/Effect"
import { describe, expect, test } from "vitest"
import { CLIENT_IDS } from "../../../src/domain/client-ids.ts"
import { CLIENTS } from "../../../src/services/transfer/clients.ts"
import { forClient } from "../../../src/services/transfer/export/for-client.ts"
import { servers } from "../config/support.ts"

const url = "https://wiki.example/mcp"
const X = { command: "x" }
const PLACES = { root: "/work", userHome: "/home/me", separator: "/", node: "/bin/node" }
const KNOWN = ["read", "send", "drop_a", "drop_b"]

async function exported(client, configs, known = KNOWN) {
  const entries = Object.entries(configs).map(([name, config]) => ({ name, declaredName: name, config, known }))
  const result = await Effect.runPromise(forClient(client, entries, PLACES, {}))
  const back = await servers(result.file, result.text, { dialect: CLIENTS[client].dialect ?? {} })
  return { ...result, back, codes: result.notes.map(({ message }) => message.code.replace("export.", "")) }
}

describe.each(CLIENT_IDS)("%s", (client) => {
  test("reads back to the same servers, or says which it left out", async () => {
    const configs = {
      local: { command: "C:\\Program Files\\x.exe", args: ["-y", 'a "b"', "天气", ""], env: { "A.B": "1" } },
      wiki: { type: "http", url, headers: { "X-Team": "blue" } },
      old: { type: "sse", url: "https://old.example/sse" },
    }
    const { back, notes, servers: names } = await exported(client, configs)
    const lacking = { "claude-desktop": ["wiki", "old"], codex: ["old"], zed: ["old"] }[client] ?? []
    expect(notes.map(({ server }) => server)).toEqual(lacking)
    expect(names).toEqual(Object.keys(configs).filter((name) => !lacking.includes(name)))
    // Where the client's file has no type, it tries both transports, as we do.
    const hasType = !["codex", "opencode", "windsurf", "zed"].includes(client)
    const expected = names.map((name) => [name, { ...configs[name], ...(!hasType && { type: undefined }) }])
    expect(back).toEqual(Object.fromEntries(expected))
  })

  test("never runs a server that is off, and never drops a rule in silence", async () => {
    const { back, codes } = await exported(client, {
      off: { ...X, disabled: true },
      db: { ...X, tools: { deny: ["send"] } },
    })
    if (back.off) expect(back.off.disabled ?? !back.off.enabled).toBe(true)
    else expect(codes).toContain("noSwitch")
    const { allow, deny = [] } = back.db.tools ?? {}
    const isKept = deny.includes("send") || allow?.includes("send") === false
    expect(isKept).toBe(!codes.includes("rulesLost") && !codes.includes("rulesElsewhere"))
  })

  test("with no server is an empty list", async () => expect((await exported(client, {})).back).toEqual({}))
})

test.each([
  ["claude-code", { mcpServers: { a: { type: "http", url, timeout: 1500 } } }],
  ["cursor", { mcpServers: { a: { type: "http", url } } }],
  ["vscode", { servers: { a: { type: "http", url } } }],
  ["copilot", { mcpServers: { a: { type: "http", url, tools: ["*"], timeout: 1500 } } }],
  ["codex", { mcp_servers: { a: { url, tool_timeout_sec: 1.5 } } }],
  ["gemini", { mcpServers: { a: { type: "http", url, timeout: 1500 } } }],
  ["opencode", { mcp: { a: { type: "remote", url, timeout: 1500 } } }],
  ["windsurf", { mcpServers: { a: { serverUrl: url } } }],
  ["cline", { mcpServers: { a: { type: "streamableHttp", url, timeout: 1.5 } } }],
  ["roo", { mcpServers: { a: { type: "streamable-http", url, timeout: 1.5 } } }],
  ["zed", { context_servers: { a: { url, timeout: 2 } } }],
])("a URL with no type, for %s", async (client, document) => {
  expect((await exported(client, { a: { url, toolCallTimeoutMs: 1500 } })).document).toEqual(document)
})

test.each([
  ["claude-code", "${A:-b}/${env:C}", "${A:-b}/${C}", ["variablesNeeded"]],
  ["claude-code", "${workspaceFolder}", "${CLAUDE_PROJECT_DIR:-.}", []],
  ["cursor", "~/${A:-b}", "${userHome}/${env:A}", ["defaultLost"]],
  ["vscode", "${input:db-host:-b}", "${input:db-host:-b}", []],
  ["opencode", "${input:db-host}:${userHome}", "{env:DB_HOST}:/home/me", ["thisMachine", "variablesNeeded"]],
  ["gemini", "$5 for $A", "$5 for ${A}", ["fieldsLost"]],
  ["codex", "${K:-}", "${K:-}", []],
  ["codex", "${OTHER}", "${K:-}", ["otherVariables", "variablesNeeded"]],
  ["codex", "a${K}", "a${K}", ["notExpanded"]],
  ["zed", "${K}", "${K}", ["notExpanded"]],
])("for %s, %s reads back as %s", async (client, typed, value, codes) => {
  expect(await exported(client, { a: { ...X, env: { K: typed } } })).toMatchObject({
    back: { a: { env: { K: value } } },
    codes,
  })
})

test("Codex takes a token and a header from variables", async () => {
  const headers = { Authorization: "Bearer ${T}", A: "${A}", B: "b", C: "{{uuid}}" }
  expect(await exported("codex", { a: { url, headers } })).toMatchObject({
    document: {
      mcp_servers: { a: { bearer_token_env_var: "T", env_http_headers: { A: "A" }, http_headers: { B: "b" } } },
    },
    codes: ["notExpanded", "variablesNeeded"],
  })
})

test.each([
  [
    "opencode",
    { allow: ["read", "s*"], ask: ["*"], deny: ["mcp__db__spam"] },
    { allow: ["read", "s*"], ask: ["read", "s*"], deny: ["spam"] },
    [],
  ],
  ["codex", { allow: ["read", "send"], ask: ["send"] }, { allow: ["read", "send"], ask: ["send"] }, []],
  ["codex", { deny: ["drop_*"], ask: ["*"] }, { deny: ["drop_a", "drop_b"], ask: ["*"] }, ["knownToolsOnly"]],
  ["gemini", { allow: ["drop_[ab]"] }, { allow: ["drop_a", "drop_b"] }, []],
  ["gemini", { deny: ["*"] }, { allow: [], deny: KNOWN }, []],
  ["roo", { allow: ["read", "send"] }, { deny: ["drop_a", "drop_b"] }, ["knownToolsOnly"]],
  ["zed", { deny: ["drop_a"], ask: ["send"] }, { deny: ["drop_a"], ask: ["send"] }, []],
  ["cline", { ask: ["send"], pin: ["read"] }, undefined, ["rulesLost", "fieldsLost"]],
])("for %s, the rules %j read back as %j", async (client, tools, rules, codes) => {
  const result = await exported(client, { db: { ...X, tools } })
  expect([result.back.db.tools, result.codes]).toEqual([rules, codes])
})

test("a glob is reported if the server's tools are not known", async () => {
  expect((await exported("codex", { db: { ...X, tools: { deny: ["drop_*"] } } }, [])).codes).toEqual(["rulesLost"])
})

test("Claude Code's rules are given for its settings file", async () => {
  const { notes } = await exported("claude-code", { db: { ...X, tools: { deny: ["drop_*"], ask: ["send"] } } })
  expect(notes.map(({ message }) => message.next.en)).toEqual([
    'Add to .claude/settings.json: {"permissions":{"deny":["mcp__db__drop_*"],"ask":["mcp__db__send"]}}',
  ])
})
