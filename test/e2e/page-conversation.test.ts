// Approvals, a server's questions and /mcp, as a conversation shows them. This file runs on each generation of the host.
import fs from "node:fs"
import path from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { realServer, until } from "../support/host.ts"
import { lastResults } from "../support/model.ts"
import { startBridge } from "../support/qmt-bridge.ts"
import { httpServer } from "../support/servers/http.ts"
import { oauthServer } from "../support/servers/oauth.ts"
import { scriptedProgram } from "../support/servers/scripted.ts"
import { openSettings, say } from "./page-driver.ts"
import { button, expectAccessible, gone, pageSuite, row, see } from "./page-suite.ts"

const ORDER = { note: "A long note. ".repeat(300), stock: "600519.SH", volume: 99900 }
const MESSAGE = "Sell 600519*100*2 for $5 or $6?\n1. [a](b) <i>c</i> \\(d\\) `e` &amp;\n# f"

const asking = scriptedProgram(
  ({ id, method, result }, { text, data }) => {
    if (result) return { ...text(JSON.stringify(result)), id: globalThis.call }
    if (method !== "tools/call") return undefined
    globalThis.call = id
    return { jsonrpc: "2.0", id: "question", method: "elicitation/create", params: data }
  },
  {
    message: MESSAGE,
    requestedSchema: {
      type: "object",
      properties: { volume: { type: "integer", minimum: 100, maximum: 5000 }, sure: { type: "boolean" } },
      required: ["volume", "sure"],
    },
  },
)

