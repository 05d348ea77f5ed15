import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { describe, expect, test } from "vitest"
import { readPasted } from "../../../src/services/config/paste.ts"
import { readNewEntry } from "../../../src/services/config/read.ts"
import { byName, lines, read, servers, unreadable } from "./support.ts"

const X = { command: "x" }
const R = { url: "https://quotes.example/mcp" }
const said = ({ problems }) => problems.map(({ message }) => message.en)

test.each([
  [{ ...X, evn: { A: "hunter2" } }, "evn", "env"],
  [{ ...X, envs: { A: "b" } }, "envs", "env"],
  [{ ...X, arg: ["a"] }, "arg", "args"],
  [{ ...X, arguments: ["a"] }, "arguments", "args"],
  [{ ...X, Descripton: "d" }, "Descripton", "description"],
  [{ ...X, toolCallTimeout: 5 }, "toolCallTimeout", "toolCallTimeoutMs"],
  [{ ...X, disabeld: false }, "disabeld", "disabled"],
  [{ ...X, approve: ["a"] }, "approve", "tools.approve"],
  [{ ...X, reconnect: { maxAtempts: 1 } }, "reconnect.maxAtempts", "maxAttempts"],
  [{ ...R, header: { A: "hunter2" } }, "header", "headers"],
  [{ ...R, oauth: { clientSecert: "hunter2" } }, "oauth.clientSecert", "clientSecret"],
  [{ transport: { ...R, heders: {} } }, "heders", "headers"],
])("%j loads, and its slip is reported", async (raw, key, meant) => {
  const declared = await read("a.json", { mcpServers: { a: raw } })
  expect(Object.keys(byName(declared))).toEqual(["a"])
  expect(said(declared)).toEqual([expect.stringMatching(`^Line \\d+.*"${key}".*Did you mean "${meant}"`)])
  expect(JSON.stringify(declared.problems)).not.toContain("hunter2")
  expect(Result.isFailure(readNewEntry(raw))).toBe(true)
})

test.each([
  [{ ...X, tool: { deny: ["a"] } }, "tools"],
  [{ ...X, disabeld: true }, "disabled"],
  [{ ...X, disable: "yes" }, "disabled"],
  [{ ...X, enable: false }, "enabled"],
  [{ ...X, subagent: false }, "subagents"],
  [{ ...X, shared: "conversation" }, "share"],
  [{ ...X, excludeTool: ["a"] }, "excludeTools"],
  [{ ...X, deniedTools: ["a"] }, "tools.deny"],
  [{ ...X, disabled_tool: ["a"] }, "disabledTools"],
  [{ ...X, requried: true }, "required"],
  [{ ...X, tools: { denny: ["a"] } }, "deny"],
  [{ ...X, tools: { erase: { aproval_mode: "prompt" } } }, "approval_mode"],
  [{ ...R, oauth: { scoeps: ["read"] } }, "scopes"],
  [{ comand: "x" }, "command"],
  [{ cmd: "x" }, "command"],
  [{ uri: R.url }, "url"],
])("%j stops, alone", async (raw, meant) => {
  const declared = await read("a.json", { mcpServers: { a: raw, b: X } })
  expect(byName(declared)).toEqual({ b: X })
  expect(declared.problems).toMatchObject([{ server: "a", line: expect.any(Number) }])
  expect(said(declared)[0]).toContain(`Did you mean "${meant}"?`)
})

