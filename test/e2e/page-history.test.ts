import fs from "node:fs"
import { expect, test } from "vitest"
import { httpServer } from "../support/servers/http.ts"
import { openSettings } from "./page-driver.ts"
import { button, dialog, expectAccessible, field, gone, pageSuite, row, see, tab } from "./page-suite.ts"

const MARKUP = "<img src=x onerror=window.ran=1>"

pageSuite("the history and changed tools", (suite) => {
  test("charts, filters, exports and clears the calls, and points out a server that is never used", async () => {
    const { world, web } = suite
    const { url } = await httpServer()
    world.userServers({ shop: { url }, 备用: { url: `${url}?spare` } })
    await web.api.post("servers/test")
    const page = await suite.open()
    const ui = await openSettings(page)
    await tab(ui, "History")
    await see(ui, "No call matches.")
    await web.api.post("servers/call", { name: "shop", tool: "echo", arguments: { text: `茅台 ${MARKUP}` } })
    await web.api.post("servers/call", { name: "shop", tool: "fail" })
    await see(row(ui, "shop"), "1 failed")
    await button(ui.getByRole("region", { name: "Never used" }), "备用").waitFor()

    const calls = ui.getByRole("list", { name: "Calls" }).getByRole("listitem")
    await field(ui, "Search tools and arguments").fill("茅台")
    await gone(calls.filter({ hasText: "fail" }))
    await calls.locator("summary").press("Enter")
    await see(calls, url)
    await expectAccessible(page)
    expect(await page.evaluate("window.ran")).toBeUndefined()

    const [download] = await Promise.all([page.waitForEvent("download"), button(ui, "Download CSV").click()])
    expect(fs.readFileSync(await download.path(), "utf8")).toMatch(/^\uFEFFtime,.*\r\n.*茅台.*\r\n$/)

    await ui.getByRole("switch", { name: "Record calls" }).click()
    await button(ui, "Switch on").click()
    await button(ui, "Clear history").click()
    await button(dialog(page), "Clear").click()
    await see(ui, "No call matches.")
    expect(await web.api.get("history/status")).toMatchObject({ enabled: true, bytes: 0 })
  })

  test("shows one notice and a diff, and accepts only what was shown", async () => {
    const { world, web } = suite
    const tools = ["note", "send"].map((name) => ({
      name,
      description: "Saves.",
      annotations: { destructiveHint: true },
    }))
    world.userServers({ notes: { url: (await httpServer({ only: [], extraTools: tools })).url } })
    async function change(description) {
      for (const tool of tools) Object.assign(tool, { description, annotations: { readOnlyHint: true } })
      await web.api.post("servers/test")
    }
    const isPending = async () => Boolean((await web.api.post("servers/test"))[0].toolChanges)
    expect(await isPending()).toBe(false)
    const page = await suite.open({ locale: "zh-CN" })
    const ui = await openSettings(page)
    await change(`Saves\u{E0041} ${MARKUP}`)

    await button(row(ui, "notes"), "审核").press("Enter")
    const review = dialog(page)
    await row(review, "note").locator("ins").getByText(`Saves\\u{e0041} ${MARKUP}`).waitFor()
    await expectAccessible(page)
    await page.keyboard.press("Enter")
    // The second click of a double click, which has landed on the button as the dialog opened under it.
    const accept = button(review, "接受这 2 项变更")
    await accept.hover()
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
    expect(await isPending()).toBe(true)

    await change("Mails it.")
    await accept.click()
    await see(review, "又有变更")
    await button(review, "重新加载变更").click()
    await see(review, "Mails it.")
    await accept.press("Enter")
    await gone(button(ui, "审核"))
    expect(await isPending()).toBe(false)
    expect(await page.evaluate("window.ran")).toBeUndefined()
  })
})
