import { expect, it } from "vitest"
import { serverToolsOf } from "../../../src/services/catalog/server-tools.ts"

const NAMES = ["get_a", "get_b", "drop_all", "fs/read", ".hidden", "查询"]
const catalog = { tools: NAMES.map((name) => ({ name, annotations: { destructiveHint: name === "drop_all" } })) }
const serverTools = (tools) => serverToolsOf({ name: "db", config: { tools } }, catalog)

it.each([
  [{}, NAMES],
  [{ allow: [] }, []],
  [{ allow: ["*"] }, NAMES],
  [{ deny: ["**"] }, []],
  [{ allow: ["get_?"], deny: ["*_b"] }, ["get_a"]],
  [{ allow: ["get_[!a]"] }, ["get_b"]],
  [{ allow: ["get_[ab]", ""] }, ["get_a", "get_b"]],
  [{ allow: ["*read", "查*"] }, ["fs/read", "查询"]],
  [{ allow: ["*read", "get_a"], deny: ["fs_read"] }, ["get_a"]],
  [{ allow: ["fs_read"] }, []],
  [{ allow: ["mcp__db__get_*"] }, ["get_a", "get_b"]],
  [{ allow: ["mcp__other__*", "!get_a"] }, []],
])("allows by the rules %j", (rules, allowed) => {
  expect(serverTools(rules).allowed.map(({ tool }) => tool.name)).toEqual(allowed)
})

it("lets ask win over approve", () => {
  const rule = (rules) => serverTools(rules).byName.get("drop_all").rule
  expect([rule({}), rule({ approve: ["drop_*"] }), rule({ approve: ["*"], ask: ["drop_all"] })]).toEqual([
    undefined,
    "approve",
    "ask",
  ])
})