test.each(
  Object.entries({
    "Claude Code": { timeout: 9000, alwaysLoad: true, oauth: { clientId: "i", callbackPort: 80, xaa: false } },
    "VS Code": { dev: { watch: "*" }, gallery: true, version: "1", sandboxEnabled: false, sandbox: {}, envFile: "e" },
    Cursor: { auth: { CLIENT_ID: "i", CLIENT_SECRET: "s", scopes: [] } },
    Codex: {
      required: false,
      supports_parallel_tool_calls: true,
      startup_readiness: "x",
      startup_timeout_ms: 5,
      omit_tools_from: [],
      auth: "oauth",
      oauth: { client_id: "i", callback_url: "u" },
    },
    Gemini: {
      trust: true,
      tcp: "h",
      extension: {},
      targetAudience: "a",
      oauth: { enabled: true, audiences: [], issuer: "i", tokenParamName: "t" },
    },
    opencode: { codemode: true, oauth: { scope: "a", callback_port: 80 } },
    "Cline and Roo": { autoApprove: [], alwaysAllow: [], watchPaths: [], remoteConfigured: false, metadata: {} },
    Zed: { source: "custom", remote: false, settings: {} },
    "Cherry Studio": {
      name: "n",
      id: "i",
      isActive: true,
      provider: "p",
      providerUrl: "u",
      logoUrl: "u",
      tags: [],
      registryUrl: "u",
      longRunning: true,
      isTrusted: true,
      disabledAutoApproveTools: [],
      reference: "r",
    },
    DSH: { failOnStartupError: false, closeTimeoutMs: 1, expandTemplates: true, toolLoading: "eager", host: false },
    "hand-written notes": {
      note: "n",
      notes: "n",
      comment: "c",
      title: "t",
      icon: "i",
      model: "m",
      port: 1,
      "//env": {},
      requires: [],
    },
  }),
)("the keys of %s are no slips", async (_client, keys) => {
  expect(Object.keys(await servers("a.json", { mcpServers: { a: { ...R, ...keys } } }))).toEqual(["a"])
})

test("a name in env or headers is never a slip", async () => {
  const a = { ...X, env: { tool: "a", evn: "b" } }
  expect(await servers("a.json", { mcpServers: { a, tool: X } })).toEqual({ a, tool: X })
})

describe("the line", () => {
  test.each([
    [
      "a.json",
      lines(
        '{"mcpServers": {',
        '"a": {"command": "x", "env": {"b": "", "evn": ""}},',
        '"b": {"command": "x",',
        '"evn": {}}}}',
      ),
      4,
    ],
    ["a.json", '\uFEFF{"b": {\r\n// "evn": 1\r\n"command": "x", "evn": {}}}', 3],
    ["a.yml", lines("- insert:", "  - config:", "      serverName: b", "      command: x", "      evn: {}"), 5],
    ["a.yml", lines("x: &x", "  evn: {}", "mcpServers:", "  b: {<<: *x, command: x}"), 2],
    [
      "a.toml",
      lines(
        "[mcp_servers.a]",
        "command = 'x'",
        "env = {evn = ''}",
        "[mcp_servers.b]",
        "# evn = 1",
        "command = 'x'",
        "[mcp_servers.b.evn]",
      ),
      7,
    ],
  ])("in %s holding %j", async (file, text, line) => {
    expect((await read(file, text)).problems).toMatchObject([{ server: "b", line }])
  })

  test("in pasted text", async () => {
    const { problems } = await Effect.runPromise(readPasted(lines("```json", '{"command": "x",', '"evn": {}}', "```")))
    expect(problems).toMatchObject([{ line: 3 }])
  })
})

test("a slip above the entries is named", async () => {
  expect(await unreadable("a.json", { mcpSevers: { a: X } })).toMatchObject({
    line: 2,
    message: { en: expect.stringContaining('"mcpServers"?') },
  })
  expect(said(await read("a.json", { mcpServers: {}, mcpServer: { a: X } }))).toEqual([
    expect.stringContaining('"mcpServers"?'),
  ])
  expect(said(await read("a.yml", "- insret: [{config: {serverName: a, command: x}}]"))[0]).toContain('"insert"?')
  expect(await servers("a.json", { server: { port: 1 }, mcp: { a: X } })).toEqual({ a: X })
})

test("a problem says if it keeps a required entry from running", async () => {
  const required = async (raw) => (await read("a.json", { mcpServers: { a: raw } })).problems[0].required
  expect(await required({ comand: "x", required: true })).toBe(true)
  expect(await required({ ...X, requried: true })).toBe(true)
  expect(await required({ comand: "x", required: true, disabled: true, args: 1, url: 1 })).toBeUndefined()
  expect(await required({ ...X, evn: {}, required: true })).toBeUndefined()
  expect((await unreadable("a.json", '{"a": {"required": true')).required).toBe(true)
  expect((await unreadable("a.json", '{"a": {\n// "required": true')).required).toBeUndefined()
})