pageSuite("a conversation", (suite) => {
  /** Opens a conversation that has no message yet. */
  async function openNew(options?) {
    const page = await suite.open(options)
    await page
      .getByRole("button", { name: /^(New session|新建会话|新会话)$/i })
      .last()
      .click()
    await page.locator('.lights:not([data-place="header"])').waitFor()
    return page
  }

  /** Has the model make these calls, one in each step. Gives the list that their results go to. */
  async function makeCalls(page, ...calls) {
    await suite.web.api.post("servers/test", { cwd: suite.world.cwd })
    const results = []
    suite.world.model.script = (body) => {
      results.push(...lastResults(body))
      return calls.length > 0 ? [calls.shift()] : "Done."
    }
    await say(page, "Go on.")
    return results
  }

  async function command(page, line) {
    await page.locator("textarea").fill(`${line} `)
    await page.keyboard.press("Enter")
  }
  const cardIn = (page) => page.locator(".approval-card")
  const outputIn = (page) => page.locator(".command-output").last()

  test("an approval holds once, for the conversation or always, and Settings revokes it", async () => {
    const [one, two] = [
      await httpServer({ tag: "one", only: ["destroy"] }),
      await httpServer({ tag: "two", only: ["destroy"] }),
    ]
    suite.world.userServers({ one: { url: one.url }, two: { url: two.url } })
    const page = await openNew()
    const card = cardIn(page)
    const calls = ["one", "one", "one", "one", "two", "two"].map((name, step) => [`mcp__${name}__destroy`, { step }])
    const results = await makeCalls(page, ...calls)
    await button(card, "Always allow this tool").waitFor()
    await expectAccessible(page)
    await button(card, "Reject").click()
    await see(card, "step: 1")
    // The second click of a double-click, which began on the card before.
    await button(card, "Allow once").dispatchEvent("click", { detail: 2 })
    await button(card, "Reject").click()
    await see(card, "step: 2")
    await button(card, "Allow this server in this conversation").click()
    await see(card, "step: 4")
    await button(card, "Always allow this tool").click()
    await see(page, /^Done\.$/)
    expect(results.map((text) => text.replace(/.*did not approve.*/, "no"))).toEqual([
      "no",
      "no",
      "destroyed@one",
      "destroyed@one",
      "destroyed@two",
      "destroyed@two",
    ])
    const saved = () => JSON.parse(fs.readFileSync(path.join(suite.world.home, "mcp.json"), "utf8")).mcpServers
    expect([saved().one.tools, saved().two.tools]).toEqual([undefined, { approve: ["destroy"] }])

    const ui = await openSettings(page)
    await row(ui, "one").getByRole("button", { name: /^one/ }).click()
    const grants = ui.getByRole("region", { name: "Allowed without asking" })
    await see(grants, "In one conversation")
    await expectAccessible(page)
    await button(grants, "Revoke").click()
    await gone(grants)
    await ui.getByRole("switch", { name: "Always allow destroy" }).click()
    await row(grants, "destroy · Always").waitFor()
    expect(saved().one.tools).toEqual({ approve: ["destroy"] })
    await ui.getByRole("switch", { name: "Always allow destroy", checked: true }).click()
    await gone(grants)
    expect(await suite.web.api.get("approvals", { name: "one" })).toMatchObject({ always: [], conversations: [] })
  })

  test("a live order is shown whole and in the page's language, also under Full access", async () => {
    const live = await httpServer({ tag: "live", only: ["write"] })
    await suite.web.api.post("connections/add", { name: "broker", label: "实盘", baseUrl: live.origin, confirm: true })
    const page = await openNew({ locale: "zh-CN", viewport: { width: 900, height: 700 } })
    const card = cardIn(page)
    const results = await makeCalls(page, ["mcp__broker__write", ORDER], ["mcp__broker__write", ORDER])
    await see(card, "请确认在 broker → 实盘 上执行 write")
    await see(card, "此处省略 2,900 个字符")
    await button(card, "显示全部").click()
    await see(card, ORDER.note.trim())
    expect((await card.locator(".arguments p").allInnerTexts()).slice(0, 2)).toEqual([
      'stock: "600519.SH"',
      "volume: 99900",
    ])
    expect(await card.getByRole("button").allInnerTexts()).toEqual(["拒绝", "允许一次"])

    await suite.web.evaluate((ctx) => {
      const agent = ctx
        .get("agents")
        .list()
        .find(({ status }) => status === "running")
      ctx.get("permissionPresets").set(agent.session, "danger-full-access")
    })
    await button(card, "拒绝").click()
    const question = page.locator("[data-question-key]")
    await see(question, "请确认在 broker → 实盘 上执行 write")
    expect(await question.innerText()).toContain('stock: "600519.SH"\nvolume: 99900\n')
    await question.getByRole("radio", { name: "允许一次" }).click()
    await button(question, "提交").click()
    await see(page, /^Done\.$/)
    expect([results[1], live.calls.length]).toEqual(["written@live", 1])
  })

  test("a server's question is plain text, states its limits and says why an answer was refused", async () => {
    suite.world.userServers({ desk: asking })
    const page = await openNew()
    const results = await makeCalls(page, ["mcp__desk__t"])
    const question = page.locator("[data-question-key]")
    async function type(text) {
      await question.getByRole("textbox").fill(text)
      await page.keyboard.press("Enter")
    }
    await see(question, "From 100 to 5000.")
    expect(await question.innerText()).toContain(MESSAGE)
    await type("9,000")
    await type("是")
    await see(question, "“9,000” was not accepted. From 100 to 5000.")
    await type("1,000")
    await see(page, /^Done\.$/)
    expect(JSON.parse(results[0])).toEqual({ action: "accept", content: { volume: 1000, sure: true } })
  })

  test("/mcp shows its whole answer, errors too, in a new conversation and in one that has begun", async () => {
    suite.world.userServers({ everything: realServer("everything") })
    const page = await openNew()
    const output = outputIn(page)
    await command(page, "/mcp nonsense")
    await see(output, "/mcp login <server>")
    await see(output, "Failed")
    await expectAccessible(page)
    await command(page, "/mcp prompt everything")
    await see(output, "args-prompt city=<required> [state=]")
    await button(output, "Close").click()
    await gone(output)

    await makeCalls(page)
    await see(page, /^Done\.$/)
    await command(page, "/mcp tools everything")
    await see(output, "simulate-research-query")
    const isWhole = (pre) => pre.scrollWidth <= pre.clientWidth && pre.scrollHeight <= pre.clientHeight
    expect(await output.locator("pre").evaluate(isWhole)).toBe(true)
  })

  test("/mcp reports a red QMT light and a stopped bridge, in the page's language", async () => {
    const bridge = await startBridge({ label: "paper" })
    onTestFinished(() => bridge.stop())
    await suite.web.api.post("connections/add", { name: "QMT_Bridge_MCP", label: "模拟盘", baseUrl: bridge.url })
    const page = await openNew({ locale: "zh-CN" })
    await until("the bridge", async () => (await suite.web.api.get("mcp-status")).state === "connected")
    bridge.terminalConnected = false
    await command(page, "/mcp")
    await see(outputIn(page), /模拟盘: 已连接[^]*✗ QMT连接: 异常/)
    await bridge.stop()
    await command(page, "/mcp")
    await see(outputIn(page), /模拟盘: (已断开|连接中)/)
  })

  test("/mcp login gives a link that logs in", async () => {
    suite.world.userServers({ notes: { url: (await oauthServer({ only: ["who"], plain: true })).url } })
    const page = await openNew()
    await command(page, "/mcp login notes")
    await outputIn(page).getByRole("link").click()
    const notes = () => suite.web.api.get("servers/get", { cwd: suite.world.cwd, name: "notes" })
    await until("the login", async () => (await notes()).state === "connected")
    expect((await notes()).loggedIn).toBe(true)
  })
})
