// What the page reads from the host. This file runs on each generation of it.
import fs from "node:fs"
import path from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { openSettings, say } from "./page-driver.ts"
import { button, pageSuite, row, see } from "./page-suite.ts"

pageSuite("the page in this host", (suite) => {
  test("Settings opens on the project of the open conversation, though another workspace is first", async () => {
    suite.world.projectServers({ mine: { command: "anything" } })
    const page = await suite.open()
    await page.locator(".lights").waitFor()
    await say(page, "Hello.")
    const other = suite.world.project("another")
    await suite.web.rpc("workspace.create", { path: other })
    await page.getByText("another", { exact: true }).first().waitFor()
    expect((await suite.web.rpc("workspace.list")).items[0].path).toBe(other)
    await row(await openSettings(page), "mine").waitFor()
  })

  test("the settings load when they are first opened, and say so if an update has replaced them", async () => {
    const scriptsOf = (page) =>
      page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.includes("/page/")).length)
    const [page, stale] = [await suite.open(), await suite.open()]
    await page.locator(".lights").waitFor()
    expect(await scriptsOf(page)).toBe(0)
    await openSettings(page)
    expect(await scriptsOf(page)).toBe(1)

    const folder = path.join(suite.world.home, "profiles/web/node_modules/dsh-mcp-switchboard/lib/page")
    const [script] = fs.readdirSync(folder).map((name) => path.join(folder, name))
    fs.renameSync(script, `${script}.newer`)
    onTestFinished(() => fs.renameSync(`${script}.newer`, script))
    await button(stale, "Settings").click()
    await button(stale, "MCP servers").click()
    await see(stale, "Check that DSH is running, and reload the page.")
  })

  test("the section is in Chinese for Chinese, and in English for any other language", async () => {
    for (const [locale, name] of [
      ["zh-CN", "连接"],
      ["ja-JP", "Connections"],
    ]) {
      const ui = await openSettings(await suite.open({ locale }))
      expect(await ui.getByRole("tab", { name, exact: true }).count()).toBe(1)
    }
  })
})
