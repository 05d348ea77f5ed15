import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { readHostRows, removePanelBlock } from "../../../src/services/transfer/host-rows.ts"
import { failure, lines } from "../config/support.ts"

const FILE = "cordis.patch.yml"
const BEGIN = "# >>> dsh-skill-mcp-panel:mcp:begin"
const END = "# <<< dsh-skill-mcp-panel:mcp:end"
const row = (id, config) => [`    - id: ${id}`, '      name: "@deepseek-ai/dsh-mcp-client"', `      config: ${config}`]
const BLOCK = lines(BEGIN, "- insert:", ...row("panel-mcp-a", "{ serverName: a, transport: stdio, command: x }"), END)
const rowsOf = (text) => Effect.runPromise(readHostRows(FILE, text))
const removed = (text) => Effect.runPromise(removePanelBlock(FILE, text))

test("lists the client's rows, and only those in the panel's block can be migrated", async () => {
  const own = lines(
    "- id: web",
    "  config: { port: !!js pick() }",
    "- insert:",
    "    - { id: other, name: some-plugin, config: { url: 'https://a.example' } }",
    ...row("mine", ""),
    "        serverName: b",
    "        command: !!js process.execPath",
    "        toolCallTimeoutMs: !!js 60 * 1000",
    "        env:",
    "          KEY: !!js process.env.MY_KEY",
    "          AUTH: !!js '`Bearer ${process.env.T}`'",
  )
  expect(await rowsOf(`\uFEFF${own}${BLOCK}- { id: panel-mcp-a, disabled: true }`)).toEqual({
    problems: [],
    rows: [
      {
        name: "b",
        declaredName: "b",
        migratable: false,
        config: { command: "${js}", env: { KEY: "${MY_KEY}", AUTH: "Bearer ${T}" } },
      },
      { name: "a", declaredName: "a", migratable: true, config: { command: "x", disabled: true } },
    ],
  })
})

test("lists and imports the entries of the host's manager, in each place where it keeps them", async () => {
  const text = lines(
    "- id: mcp-manager",
    "  config:",
    "    servers:",
    "      github:",
    "        { transport: stdio, command: npx, url: '', env: { T: '${credential:GH}', H: '${env:HOME}' }, closeTimeoutMs: 9 }",
    "      old: { transport: stdio, command: x, enabled: false }",
    "      empty:",
    "- insert:",
    "    - { id: shared, name: '@deepseek-ai/dsh-mcp-client', config: { host: true } }",
    "    - id: docs",
    "      name: '@deepseek-ai/dsh-mcp-manager/server'",
    "      disabled: true",
    "      config:",
    "        serverName: docs",
    "        transport: streamable-http",
    "        url: https://docs.example/mcp",
    "        toolLoading: on-demand",
    "        startupTimeoutMs: 9000",
    "        oauth: { credentialKey: mcp-client/docs, clientId: me, scope: read }",
    "    - { id: second, name: '@deepseek-ai/dsh-mcp-manager', config: { servers: { own: { command: y } } } }",
  )
  for (const purpose of ["list", "import"]) {
    const { rows, problems } = await Effect.runPromise(readHostRows(FILE, text, purpose))
    expect(Object.fromEntries(rows.map(({ name, config }) => [name, config]))).toEqual({
      github: { command: "npx", env: { T: "${GH}", H: "${env:HOME}" } },
      old: { command: "x", enabled: false },
      docs: {
        type: "http",
        url: "https://docs.example/mcp",
        oauth: { clientId: "me", scopes: ["read"] },
        mode: "lazy",
        startupTimeoutMs: 9000,
        disabled: true,
      },
      own: { command: "y" },
    })
    expect(problems).toMatchObject([{ server: "empty" }])
  }
})

test("reports whatever in the block could not be adopted", async () => {
  const text = lines(BEGIN, "- insert:", ...row("r", "{ serverName: a }"), "    - { id: x, name: other }", END)
  expect(await rowsOf(text)).toMatchObject({ rows: [], problems: [{ server: "a" }, { file: FILE }] })
})

test("reports a broken file only if it mentions the client", async () => {
  expect(await rowsOf("- [")).toEqual({ rows: [], problems: [] })
  expect((await rowsOf(`${BLOCK}- "`)).problems).toMatchObject([{ line: 7 }])
})

test.each([
  ["\uFEFF# 上\n- id: x\n  a:   !!js f()\n\n", "# 下"],
  ["", "- id: x\n"],
  ["[]\n", ""],
])("removing the block keeps %j and %j", async (before, after) => {
  for (const end of ["\n", "\r\n"]) {
    const saved = (text) => text.replaceAll("\n", end)
    expect(await removed(saved(before + BLOCK + after))).toBe(saved(before + after))
  }
})

test("the file stays a list, and a second removal changes nothing", async () => {
  expect(await removed(`# one\n${BLOCK}# two`)).toBe("# one\n[]\n# two")
  expect(await removed(BLOCK.trimEnd())).toBe("[]\n")
  expect(await removed("# one\n[]\n")).toBe("# one\n[]\n")
})

test.each([
  [BLOCK.replace(END, ""), /markers/],
  [lines(END, BEGIN), /markers/],
  [`- insert:\n${lines(...row("up", "{}"))}${BLOCK}${lines(...row("down", "{}"))}`, /rows around it/],
  [`${BLOCK}- "`, /Not valid YAML/],
])("refuses to remove the block from %j", async (text, reason) => {
  expect((await failure(removePanelBlock(FILE, text))).reason.en).toMatch(reason)
})
