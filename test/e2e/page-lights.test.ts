import fs from "node:fs"
import path from "node:path"
import { gzipSync } from "node:zlib"
import { expect, onTestFinished, test } from "vitest"
import { until, write } from "../support/host.ts"
import { startBridge } from "../support/qmt-bridge.ts"
import { httpServer } from "../support/servers/http.ts"
import { openSettings, say } from "./page-driver.ts"
import { button, dialog, expectAccessible, field, gone, pageSuite, row, see, tab, toast } from "./page-suite.ts"

const QMT = "QMT_Bridge_MCP"

const lights = (page, name) => page.locator(".lights").getByRole("button", { name })
const tones = (page) => page.locator(".lamps .light").evaluateAll((all) => all.map((light) => light.dataset.tone))
const expectTones = (page, ...wanted) => expect.poll(() => tones(page), { timeout: 60_000 }).toEqual(wanted)

async function bridge(label) {
  const started = await startBridge({ label })
  onTestFinished(() => started.stop())
  return started
}

pageSuite("the status lights and connections", (suite) => {
  test("the browser bundle is under 130 kB gzip", () => {
    const bundle = path.join(suite.world.home, "profiles/web/node_modules/dsh-mcp-switchboard/lib/client.js")
    expect(gzipSync(fs.readFileSync(bundle)).length).toBeLessThan(130_000)
  })

  test("one light follows the session's servers through an approval, an outage and its recovery", async () => {
    const page = await suite.open()
    await lights(page, "MCP No server is on").waitFor()
    await expectTones(page, "off")

    const server = await httpServer()
    suite.world.projectServers({ team: { url: server.url, mode: "eager", reconnect: { enabled: false } } })
    await lights(page, "1 to approve").click()
    const panel = page.getByRole("dialog", { name: "MCP status" })
    await see(panel, server.url)
    await expectAccessible(page)
    await button(panel, "Approve").click()
    await expectTones(page, "good")
    await page.keyboard.press("Escape")

    await say(page, "Hello.")
    expect(await page.locator(".lights").count()).toBe(1)
    await server.stop()
    await lights(page, /^MCP/).click()
    await see(row(panel, "team"), /refused|lost/)
    await expectTones(page, "bad")
    await expectAccessible(page)
    await server.start()
    await button(panel, "Check now").click()
    await expectTones(page, "good")
  })

  test("a connection is added, checked, edited and removed in its card", async () => {
    const [paper, live] = [await bridge("paper"), await bridge("live")]
    const page = await suite.open()
    const ui = await openSettings(page)
    await tab(ui, "Connections")
    async function add(opener, label, url, guarded = false) {
      await button(ui, opener).click()
      await field(dialog(page), "Endpoint label").fill(label)
      await field(dialog(page), "Base URL").fill(url)
      await dialog(page).getByRole("checkbox").setChecked(guarded)
      await button(dialog(page), "Save").click()
      await row(ui, label).waitFor()
    }
    await add("Add QMT Bridge", "paper", `${paper.url.replace("http://", "")}/mcp`)
    await add("Add endpoint", "live", live.url, true)
    const card = ui.getByRole("region", { name: QMT })
    await see(card, "5 tools")
    await button(card, "Check MCP").click()
    await toast(page, `${QMT} is connected: 5 tools`)
    await button(card, "Test live").click()
    await see(row(card, "live"), "5 tools")
    await button(card, "Start with paper by default").click()
    await see(row(card, "paper"), "Default")
    await expectAccessible(page)

    await button(card, `Configure ${QMT}`).click()
    await field(dialog(page), "Value 3").fill("/no/such/route")
    await expectAccessible(page)
    await button(dialog(page), "Save").click()
    await see(card, "Not configured")

    await paper.stop()
    await button(card, "Check MCP").click()
    await toast(page, /refused|lost/)
    await button(card, "Edit paper").click()
    await field(dialog(page), "Endpoint label").fill("sim")
    await button(dialog(page), "Save").click()
    await button(card, "Remove sim").click()
    await see(dialog(page), "Calls will go to live instead.")
    await button(dialog(page), "Remove").click()
    await see(row(card, "live"), "Active")
  })

  test("a form keeps what was changed meanwhile, and a double click sends one call", async () => {
    const server = await httpServer({ only: ["write"], plain: true })
    const { api } = suite.web
    await api.post("connections/add", { name: "desk", label: "live", baseUrl: server.url })
    const page = await suite.open()
    const ui = await openSettings(page)
    await button(ui, "desk").click()
    await row(ui, "write").locator("summary").last().click()
    await button(row(ui, "write"), "Run").click()
    await see(ui, "written@fixture")
    await button(row(ui, "write"), "Run").dispatchEvent("click", { detail: 2 })
    await button(ui, "Back").click()

    await tab(ui, "Connections")
    await button(ui, "Edit live").click()
    await api.post("connections/edit", { name: "desk", label: "live", confirm: true, headers: { "X-Desk": "1" } })
    await field(dialog(page), "Endpoint label").fill("real")
    await button(dialog(page), "Save").click()
    await row(ui, "real").waitFor()
    await button(ui, "Configure desk").click()
    await api.post("connections/configure", { name: "desk", options: { tools: { deny: ["write"] } } })
    await field(dialog(page), "MCP path").fill("/other")
    await button(dialog(page), "Save").click()
    await gone(dialog(page))
    expect((await api.get("servers")).connections.find(({ name }) => name === "desk")).toMatchObject({
      mcpPath: "/other",
      options: { tools: { deny: ["write"] } },
      endpoints: [{ label: "real", confirm: true, headers: { "X-Desk": "1" } }],
    })
    expect(server.calls).toHaveLength(1)
  })

  test("QMT has four lights, and its chip switches the endpoint", async () => {
    const [paper, live] = [await bridge("paper"), await bridge("live")]
    const { api } = suite.web
    await api.post("connections/add", { name: QMT, label: "paper", baseUrl: paper.url })
    await api.post("connections/add", { name: QMT, label: "live", baseUrl: live.url, confirm: true })
    const page = await suite.open()
    await expectTones(page, "good", "good", "good", "good")
    const [lamps, composer] = [
      await page.locator(".lights").boundingBox(),
      await page.locator("textarea").boundingBox(),
    ]
    expect(lamps.y + lamps.height).toBeLessThanOrEqual(composer.y)

    const chip = lights(page, `${QMT} uses paper`)
    const chipHasFocus = () => chip.evaluate((element) => element === document.activeElement)
    await chip.focus()
    for (const key of ["Enter", "Tab", "Escape"]) await page.keyboard.press(key)
    await until("the focus to return from the menu", chipHasFocus)
    for (const key of ["Enter", "Tab", "Tab", "Enter"]) await page.keyboard.press(key)
    await button(dialog(page), "Cancel").press("Enter")
    await until("the focus to return from the dialog", chipHasFocus)

    await chip.click()
    await page.getByRole("dialog", { name: "Switch endpoint" }).getByRole("button", { name: /^live/ }).click()
    await dialog(page).waitFor()
    expect((await api.get("mcp-status")).url).toBe(`${paper.url}/mcp`)
    await button(dialog(page), "Switch").click()
    await lights(page, `${QMT} uses live (asks first)`).waitFor()
    expect((await api.get("mcp-status")).url).toBe(`${live.url}/mcp`)
    await expectAccessible(page)

    live.terminalConnected = false
    await lights(page, /^QMT connection/).click()
    await expect.poll(async () => (await tones(page))[0], { timeout: 30_000 }).toBe("bad")
    await page.keyboard.press("Escape")
    live.terminalConnected = true
    await live.stop()
    await expectTones(page, "bad", "bad", "bad", "bad")
    await live.start()
    await expectTones(page, "good", "good", "good", "good")

    const chinese = await suite.open({ locale: "zh-CN" })
    await expect
      .poll(() => chinese.locator(".lamp .caption").allTextContents(), { timeout: 30_000 })
      .toEqual(["QMT连接", "持仓数据", "行情数据", "MCP"])
    const ui = await openSettings(chinese)
    await tab(ui, "连接")
    await button(ui, "检查 MCP").click()
    await toast(chinese, "已连接：5 个工具")
  })

  test("the default, and a removal that another tab has made a switch, ask as the chip does", async () => {
    const { api } = suite.web
    for (const label of ["live", "paper", "spare"]) {
      await api.post("connections/add", {
        name: "asking",
        label,
        baseUrl: (await bridge(label)).url,
        confirm: label === "live",
      })
    }
    const connection = async () => (await api.get("servers")).connections.find(({ name }) => name === "asking")
    await api.post("connections/use", { name: "asking", label: "paper" })
    const page = await suite.open()
    const ui = await openSettings(page)
    await tab(ui, "Connections")
    const card = ui.getByRole("region", { name: "asking" })

    await button(card, "Start with live by default").click()
    await see(dialog(page), "Whenever a host starts")
    await button(dialog(page), "Cancel").click()

    await button(card, "Remove spare").click()
    await api.post("connections/use", { name: "asking", label: "spare" })
    await button(dialog(page), "Remove").click()
    await see(dialog(page), "Switch to live?")
    expect([(await connection()).active, (await connection()).default]).toEqual(["spare", undefined])
    await button(dialog(page), "Switch").click()
    await gone(row(card, "spare"))
    expect((await connection()).active).toBe("live")
  })

  test("a trial call that was confirmed for one endpoint is not sent to another", async () => {
    const [paper, live] = [await bridge("paper"), await bridge("live")]
    const { api } = suite.web
    await api.post("connections/add", { name: QMT, label: "paper", baseUrl: paper.url, confirm: true })
    await api.post("connections/add", { name: QMT, label: "live", baseUrl: live.url, confirm: true })
    const page = await suite.open()
    const ui = await openSettings(page)
    await see(row(ui, QMT), "Endpoint: paper")
    await see(row(ui, QMT), "Asks first")
    await button(ui, QMT).click()
    const tool = row(ui, "qmt_order")
    await tool.getByText("Parameters and a test call").click()
    await field(tool, "Edit as JSON").check()
    await field(tool, "Arguments (JSON)").fill('{ "stock_code": "000001.SZ", "order_type": 23, "order_volume": 100 }')
    await button(tool, "Run").click()
    await see(dialog(page), `${QMT} (paper)`)

    await api.post("connections/use", { name: QMT, label: "live", confirmed: "live" })
    await button(dialog(page), "Run").click()
    await see(dialog(page), "no longer uses paper, so nothing was sent")
    expect([...paper.calls, ...live.calls]).toEqual([])
    await button(dialog(page), "Cancel").click()
    await button(tool, "Run").click()
    await button(dialog(page), "Run").click()
    await see(tool, "demo-live")
  })

  test("a page has one event stream, which is closed while its tab is hidden", async () => {
    const page = await suite.open()
    // The browser may never report the end of a stream that a reload cuts, so that one must not be counted.
    await lights(page, "MCP No server is on").waitFor()
    const streams = new Set()
    page.on("request", (request) => request.url().includes("/mcp-switchboard/api/events") && streams.add(request))
    page.on("requestfailed", (request) => streams.delete(request))
    await page.reload()
    await lights(page, "MCP No server is on").waitFor()
    const ui = await openSettings(page)
    await until("one stream", () => streams.size === 1)

    // A headless page is never hidden, so it is only told that it is.
    const setHidden = (value) =>
      page.evaluate((hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true })
        document.dispatchEvent(new Event("visibilitychange"))
      }, value)
    await setHidden(true)
    await until("no stream", () => streams.size === 0)
    suite.world.userServers({ meanwhile: { command: "x", disabled: true } })
    await setHidden(false)
    await row(ui, "meanwhile").waitFor()
    expect(streams.size).toBe(1)
  })

  test("a failure of the plugin itself shows with its next step, in both languages, until it is over", async () => {
    const folder = path.join(suite.world.home, "mcp-switchboard/catalogs")
    fs.rmSync(folder, { recursive: true, force: true })
    write(folder, "A file where the cache's folder belongs.")
    onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }))
    suite.world.userServers({ notes: { url: (await httpServer()).url } })
    await suite.web.api.post("servers/test")

    const notices = []
    for (const [locale, cause, next] of [
      ["en-US", "It cannot be written", "Check the folder's permissions"],
      ["zh-CN", "无法写入", "请检查该文件夹的权限"],
    ]) {
      const page = await suite.open({ locale })
      const noticeIn = (view) =>
        [folder, cause, next].reduce((found, hasText) => found.filter({ hasText }), view.getByRole("alert"))
      await lights(page, /^MCP/).click()
      await noticeIn(page.locator(":popover-open")).waitFor()
      await expectAccessible(page)
      await page.keyboard.press("Escape")
      notices.push(noticeIn(await openSettings(page)))
      await notices.at(-1).waitFor()
    }

    fs.rmSync(folder)
    suite.world.userServers({ other: { url: (await httpServer()).url } })
    await suite.web.api.post("servers/test")
    await Promise.all(notices.map(gone))
  })

  test("says so when the host goes away, and recovers by itself", async () => {
    const { url } = await httpServer()
    suite.world.userServers({ notes: { url, mode: "eager" } })
    const page = await suite.open()
    const ui = await openSettings(page)
    await see(row(ui, "notes"), "Connected")

    await suite.web.stop()
    await lights(page, "MCP DSH offline").waitFor()
    await see(ui, "DSH is not answering")
    await see(row(ui, "notes"), "Unknown")
    suite.web = await suite.world.web({ flags: ["--port", new URL(suite.web.url).port] })
    await gone(ui.getByText("DSH is not answering"))
    await expectTones(page, "good")
  })

  test("follows a change of language at once", async () => {
    const page = await suite.open()
    await lights(page, "MCP No server is on").waitFor()
    await button(page, "Settings").click()
    await page.getByRole("button", { name: "English" }).click()
    await page.getByRole("menuitem", { name: "中文" }).click()
    await lights(page, "MCP 没有启用的服务").waitFor()
    await button(page, "MCP 服务").click()
    await see(page, "添加第一个 MCP 服务")
  })
})
