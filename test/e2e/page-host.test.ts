// What the page reads from the host. This file runs on each generation of it.
import { expect, test } from "vitest"
import { openSettings, say } from "./page-driver.ts"
import { pageSuite, row } from "./page-suite.ts"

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
