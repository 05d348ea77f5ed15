import { expect, test } from "vitest"
import { edit, lines, refused } from "./support.ts"

const rename = (name, config = { command: "x" }) => ({ op: "replace", name, newName: "new", config })

test.each([
  [
    "a.json",
    '\uFEFF{"servers": {\r\n/* a */ "OLD" /* b */ : {"command": "x", "note": 1.10}, // c\r\n"z": {"command": "old"}}}',
  ],
  ["a.json", '{"servers": [{"name": "OLD", "command": "x"}, {"name": "z", "command": "old"}]}'],
  ["a.yml", lines("mcpServers:", "  # a", "  OLD: # b", "    command: x", "  z: {command: old}")],
  ["a.yml", lines("{OLD: {command: x}, z: {command: old}}")],
  [
    "a.yml",
    lines("- insert:", "  - id: panel-mcp-OLD # a", "    config:", "      serverName: OLD", "      command: x"),
  ],
])("in %s holding %j, only the name changes", async (file, template) => {
  expect(await edit(file, template.replaceAll("OLD", "old"), rename("old"))).toBe(template.replaceAll("OLD", "new"))
})

test("a name that the host cannot use is renamed, with a change of fields", async () => {
  const text = lines("'Brave: Search': # a", "  command: x")
  expect(await edit("a.yml", text, rename("Brave_Search", { command: "z" }))).toBe(lines("new: # a", "  command: z"))
})

test("a name that is taken is refused", async () => {
  expect(await refused("a.json", '{"old": {"command": "x"}, "new": {"command": "y"}}', rename("old"))).toContain(
    '"new"',
  )
})
