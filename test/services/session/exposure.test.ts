import { expect, it } from "vitest"
import { Settings } from "../../../src/domain/settings.ts"
import { serverToolsOf } from "../../../src/services/catalog/server-tools.ts"
import { chooseTools, roomBeside } from "../../../src/services/session/exposure.ts"
import { promptSection } from "../../../src/services/session/prompt.ts"
import { hitsAnswer, listAnswer } from "../../../src/services/session/search-answer.ts"

/** A server with `count` tools of about 1 KB, named t0, t1 and so on. */
function serverOf(name, count, config = {}) {
  const inputSchema = { type: "object", description: "x".repeat(900) }
  const tools = Array.from({ length: count }, (_, at) => ({
    name: `t${at}`,
    description: "Does it. At length.",
    inputSchema,
  }))
  const [server, catalog] = [
    { name, config },
    { tools, instructions: "" },
  ]
  return {
    server,
    upstream: { tools: { catalog: () => catalog } },
    serverTools: serverToolsOf(server, catalog).allowed,
  }
}

const chosen = (servers, { preferred = [], loaded = [], otherTools = 24, ...settings } = {}) =>
  chooseTools(
    servers,
    { ...Settings.defaultValue(), ...settings },
    { preferred, loaded: new Set(loaded) },
    roomBeside(otherTools),
  ).map(({ publicName }) => publicName)

it("lists all the tools of one or two ordinary servers, but not as many from three", () => {
  expect(chosen([serverOf("a", 30), serverOf("b", 30), serverOf("lazy", 9, { mode: "lazy" })])).toHaveLength(60)
  expect(chosen([serverOf("a", 20), serverOf("b", 20), serverOf("c", 20)])).toEqual([])
})

it("fills the budget in the order of preference, after pins", () => {
  const servers = [serverOf("a", 200, { tools: { pin: ["t7"] } }), serverOf("lazy", 1, { mode: "lazy" })]
  const preferred = ["mcp__lazy__t0", "mcp__a__t99", "mcp__a__t5", "mcp__a__t1"]
  expect(chosen(servers, { preferred, budgetBytes: 3100 })).toEqual(["mcp__a__t7", "mcp__a__t99", "mcp__a__t5"])
})

it.each([{ mode: "eager" }, { tools: { pin: ["*"] } }, {}])(
  "leaves room for the host's tools and ours with %j",
  (config) => {
    expect(chosen([serverOf("a", 200, config)], { exposure: "all" })).toHaveLength(128 - 24 - 4)
  },
)

it("keeps the relevant tools, and some of each server, when eager ones do not all fit, and then keeps to that", () => {
  const servers = ["a", "z"].map((name) => serverOf(name, 200, { mode: "eager" }))
  const first = chosen(servers, { preferred: ["mcp__z__t199"], loaded: ["mcp__z__t198"] })
  expect(first).toEqual(expect.arrayContaining(["mcp__z__t199", "mcp__z__t198", "mcp__a__t0", "mcp__z__t0"]))
  expect(chosen(servers, { preferred: first })).toEqual(first)
})

it("names unlisted tools in the prompt, within a bound", () => {
  const small = serverOf("a", 3)
  expect(promptSection([small], small.serverTools.slice(0, 1), true)).toContain("a (3 tools) [t1 t2]")
  const many = Array.from({ length: 30 }, (_, at) => serverOf(`s${at}`, 500))
  const text = promptSection(many, [], true)
  expect([text.length < 4200, /s29 \(500 tools\) \[t0 .* …\]/.test(text)]).toEqual([true, true])
})

it("bounds a search's answer, and says what it left out", () => {
  const { serverTools } = serverOf("a", 10_000)
  const unavailable = Array.from({ length: 300 }, () => ({ server: "x", state: "invalid", reason: "y".repeat(5000) }))
  const instructions = new Map(["a", "b", "c"].map((name) => [name, "z".repeat(32_768)]))
  const answer = hitsAnswer({ hits: serverTools.slice(0, 50), total: 70, unavailable, instructions })
  expect(answer.note).toMatch(/^\d+ of these come without their schema.* 20 weaker .* instructions. 290 more servers/)
  expect([answer.tools[0].inputSchema, answer.tools[49]]).toEqual([
    expect.anything(),
    { server: "a", tool: "t49", description: "Does it." },
  ])
  const list = listAnswer("a", { hits: serverTools, unavailable: unavailable.slice(0, 1), instructions })
  expect(list.note).toContain(`${10_000 - list.tools.length} more tools`)
  for (const each of [answer, list]) expect(JSON.stringify(each).length).toBeLessThan(48_000)
})
