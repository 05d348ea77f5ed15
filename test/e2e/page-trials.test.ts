// Try it, resources and prompts.
import path from "node:path"
import { expect, test } from "vitest"
import { realServer, until } from "../support/host.ts"
import { httpServer } from "../support/servers/http.ts"
import { scriptedHttp } from "../support/servers/scripted.ts"
import { openSettings } from "./page-driver.ts"
import { button, dialog, expectAccessible, expectError, field, gone, pageSuite, row, see, tab } from "./page-suite.ts"

const SECRET = "hunter2-but-much-longer"
// A secret this short also occurs in the audio's Base64.
const PIN = "AAAA"
const AUDIO = "UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA="

function answering({ id, method, params }, { ok }) {
  const error = (code, message) => ({ jsonrpc: "2.0", id, error: { code, message } })
  const tool = (name, more) => ({
    name,
    inputSchema: { type: "object", properties: { sql: { type: "string" } } },
    ...more,
  })
  const capabilities = { tools: {}, resources: {}, prompts: {} }
  const answers = {
    initialize: () => ok({ protocolVersion: "2025-06-18", capabilities, serverInfo: { name: "s", version: "1" } }),
    "tools/list": () =>
      ok({
        tools: ["a", "b", "c", "d", "e"]
          .map((letter) => tool(`${letter}_query`))
          .concat(tool("query", { title: "Ask the ledger" })),
      }),
    "tools/call": () =>
      params.arguments.sql === "bad"
        ? error(-32603, "relation does not exist")
        : ok({
            content: [
              { type: "resource", resource: { uri: "db://rows", text: `embedded ${SECRET}` } },
              { type: "audio", mimeType: "audio/wav", data: AUDIO },
            ],
            structuredContent: { rows: 7, pin: PIN },
          }),
    "resources/list": () => ok({ resources: [{ uri: "db://schema", name: "schema" }] }),
    "resources/templates/list": () => ok({ resourceTemplates: [] }),
    "resources/read": () =>
      params.uri === "db://schema"
        ? ok({ contents: [{ uri: params.uri, text: `tables ${SECRET}` }] })
        : error(-32602, "not found"),
    "prompts/list": () => ok({ prompts: [{ name: "explain", arguments: [{ name: "table" }] }] }),
    "prompts/get": () =>
      params.arguments.table
        ? error(-32602, "no such table")
        : ok({
            messages: ["user", "assistant"].map((role) => ({
              role,
              content: { type: "text", text: `${role} ${SECRET}` },
            })),
          }),
  }
  return answers[method]?.()
}

