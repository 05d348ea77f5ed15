import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { readPlainRows, removeRows } from "../../../src/services/transfer/plain-rows.ts"
import { lines } from "../config/support.ts"

const FILE = "cordis.patch.yml"
const CLIENT = "name: '@deepseek-ai/dsh-mcp-client'"
const row = (name, more = "") => `{ id: ${name}, ${CLIENT}, config: { serverName: ${name}, command: x${more} } }`
const removed = (text, ...names) => Effect.runPromise(removeRows(FILE, text, names))

test.each([
  [
    "a row among others, with its later patch",
    lines(
      "\uFEFF# top",
      "- insert:",
      "    - id: other",
      "      a:   !!js f()",
      `    - ${row("a")}`,
      "- id: a",
      "  disabled: true",
      "- {id: z}",
    ),
    lines("\uFEFF# top", "- insert:", "    - id: other", "      a:   !!js f()", "- {id: z}"),
  ],
  [
    "the only row, whose comments stay",
    lines(
      "# top",
      "- insert:",
      "    # why",
      "    - id: a # the id",
      `      ${CLIENT}`,
      "      config:",
      "        serverName: a",
      "        command: 'x # no comment'",
      "# end",
    ),
    lines("# top", "[]", "# why", "# the id", "# end"),
  ],
  [
    "a file in JSON",
    '[\n  {"insert": [{"id": "p"}, {"name": "@deepseek-ai/dsh-mcp-client", "config": {"serverName": "a", "command": "x"}}]}\n]',
    '[\n  {"insert": [{"id": "p"}]}\n]',
  ],
  [
    "an entry of the manager",
    lines("- id: mcp-manager", "  config:", "    servers:", "      a: { command: x }", "      b: { command: z }"),
    lines("- id: mcp-manager", "  config:", "    servers:", "      b: { command: z }"),
  ],
  [
    "a row in a group",
    lines("- insert:", "    - id: g", "      group: true", "      config:", `        - ${row("a")}`),
    lines("- insert:", "    - id: g", "      group: true", "      config: []"),
  ],
])("removing %s keeps every other byte", async (_what, before, after) => {
  for (const end of ["\n", "\r\n", "\r"])
    expect(await removed(before.replaceAll("\n", end), "a")).toBe(after.replaceAll("\n", end))
})

test("a row stays if it would not mean the same outside the host", async () => {
  const text = lines(
    "- insert:",
    `    - ${row("plain", ", failOnStartupError: true")}`,
    `    - ${row("code", ", cwd: !!js f() ")}`,
    `    - ${row("patched")}`,
    `    - ${row("anchored", ", env: &shared { A: b }")}`,
    "    - { id: other, config: { env: *shared } }",
    `    - { id: g, group: true, disabled: true, config: [${row("dormant")}] }`,
    `- { id: preset, insert: [${row("nested")}] }`,
  )
  const { rows, left } = await Effect.runPromise(readPlainRows(FILE, text, ["patched"]))
  expect(rows).toMatchObject([{ name: "plain", config: { command: "x", required: true } }])
  expect(Object.fromEntries(left.map(({ name, reason }) => [name, reason.code]))).toEqual({
    code: "field.yamlTag",
    patched: "transfer.rowPatchedElsewhere",
    anchored: "transfer.rowEntangled",
    dormant: "transfer.rowConfined",
    nested: "transfer.rowConfined",
  })
})
