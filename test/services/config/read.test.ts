import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { describe, expect, test } from "vitest"
import { RemoteConfig, StdioConfig } from "../../../src/domain/entry.ts"
import { describeReason } from "../../../src/domain/explain.ts"
import { DIALECTS } from "../../../src/services/config/dialect.ts"
import { readEntry } from "../../../src/services/config/read.ts"
import { byName, edit, lines, read, servers, unreadable } from "./support.ts"

const url = "https://quotes.example/mcp"
const X = { command: "x" }
const entry = (raw, dialect) => Result.getOrThrow(readEntry(raw, dialect))

describe("shapes", () => {
  test.each([
    ["a.json", { mcpServers: { a: X } }],
    ["a.json", { servers: { a: X }, inputs: [{ id: "key" }] }],
    ["a.json", { "editor.tabSize": 2, mcp: { servers: { a: X }, inputs: [] } }],
    ["a.json", { customizations: { vscode: { mcp: { servers: { a: X } } } } }],
    ["a.json", { "amp.mcpServers": { a: X }, "sql.servers": { db: { url } } }],
    ["a.json", { McpServers: { "//": "a note", a: X } }],
    ["a.json", { mcpServers: { mcpServers: { a: X } } }],
    ["a.json", { $schema: "s", a: X }],
    ["a.json", { version: 1, servers: [{ name: "a", ...X }] }],
    ["a.json", { context_servers: { a: { source: "custom", command: { path: "x", env: null }, settings: {} } } }],
    ["a.json", { mcp: { a: { type: "local", command: ["x"] } } }],
    ["a.json", '\uFEFF// c\r\n{"a":\u00a0{"command": "x",},/* "b": { */}'],
    ["a.yml", lines("\uFEFF- name: a", "  command: x")],
    ["a.json", lines("```json", '{"a": {"command": "x"}}', "```")],
    ["a.yml", lines("servers:", "\u00a0\u00a0-\u00a0name: a", "\u00a0 \u00a0 command:\u3000x")],
    ["a.toml", "[mcp_servers.a]\rcommand =\u00a0'x'\r"],
    ["a.yml", lines("- id: r", "  insert: true", "  config: {serverName: a, command: x}")],
    ["a.yml", "mcpServers:\r  a:\r    command: x\r"],
    ["a.yml", lines("---", "mcp_servers: {a: {command: x}}", "---")],
    ["a.yml", lines("- insert:", "  - id: panel-mcp-a", "    config: {serverName: other, command: x}")],
    ["a.yml", lines("- id: r", "  name: '@deepseek-ai/dsh-mcp-client'", "  config: {serverName: a, command: x}")],
    [
      "a.yml",
      lines(
        "[]",
        "# >>> dsh-project-mcp-manager:mcp:begin",
        "- insert: [{config: {serverName: a, command: x}}]",
        "# <<< dsh-project-mcp-manager:mcp:end",
      ),
    ],
    ["a.toml", lines("\uFEFFmodel = 'm'", "[mcp_servers.a]", "command = 'x'")],
    ["-", lines("# c", "[mcp_servers.a]", "command = 'x'")],
    ["-", lines("a:", "  command: x")],
    ["-", [{ name: "a", ...X }]],
  ])("%s holding %j", async (file, content) => expect(await servers(file, content)).toEqual({ a: X }))

  test.each([
    ["a.json", ""],
    ["a.json", "// later\n"],
    ["a.json", { $schema: "s", mcpServers: null }],
    ["a.yml", "# later\n"],
    ["a.yml", "- insert: []"],
    ["a.toml", ""],
  ])("%s holding %j is empty", async (file, content) => expect(await servers(file, content)).toEqual({}))

  test("other settings are no server list, unless the file is known to be a client's", async () => {
    const settings = { theme: "dark", terminal: { command: "zsh" }, size: 3 }
    expect((await unreadable("a.json", settings)).message.next.en).toContain("mcpServers")
    expect((await unreadable("a.json", { name: "app", author: { url } })).message.next.en).toContain("mcpServers")
    expect(await servers("settings.json", settings, { dialect: {} })).toEqual({})
    await expect(read("mcp.json", settings, { dialect: {} })).rejects.toMatchObject({ file: "mcp.json" })
  })

  test("Claude Code's section for this project wins, and switches servers off", async () => {
    const file = {
      mcpServers: { a: X, b: X },
      projects: {
        "D:/Work/app": { mcpServers: { a: { url } }, disabledMcpServers: ["b"] },
        "D:/Work/other": { mcpServers: { c: X } },
      },
    }
    const { entries, problems } = await read("a.json", file, { projectRoot: "d:\\work\\app" })
    expect(entries.map(({ config }) => config)).toEqual([{ url }, { ...X, enabled: false }])
    expect(problems).toMatchObject([{ server: "a", message: { en: expect.stringContaining("is ignored") } }])
    expect(await servers("a.json", file)).toEqual({ a: X, b: X })
  })

  test("Gemini's and opencode's switches outside an entry apply", async () => {
    expect(await servers("a.json", { mcp: { excluded: ["a"] }, mcpServers: { a: X, b: X } })).toEqual({
      a: { ...X, enabled: false },
      b: X,
    })
    expect(
      await servers("a.json", { mcp: { a: X, b: X, c: X }, tools: { a_drop: false, "b*": false, c_x: true } }),
    ).toEqual({
      a: { ...X, tools: { deny: ["drop"] } },
      b: { ...X, tools: { deny: ["*"] } },
      c: X,
    })
    expect(await servers("a.json", { mcp: { a: X }, tools: { "a*": false, a_read: true } })).toEqual({
      a: { ...X, tools: { allow: ["read"] } },
    })
    expect(await servers("a.json", { mcp: { ab: X }, tools: { "a*": false, "ab_*": true } })).toEqual({ ab: X })
  })

  test("two spellings of one valid name stay two servers", async () => {
    const found = await servers("a.json", { "a.b": X, a_b: { url }, "a b": X })
    expect(Object.keys(found)).toHaveLength(3)
    expect(found.a_b).toEqual({ url })
  })

  test("a number keeps its spelling as text", async () => {
    const args = ["1.10", "12345678901234567890", "8080"]
    expect((await servers("a.json", `{"a":{"command":"x","args":[${args.join()}]}}`)).a.args).toEqual(args)
    const more = [...args, "007", "0x1F", "True", "2025-01-02"]
    expect((await servers("a.yml", `a: {command: x, args: [${more.join(", ")}]}`)).a.args).toEqual(more)
  })
})

