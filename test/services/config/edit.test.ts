import { describe, expect, test } from "vitest"
import { edit, lines, refused, servers } from "./support.ts"

const BEGIN = "# >>> dsh-project-mcp-manager:mcp:begin"
const END = "# <<< dsh-project-mcp-manager:mcp:end"
const add = (name, config = { command: "x" }) => ({ op: "add", name, config })
const replace = (name, config) => ({ op: "replace", name, config })
const remove = (name) => ({ op: "remove", name })
const turn = (name, enabled) => ({ op: "switch", name, enabled })
const row = (name) => [
  `    - id: panel-mcp-${name}`,
  '      name: "@deepseek-ai/dsh-mcp-client"',
  "      config:",
  `        serverName: ${name}`,
  "        transport: stdio",
  "        command: x",
]

describe("add", () => {
  test("starts a JSON file", async () => {
    expect(await edit("mcp.json", undefined, add("a", { command: "npx", args: ["-y", "p"], env: { K: "${K}" } }))).toBe(
      lines(
        "{",
        '  "mcpServers": {',
        '    "a": {',
        '      "command": "npx",',
        '      "args": ["-y", "p"],',
        '      "env": {',
        '        "K": "${K}"',
        "      }",
        "    }",
        "  }",
        "}",
      ),
    )
  })

  test.each([
    ["no file", undefined, ""],
    ["only a comment", "# mine", "# mine\n"],
    ["an empty list", "# mine\n[]\n", "# mine\n"],
    ["empty markers", lines("# mine", BEGIN, END), "# mine\n"],
    ["markers around no rows", lines(BEGIN, "- insert: []", END), ""],
  ])("writes the marker block into a YAML file with %s", async (_, text, kept) => {
    expect(await edit("mcp.yml", text, add("a"))).toBe(kept + lines(BEGIN, "- insert:", ...row("a"), END))
  })

  test("adds between the markers, whatever follows them", async () => {
    const after = ["- insert:", ...row("outside")]
    expect(await edit("mcp.yml", lines(BEGIN, "- insert:", ...row("a"), END, ...after), add("b"))).toBe(
      lines(BEGIN, "- insert:", ...row("a"), ...row("b"), END, ...after),
    )
  })

  test("fills an empty YAML list and keeps its comment", async () => {
    expect(
      await edit("mcp.yml", "servers: [] # 暂无\n", add("a", { type: "http", url: "https://a.example/mcp" })),
    ).toBe(lines("servers: # 暂无", "  - name: a", "    transport: streamable-http", "    url: https://a.example/mcp"))
  })

  test.each([
    ["a.json", "{}"],
    ["a.json", "[]"],
    ["a.json", "// nothing yet"],
    ["a.json", '{"theme":"dark"}'],
    ["a.json", '{"mcpServers":null}'],
    ["a.json", '{ "mcpServers": {\n  // "old": {}\n} }'],
    ["a.json", '{ "mcpServers": { /* none */ } }'],
    ["a.yml", "mcpServers:\n"],
    ["a.yml", "mcpServers: # none\nother: 1"],
    ["a.yml", "{}"],
    ["a.yml", "---\n"],
    ["a.yml", "- insert:\n"],
    ["a.yml", lines(BEGIN, "- insert:", END)],
    ["a.yml", lines("servers: []", BEGIN, "- insert: []", END)],
  ])("finds a place in %s holding %j", async (file, text) => {
    const added = await edit(file, text, add("a"))
    expect(await servers(file, added)).toEqual({ a: { command: "x" } })
    for (const [comment] of text.matchAll(/(?:\/\/|#).*|\/\*.*\*\/|"theme":"dark"/g)) expect(added).toContain(comment)
  })

  test.each(["__proto__", "constructor", "123", "true", "version", "mcpServers"])("takes the name %s", async (name) => {
    for (const [file, text] of [["a.json"], ["a.yml"], ["a.yml", "mcpServers: {}"]]) {
      expect(Object.keys(await servers(file, await edit(file, text, add(name))))).toEqual([name])
    }
  })

  test.each(["a.json", "a.yml"])("adds 1,000 servers to %s at once, and no more", async (file) => {
    const full = await edit(file, undefined, ...Array.from({ length: 1000 }, (_, at) => add(`s${at}`)))
    expect(Object.keys(await servers(file, full))).toHaveLength(1000)
    expect(await refused(file, full, add("more"))).toMatch(/limit of 1000/)
  })
})

describe("replace", () => {
  test("keeps another client's spelling of what does not change", async () => {
    const text = '{"mcpServers":{"a":{"serverUrl":"https://a.example/1", /* why */ "timeout":30,"autoApprove":[]}}}'
    expect(await edit("a.json", text, replace("a", { url: "https://a.example/2", toolCallTimeoutMs: 30_000 }))).toBe(
      text.replace("/1", "/2"),
    )
  })

  test("changes one argument beside its comment", async () => {
    const text = lines("a:", "  command: x", "  args:", "    - --port # fixed", "    - 8080", "    - old   # the book")
    expect(await edit("a.yml", text, replace("a", { command: "x", args: ["-v", "--port", "8080", "new"] }))).toBe(
      lines(
        "a:",
        "  command: x",
        "  args:",
        '    - "-v"',
        "    - --port # fixed",
        "    - 8080",
        "    - new   # the book",
      ),
    )
  })

  test.each([
    [
      { type: "local", command: ["npx", "a"], environment: { A: 1 } },
      { command: "uvx", args: ["b"], env: { A: "1", B: "2" } },
    ],
    [{ type: "local", command: ["npx", "a"] }, { url: "https://a.example/mcp" }],
    [{ command: "npx -y a" }, { command: "npx", args: ["-y", "b"] }],
    [{ command: "npx -y a" }, { command: "bunx", args: ["-y", "a"] }],
    [{ command: { path: "a", args: ["b"] } }, { type: "sse", url: "https://a.example/sse" }],
    [{ httpUrl: "https://a.example/mcp" }, { url: "https://a.example/mcp" }],
    [{ transport: { type: "sse", url: "https://a.example/" } }, { command: "x" }],
    [
      { command: "x", env_vars: ["A", "B"], env: { C: "c" } },
      { command: "x", env: { A: "${A}", C: "c" } },
    ],
    [
      { command: "x", disabledTools: ["a"], timeout: 5 },
      { command: "x", tools: { allow: ["b"] } },
    ],
    [
      { url: "https://a.example/", oauth: { scope: "a b", callbackPort: 9 } },
      { url: "https://a.example/", oauth: { scopes: ["c"] } },
    ],
    [
      { command: "x", args: { wrong: 1 }, mode: "fast" },
      { command: "x", args: ["right"] },
    ],
    [42, { command: "x" }],
  ])("turns %j into %j", async (raw, config) => {
    const text = JSON.stringify({ mcpServers: { a: raw } }, null, 2)
    expect(await servers("a.json", await edit("a.json", text, replace("a", config)))).toEqual({ a: config })
  })

  test("overrides what a YAML merge supplies", async () => {
    const text = lines("base: &base", "  command: x", "  cwd: one", "mcpServers:", "  a:", "    <<: *base")
    expect(await edit("a.yml", text, replace("a", { command: "x", cwd: "two" }))).toBe(`${text}    cwd: two\n`)
  })

  test("rewrites a block scalar and a tagged value", async () => {
    const text = lines("a:", "  description: |", "    one", "    two", "  command: !!js pick()", "  cwd:")
    expect(await edit("a.yml", text, replace("a", { command: "x", description: "three", cwd: "here" }))).toBe(
      lines("a:", "  description: three", "  command: x", "  cwd: here"),
    )
  })
})

describe("remove", () => {
  test("keeps the comments around the entry", async () => {
    const text = lines(
      '{ "mcpServers": {',
      '  "a": { "command": "x" }, // about a',
      "  // about b",
      '  "b": 42 // beside',
      "} }",
    )
    expect(await edit("a.json", text, remove("b"))).toBe(
      lines('{ "mcpServers": {', '  "a": { "command": "x" } // about a', "  // about b", "  // beside", "} }"),
    )
  })

  test("removes every entry of a repeated name", async () => {
    const text = '{"mcpServers":{"a":{"command":"x"},"b":{"command":"y"},"a":{"command":"z"}}}'
    expect(await edit("a.json", text, remove("a"))).toBe('{"mcpServers":{"b":{"command":"y"}}}')
  })

  test("finds an entry by its valid name", async () => {
    expect(await edit("a.json", '{"servers":{"my db":{"command":"x"}}}', remove("my_db"))).toBe('{"servers":{}}')
  })

  test("leaves a list between the markers", async () => {
    expect(await edit("a.yml", lines(BEGIN, "- insert:", ...row("a"), END), remove("a"))).toBe(
      lines(BEGIN, "- insert: []", END),
    )
  })
})

describe("switch", () => {
  test("marks the row, not its config", async () => {
    expect(await edit("a.yml", lines("- insert:", ...row("a")), turn("a", false))).toBe(
      lines("- insert:", ...row("a"), "      disabled: true"),
    )
  })

  test("clears both ways of being off, and keeps their comments", async () => {
    const text = lines("servers:", "  - enabled: false", "    name: a", "    disabled: yes # 太慢", "    command: x")
    expect(await edit("a.yml", text, turn("a", true))).toBe(
      lines("servers:", "  - name: a", "    # 太慢", "    command: x"),
    )
  })

  test("removes a mask when it is switched on", async () => {
    expect(await edit("a.json", '{"mcpServers":{"a":{"disabled":true}}}', turn("a", true))).toBe('{"mcpServers":{}}')
  })
})

test.each([
  ["a.json", '{"mcpServers": {"a": ', add("b"), /Line 1, column \d+: Not valid JSON/],
  ["a.yml", "a:\n\tb: 1", add("b"), /Line 2, column 1: .*tab/],
  ["a.json", '"text"', add("b"), /not an object/],
  ["a.json", '{"a":{"command":"x"}}', add("a"), /already has/],
  ["a.json", "{}", remove("a"), /no server named/],
  ["a.json", "{}", add("a", { url: "ftp://a.example" }), /"url" must be/],
  ["a.yml", lines(BEGIN, "- insert: []"), add("a"), /markers/],
  ["a.yml", lines("a: &a", "  command: x", "b: *a"), turn("a", false), /anchor/],
  ["a.yml", lines("a: &a", "  command: x", "b: *a"), remove("a"), /anchor/],
])("refuses an edit of %s holding %j", async (file, text, change, reason) => {
  expect(await refused(file, text, change)).toMatch(reason)
})

test("a rule that is spelt as another client's list is changed there, with its comments", async () => {
  const entry = (...rest) => lines("mcpServers:", "  a:", "    command: x", "    disabledTools: # risky", ...rest)
  const text = entry("      - drop # no backup", "      - erase")
  const withRules = (tools) => edit("mcp.yml", text, replace("a", { command: "x", tools }))
  expect(await withRules({ deny: ["drop", "erase", "move"] })).toBe(`${text}      - move\n`)
  expect(await withRules({ deny: ["drop"] })).toBe(entry("      - drop # no backup"))
  expect(await withRules({ deny: ["drop", "erase"], approve: ["put"] })).toBe(
    text + lines("    tools:", "      approve:", "        - put"),
  )
})