pageSuite("a trial", (suite) => {
  async function openServer(name, entry) {
    suite.world.userServers({ [name]: entry })
    const { page, ui } = await suite.settings()
    await button(ui, name).click()
    return { page, ui }
  }
  async function openTool(ui, name) {
    await row(ui, name).getByText("Parameters and a test call").click()
    return row(ui, name)
  }

  test("builds nested forms, and loses nothing that was typed", async () => {
    const env = { MEMORY_FILE_PATH: path.join(suite.world.dir, "memory.jsonl") }
    const { page, ui } = await openServer("memory", { ...realServer("memory"), env })
    const card = await openTool(ui, "create_entities")
    await field(card, "name").fill("Ada")
    await button(card, "Run").click()
    await expectError(field(card, "entityType"), "Fill this in.")
    await field(card, "entityType").fill("person")
    await field(card, "observations 1").fill("counts")
    await expectAccessible(page)

    const [asJson, raw] = [field(card, "Edit as JSON"), field(card, "Arguments (JSON)")]
    await asJson.check()
    const { entities } = JSON.parse(await raw.inputValue())
    expect(entities).toEqual([{ name: "Ada", entityType: "person", observations: ["counts"] }])
    await raw.fill('{"entities": [')
    await asJson.click()
    await expectError(raw, "not valid JSON")
    expect(await asJson.isChecked()).toBe(true)
    await raw.fill(JSON.stringify({ entities: [...entities, { name: "Bo", entityType: "cat", observations: [] }] }))
    await asJson.uncheck()

    await field(ui, "Filter tools").fill("read_graph")
    await gone(card)
    await field(ui, "Filter tools").fill("")
    await tab(ui, "Log")
    await tab(ui, "Tools")
    await button(ui, "Back").press("Escape")
    await gone(ui)
    await button(await openSettings(page), "memory").click()
    await button(card, "Run").waitFor()
    expect(await field(card, "name").evaluateAll((all) => all.map(({ value }) => value))).toEqual(["Ada", "Bo"])
    await button(card, "Run").click()
    await see(card.getByRole("group", { name: "Result" }), /"counts".*"Bo"/s)
  })

  test("shows a whole result without secrets, and never an old one beside a new error", async () => {
    for (const [name, value] of Object.entries({ LEDGER_KEY: SECRET, LEDGER_PIN: PIN }))
      await suite.web.api.post("secrets/set", { name, value })
    const { page, ui } = await openServer("db", { url: (await scriptedHttp(answering)).url })
    const names = () => ui.locator(".tool").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))
    for (const [query, count] of Object.entries({ query: 6, LEDGER: 1, mcp__db__query: 1 })) {
      await field(ui, "Filter tools").fill(query)
      expect([(await names())[0], (await names()).length]).toEqual(["query", count])
    }

    const card = await openTool(ui, "query")
    await button(card, "Run").click()
    await see(card, "embedded ***")
    await see(card, '{"rows":7,"pin":"***"}')
    expect(await card.locator("audio").getAttribute("src")).toBe(`data:audio/wav;base64,${AUDIO}`)
    await card.getByText("Raw result").click()
    await see(card, '"structuredContent"')
    expect(await page.content()).not.toContain(SECRET)
    await field(card, "sql").fill("bad")
    await button(card, "Run").click()
    await see(card, "The server itself reports this.")
    expect(await card.getByRole("group", { name: "Result" }).count()).toBe(0)

    await tab(ui, "Resources")
    await ui.getByText("db://schema").click()
    await button(ui, "Read").click()
    await see(ui, "tables ***")
    await field(ui, "URI").fill("db://nothing")
    await button(ui, "Read").click()
    await see(ui, "Check the URI")
    expect(await ui.getByText("tables").count()).toBe(0)

    await tab(ui, "Prompts")
    await ui.getByText("Preview").click()
    await button(ui, "Show").click()
    await see(ui.getByRole("group", { name: "Assistant" }), "assistant ***")
    await see(ui.getByRole("group", { name: "User" }), "user ***")
    await field(ui, "table").fill("nothing")
    await button(ui, "Show").click()
    await see(ui, "Check the prompt's name and arguments.")
    expect(await ui.getByRole("group", { name: "Assistant" }).count()).toBe(0)
  })

  test("Cancel and Escape cancel the call at the server, and so does its own timeout", async () => {
    const server = await httpServer({ only: ["sleep", "write"] })
    const { page, ui } = await openServer("slow", { url: server.url, tools: { ask: ["write"] } })
    const cancelled = (count) =>
      until("the cancellation", () => server.events.filter((event) => event.cancelled).length === count)
    const sent = (count) => until("the call", () => server.calls.length === count)

    const sleep = await openTool(ui, "sleep")
    await field(sleep, "ms").fill("600000")
    await button(sleep, "Run").click()
    await sent(1)
    await tab(ui, "Log")
    await tab(ui, "Tools")
    await button(sleep, "Cancel").click()
    await cancelled(1)
    await see(sleep, "Cancelled.")

    const write = await openTool(ui, "write")
    await field(write, "ms").fill("600000")
    for (const [at, leave] of [
      () => button(dialog(page), "Cancel").click(),
      () => page.keyboard.press("Escape"),
    ].entries()) {
      await button(write, "Run").click()
      await button(dialog(page), "Run").click()
      await sent(2 + at)
      await leave()
      await cancelled(2 + at)
      await gone(dialog(page))
    }

    await sleep.getByText("Advanced").click()
    await field(sleep, "Call timeout (seconds)").fill("0")
    await button(sleep, "Run").click()
    await expectError(field(sleep, "Call timeout (seconds)"), "Give the seconds")
    await field(sleep, "Call timeout (seconds)").fill("0.2")
    await button(sleep, "Run").click()
    await see(sleep, "timed out after 0.2 s")
  })

  test("the user answers, declines or dismisses a server's question, and a long number arrives whole", async () => {
    const bodies = []
    const inputSchema = { type: "object", properties: { id: { type: "integer" } } }
    const scripted = await scriptedHttp(
      ({ method }, { ok }) => method === "tools/list" && ok({ tools: [{ name: "find", inputSchema }] }),
      {
        before: (_request, _response, _message, body) => void bodies.push(body),
      },
    )
    suite.world.userServers({
      asking: { url: (await httpServer({ only: ["elicit"] })).url },
      orders: { url: scripted.url },
    })
    const { page, ui } = await suite.settings()
    await button(ui, "asking").click()
    const card = await openTool(ui, "elicit")
    await button(card, "Run").click()
    await see(dialog(page), "What is your name?")
    await button(dialog(page), "Answer").click()
    await expectError(field(dialog(page), "name"), "Fill this in.")
    await expectAccessible(page)
    await page.keyboard.insertText("Ada")
    await page.keyboard.press("Enter")
    await see(card, '{"action":"accept","content":{"name":"Ada"}}')
    await button(card, "Run").click()
    await button(dialog(page), "Decline").click()
    await see(card, '{"action":"decline"}')
    await button(card, "Run").click()
    await field(dialog(page), "name").press("Escape")
    await see(card, '{"action":"cancel"}')

    await button(ui, "Back").click()
    await button(ui, "orders").click()
    const find = await openTool(ui, "find")
    await field(find, "id").fill("12345678901234567891")
    await button(find, "Run").click()
    await see(find, "Succeeded")
    expect(bodies.join()).toContain('{"id":12345678901234567891}')
  })
})