describe("entries", () => {
  const options = {
    description: "d",
    disabled: false,
    enabled: true,
    required: true,
    mode: "lazy",
    tools: { allow: [], deny: ["a"], ask: ["b"], approve: ["c"], pin: ["d"] },
    subagents: ["x*"],
    roots: true,
    toolCallTimeoutMs: 1,
    startupTimeoutMs: 2,
    idleTimeoutMs: 0,
    reconnect: { enabled: false, initialDelayMs: 3, maxDelayMs: 4, maxAttempts: 5 },
    maxInstructionBytes: 6,
    maxResultBytes: 7000,
    share: "all",
    notSecret: ["REGION"],
  }
  const oauth = {
    clientId: "i",
    clientSecret: "${S}",
    scopes: ["r"],
    redirectUri: "u",
    resource: "r",
    grant: "client_credentials",
  }

  test.each([
    [StdioConfig, { command: "x", args: [""], env: { A: "" }, envFile: ".env", cwd: ".", ...options }],
    [RemoteConfig, { type: "sse", url, headers: { A: "b" }, oauth, ...options }],
  ])("every field of the domain's schema is read, written and cleared", async (schema, config) => {
    expect(Object.keys(config).sort()).toEqual(Object.keys(schema.fields).sort())
    expect(entry(Schema.decodeUnknownSync(schema)(config))).toStrictEqual(config)
    const written = await edit("a.yml", undefined, { op: "add", name: "a", config })
    expect(await servers("a.yml", written)).toEqual({ a: config })
    const cleared = await edit("a.yml", written, { op: "replace", name: "a", config: { docs: "d" } })
    expect(cleared).toBe(await edit("a.yml", undefined, { op: "add", name: "a", config: { docs: "d" } }))
  })

  test.each([
    [
      { type: "Streamable_HTTP", transport: "http", url },
      { type: "http", url },
    ],
    [
      { transportType: "SSE", serverUrl: ` ${url} ` },
      { type: "sse", url },
    ],
    [{ httpUrl: url }, { type: "http", url }],
    [{ transport: { type: "sse", url } }, { type: "sse", url }],
    [
      { baseUrl: url, command: "", isActive: false },
      { url, enabled: false },
    ],
    [{ type: "stdio", command: "x", url }, X],
    [{ url: "${BASE}/mcp" }, { url: "${BASE}/mcp" }],
    [
      { url, auth: { CLIENT_ID: "i", scopes: "a b" } },
      { url, oauth: { clientId: "i", scopes: ["a", "b"] } },
    ],
    [
      { url, oauth_resource: false },
      { url, oauth: { resource: false } },
    ],
    [
      { url, oauth: { callbackPort: 8123 } },
      { url, oauth: { redirectUri: "http://localhost:8123/callback" } },
    ],
    [
      {
        url,
        http_headers: { A: "a" },
        env_http_headers: { B: "VAR" },
        bearer_token_env_var: "T",
        tool_timeout_sec: 1.5,
      },
      { url, headers: { A: "a", B: "${VAR:-}", Authorization: "Bearer ${T}" }, toolCallTimeoutMs: 1500 },
    ],
    [
      { ...X, env_vars: ["A", { name: "B" }], env: { C: 1, D: null } },
      { ...X, env: { A: "${A:-}", B: "${B:-}", C: "1" } },
    ],
    [{ command: 'npx -y "a b"' }, { command: "npx", args: ["-y", "a b"] }],
    [{ command: '"C:\\Program Files\\x.exe"' }, { command: "C:\\Program Files\\x.exe" }],
    [{ command: "C:\\My -old\\x.exe" }, { command: "C:\\My -old\\x.exe" }],
    [{ command: "my tools/run.sh" }, { command: "my tools/run.sh" }],
    [
      { ...X, includeTools: ["a"], excludeTools: ["b"], tools: { deny: ["c"] } },
      { ...X, tools: { allow: ["a"], deny: ["b", "c"] } },
    ],
    [{ ...X, tools: ["*"], autoApprove: ["a"], trust: true, disabledTools: [] }, X],
    [
      { ...X, tools: ["a"] },
      { ...X, tools: { allow: ["a"] } },
    ],
    [
      { ...X, disabled: "true", failOnStartupError: true },
      { ...X, disabled: true },
    ],
    [{ disabled: true }, { disabled: true }],
  ])("%j", (raw, config) => expect(entry(raw)).toStrictEqual(config))

  test.each([
    [{ ...X, timeout: 999 }, undefined, { toolCallTimeoutMs: 999_000 }],
    [{ ...X, timeout: 1000 }, undefined, { toolCallTimeoutMs: 1000 }],
    [{ ...X, timeout: 1800 }, "cline", { toolCallTimeoutMs: 1_800_000 }],
    [{ ...X, timeout: 500 }, "gemini", { toolCallTimeoutMs: 500 }],
    [{ ...X, timeout: 500 }, "opencode", { startupTimeoutMs: 500, toolCallTimeoutMs: 500 }],
    [{ url }, "cline", { type: "sse" }],
    [{ ...X, env: { A: "$KEY/%HOME%/${B}" } }, "gemini", { env: { A: "${KEY}/${HOME}/${B}" } }],
    [{ ...X, tools: { deny: ["a，b"], ask: "c、d" } }, undefined, { tools: { deny: ["a", "b"], ask: ["c", "d"] } }],
    [{ ...X, description: "“Mine”", args: ["“你好”，世界"] }, undefined, { description: "“Mine”" }],
    [{ ...X, args: ["-c", "if x:\n\tprint(1)"] }, undefined, { args: ["-c", "if x:\n\tprint(1)"] }],
    [{ ...X, env: { A: "$KEY" } }, undefined, { env: { A: "$KEY" } }],
  ])("%j from %s", (raw, dialect, part) => expect(entry(raw, DIALECTS[dialect])).toMatchObject(part))

  test.each([
    ["hunter2", /object/],
    [{ args: ["hunter2"] }, /"command".*"url"/],
    [{ type: "sse" }, /"url"/],
    [{ type: "ws", url }, /"ws".*not supported/],
    [{ type: "stdio", transport: "http", ...X }, /disagree/],
    [{ ...X, url }, /both/],
    [{ url, httpUrl: `${url}?key=hunter2` }, /disagree/],
    [{ url: "quotes.example/hunter2" }, /http:\/\//],
    [{ ...X, args: "--key hunter2" }, /"args" must be a list/],
    [{ ...X, env: ["KEY=hunter2"] }, /"env" must be an object/],
    [{ ...X, env: { KEY: { hunter2: null } } }, /"env.KEY" must be text/],
    [{ ...X, tools: { denied: ["a"] } }, /"tools.denied" is not a rule/],
    [{ ...X, toolCallTimeoutMs: 2 ** 31 }, /whole number/],
    [{ ...X, disabled: "maybe" }, /true or false/],
    [{ command: 42 }, /"command" must be text/],
    [{ command: "C:\tools\new.exe" }, /backslashes/],
    [{ command: "node D:\tools\run.js" }, /backslashes/],
    [{ command: ".venv\bin\fastmcp" }, /backslashes/],
    [{ ...X, args: ["--root=D:\temp\notes"] }, /backslashes/],
    [{ ...X, args: ["${workspaceFolder}\tools"] }, /backslashes/],
    [{ ...X, args: ["dist\run.js"] }, /backslashes/],
    [{ command: "“npx”" }, /curly quotes/],
    [{ ...X, env: { A: "“hunter2”" } }, /curly quotes/],
    [{ ...X, args: ["-y，hunter2"] }, /full-width comma/],
    [{ ...X, deny: ["crash"] }, /"deny" belongs under "tools"/],
  ])("%j costs only itself, and its values are not quoted", async (bad, reason) => {
    const declared = await read("a.json", { mcpServers: { a: X, bad, c: X } })
    expect(byName(declared)).toEqual({ a: X, c: X })
    expect(declared.problems).toMatchObject([
      { file: "a.json", server: "bad", message: { en: expect.stringMatching(reason) } },
    ])
    expect(JSON.stringify(declared.problems)).not.toContain("hunter2")
  })
})

test.each(["${USER}\nexample.com\n", "Use plan B:\nretry", "dist\nindex.js", "“Acme”，一个机器人", "“Stay hungry”"])(
  "%j is an ordinary value",
  async (value) => {
    const entry = { ...X, args: [value], env: { A: value } }
    const extras = { healthCheck: { command: "curl" }, deny: [] }
    expect(await servers("a.json", { mcpServers: { a: { ...entry, ...extras } } })).toEqual({ a: entry })
  },
)

test.each([
  ["a.json", '{"a": {"command": "old"},\n "a": {"command": "x"}}', /Line 1, column 2: "a" is ignored/],
  ["a.yml", lines("a: {command: old}", "a: {command: x}"), /Line 1, column 1: "a" is ignored/],
  [
    "a.json",
    {
      servers: [
        { name: "a", ...X },
        { name: "a", url },
      ],
    },
    /second entry/,
  ],
  ["a.json", { servers: [{ name: "a", ...X }, X] }, /no "name"/],
  ["a.json", { mcpServers: { a: X }, b: { command: "y" } }, /outside the list/],
  ["a.yml", lines("mcpServers:", "  a:", "    command: x", "    b:", "      command: y"), /"b" stands inside .*"a"/],
  ["a.yml", lines("- {name: a, command: x}", "- insert:", "    config: {serverName: b, command: x}"), /no "name"/],
  ["a.json", { a: { ...X, headersHelper: "get-token" } }, /not run/],
  ["a.yml", lines("a: {command: x}", "b: {command: !!js pick()}"), /tag !!js/],
])("nothing in %s holding %j is skipped in silence", async (file, content, reason) => {
  const declared = await read(file, content)
  expect(byName(declared)).toEqual({ a: X })
  expect(declared.problems.map(({ message }) => message.en)).toEqual([expect.stringMatching(reason)])
})

test.each([
  ["a.json", '\uFEFF{"k": hunter2}', 1, 7, /double quotes/],
  ["a.json", '{\r\n  "a": "hunter2"\r\n  "b": 1}', 3, 3, /comma/],
  ["a.json", '{\n"a"："hunter2"}', 2, 4, /full-width/],
  ["a.json", '{"a": "D:\\hunter2"}', 1, 7, /Windows path/],
  ["a.json", '{"a": {"k": "hunter2"}', 1, 23, /unexpected end/],
  ["a.yml", 'a:\n  k: "D:\\hunter2"', 2, 9, /single quotes/],
  ["a.yml", "a:\n  deny: [*hunter2]", 2, 10, /Quote a glob/],
  ["a.toml", "[a]\nk = hunter2", 2, 5, /TOML/],
])("a syntax error in %s holding %j has a place and no secret", async (file, text, line, column, reason) => {
  const problem = await unreadable(file, text)
  expect(problem).toMatchObject({ file, line, column })
  expect(describeReason(problem.message, "en")).toMatch(reason)
  expect(JSON.stringify(problem)).not.toContain("hunter2")
})

describe("limits", () => {
  const nest = (depth) => "[".repeat(depth) + "]".repeat(depth)
  const holding = {
    "a.json": (depth) => `{"servers": {}, "x": ${nest(depth - 1)}}`,
    "a.jsonc": (depth) => `// c\n{"servers": {}, "x": ${nest(depth - 1)}}`,
    "a.yml": (depth) => `servers: {}\nx: ${nest(depth - 1)}`,
    "a.toml": (depth) => `servers = {}\nx = ${nest(depth - 1)}`,
  }

  test.each(Object.keys(holding))("%s may be 64 levels deep and 4 MiB long", async (file) => {
    expect(await servers(file, holding[file](64))).toEqual({})
    for (const depth of [65, 500_000])
      expect((await unreadable(file, holding[file](depth))).message.en).toMatch(/64 levels/)
    expect(await servers(file, holding[file](2).padEnd(4 * 2 ** 20))).toEqual({})
    expect((await unreadable(file, holding[file](2).padEnd(4 * 2 ** 20 + 1))).message.en).toMatch(/4 MiB/)
  })

  test("YAML aliases cannot loop or multiply past the limits", async () => {
    expect((await unreadable("a.yml", "a: &a [*a]")).message.en).toMatch(/64 levels/)
    const doubling = Array.from({ length: 40 }, (_, at) => `k${at + 1}: &k${at + 1} [*k${at}, *k${at}]`)
    expect((await unreadable("a.yml", lines("k0: &k0 [x]", ...doubling))).message.en).toMatch(/too often/)
  })
})

test.each([
  [{ includeTools: ["read", "list"], tools: { allow: ["read", "write"] } }, { allow: ["read"] }],
  [{ enabled_tools: ["read"], tools: ["re*", "write"] }, { allow: ["read"] }],
  [{ tools: { deny: [" drop "] } }, { deny: ["drop"] }],
  // An approval covers the entry as it is read, and 0.1.0 read it so.
  [
    { includeTools: ["a"], excludeTools: [] },
    { allow: ["a"], deny: [] },
  ],
])("every spelling of a tool rule holds: %j", async (rules, tools) => {
  expect((await servers("mcp.json", { mcpServers: { a: { command: "x", ...rules } } })).a.tools).toEqual(tools)
})
