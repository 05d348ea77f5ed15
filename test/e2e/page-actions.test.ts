// An action hits what it was aimed at, and the page says what is so.
import path from "node:path"
import { expect, test } from "vitest"
import { write } from "../support/host.ts"
import { startBridge } from "../support/qmt-bridge.ts"
import { httpServer } from "../support/servers/http.ts"
import { oauthServer } from "../support/servers/oauth.ts"
import { stdioServer } from "../support/servers/stdio.ts"
import { openSettings, say } from "./page-driver.ts"
import { button, dialog, expectAccessible, field, gone, pageSuite, row, see, tab, toast } from "./page-suite.ts"

pageSuite("the page's actions", (suite) => {
  const { settings, saved } = suite
  const approved = async () => (await suite.web.api.get("trust")).flatMap(({ servers }) => servers)

  test("no click reaches a button that slid under the pointer, or repeats one", async () => {
    const entries = {
      one: { command: "a" },
      two: { command: "b" },
      zzz: { command: "c", env: { API_KEY: "first-1234" } },
    }
    suite.world.projectServers(entries)
    const { page, ui } = await settings()
    const card = (name) => ui.getByRole("group", { name: `Approval of ${name}` })
    const requests = []
    page.on("request", (request) => request.url().endsWith("/trust/approve") && requests.push(request))
    const click = async (clickCount) => {
      await page.mouse.down({ clickCount })
      await page.mouse.up({ clickCount })
    }

    const place = await button(card("one"), "Approve").boundingBox()
    await button(card("one"), "Approve").hover()
    // The timer that frees a button stands still, so the second click is quick however slow the machine is.
    await page.evaluate(() => {
      const setTimeout = window.setTimeout.bind(window)
      const held = []
      window.setTimeout = (work, ms, ...rest) => (ms === 500 ? held.push(work) : setTimeout(work, ms, ...rest))
      window.resume = () => {
        window.setTimeout = setTimeout
        for (const work of held) work()
      }
    })
    await click(1)
    await gone(card("one"))
    expect(await button(card("two"), "Approve").boundingBox()).toEqual(place)
    await click(1)
    await page.evaluate("resume()")
    await click(2)
    await button(card("zzz"), "Approve").click()
    await gone(card("zzz"))
    expect([requests.length, await approved()]).toEqual([2, ["one", "zzz"]])

    suite.world.projectServers({ ...entries, zzz: { ...entries.zzz, env: { API_KEY: "second-1234" } } })
    await see(card("zzz"), /A secret in env\S* has another value/)
    await tab(ui, "Secrets and trust")
    await button(ui, "Revoke one").waitFor()
    expect(await ui.getByRole("button", { name: /^Revoke (two|zzz)/ }).count()).toBe(0)
  })

  test("a server that is off in this project has one row, and each problem stands by its server", async () => {
    const { url } = await httpServer({ only: ["echo"] })
    suite.world.userServers({
      mine: { url, share: "all" },
      masked: { command: "a" },
      slip: { command: "b", evn: {}, disabled: true },
    })
    await suite.web.api.post("servers/enable", { name: "masked", scope: "project", enabled: false })
    write(path.join(suite.world.cwd, ".mcp.json"), { mcpServers: { theirs: { url, command: "x" } } })
    const { page, ui } = await settings()
    await see(row(ui, "masked"), "Switched off in .dsh/mcp.json")
    expect(await row(ui, "masked").count()).toBe(1)
    await see(row(ui, "slip"), /mcp\.json:\d+/)
    await see(ui.getByRole("region", { name: "Problems in config files" }), "theirs")
    expect(await button(ui, "Delete theirs").count()).toBe(0)

    await button(ui, "mine").click()
    await field(ui, "Change rules for me in this project only").check()
    await row(ui, "echo").getByRole("switch", { name: "Pin" }).click()
    await row(ui, "echo").getByRole("switch", { name: "Pin", checked: true }).waitFor()
    await tab(ui, "Config")
    await button(ui, "Change options…").click()
    await field(dialog(page), "Instances").selectOption("One conversation at a time")
    await field(dialog(page), "Call timeout (seconds)").fill("5")
    await page.keyboard.press("Enter")
    await see(ui, '"toolCallTimeoutMs": 5000')
    await see(ui, '"share": "project"')
    await expectAccessible(page)
    await button(ui, "Switch off in this project only").click()
    await see(ui, '"disabled": true')
    await button(ui, "Back").click()
    await see(row(ui, "mine"), "In this project only")
    expect([await row(ui, "mine").count(), saved().mine]).toEqual([1, { url, share: "all" }])
    await button(ui, "Delete mine").click()
    await see(dialog(page), "It goes from all your projects.")
    await button(dialog(page), "Cancel").click()

    await button(ui, "mine").click()
    await button(ui, "Undo these changes").click()
    await button(dialog(page), "Undo").click()
    await row(ui, "echo").getByRole("switch", { name: "Pin", checked: false }).waitFor()
  })

  test("Cancel ends a login, and one that is done can be ended wherever its server has gone", async () => {
    const server = await oauthServer()
    const keyed = { url: (await httpServer()).url, headers: { authorization: "Bearer fixed-key-1" } }
    const entries = { cloud: { url: server.url }, keyed }
    suite.world.userServers(entries)
    const { page, ui } = await settings()
    await page.evaluate("window.open = () => null")
    await button(ui, "keyed").click()
    await row(ui, "echo").waitFor()
    expect(await button(ui, "Log in").count()).toBe(0)
    await button(ui, "Back").click()

    await button(ui, "Test cloud").click()
    await button(row(ui, "cloud"), "Log in").click()
    const callback = await server.approve(await dialog(page).getByRole("link").getAttribute("href"))
    const ended = page.waitForResponse("**/login/cancel")
    await button(dialog(page), "Cancel").click()
    await ended
    await expect(fetch(callback)).rejects.toThrow()

    async function logIn() {
      suite.world.userServers(entries)
      const { url } = await suite.web.api.post("login/begin", { name: "cloud" })
      await suite.web.api.post("login/finish", { name: "cloud", redirect: await server.approve(url) })
    }
    await logIn()
    await row(ui, "cloud").getByRole("switch").click()
    await see(row(ui, "cloud"), "Disabled")
    await button(ui, "cloud").click()
    await button(ui, "Log out").click()
    await button(dialog(page), "Log out").click()
    await gone(button(ui.locator(".settings"), "Log out"))
    await button(ui, "Back").click()

    await logIn()
    const revoked = server.authority.revoked.length
    await tab(ui, "Secrets and trust")
    await button(row(ui, "cloud"), "Log out").waitFor()
    suite.world.userServers({ keyed })
    await see(ui.getByRole("region", { name: "Unused secrets and logins" }), server.url)

    suite.world.userServers(entries)
    await button(row(ui, "cloud"), "Log out").waitFor()
    await tab(ui, "Servers")
    await button(ui, "Delete cloud").click()
    await button(dialog(page), "Delete").click()
    await toast(page, "Deleted cloud.")
    expect(server.authority.revoked.length).toBeGreaterThan(revoked)
    expect(await suite.web.api.get("secrets/unused")).toEqual([])
  })

  test("each instance shows who has it, and has its own log, Restart and Stop", async () => {
    const server = stdioServer({ only: ["log"] })
    suite.world.userServers({ notes: { ...server.config, share: "conversation" } })
    await suite.web.api.post("servers/call", { name: "notes", tool: "log", arguments: { text: "from the user" } })
    const calls = [[["mcp__notes__log", { text: "from the model" }]]]
    suite.world.model.script = () => calls.shift() ?? "Done."
    const page = await suite.open()
    await say(page, "Go on.")
    await see(page, "Done.")
    const ui = await openSettings(page)
    await see(row(ui, "notes"), "2 instances")
    await button(ui, "notes").click()
    await tab(ui, "Instances")
    const [mine, theirs] = ["your own calls", /^A test, between turns/].map((hasText) =>
      ui.getByRole("listitem").filter({ hasText }),
    )
    await see(theirs, /\d+ MB/)
    await expectAccessible(page)
    await button(theirs, "Log").click()
    await see(ui.getByRole("log"), "from the model")
    expect(await ui.getByRole("log").textContent()).not.toContain("from the user")

    await tab(ui, "Instances")
    await button(mine, "Restart").click()
    await toast(page, "notes works")
    expect(server.pids()).toHaveLength(3)
    await button(theirs, "Stop").click()
    await gone(theirs)
    expect(await ui.getByRole("listitem").count()).toBe(1)
  })

  test("at 390 px nothing is squeezed, cut off or covered", async () => {
    const labels = ["国金证券上海营业部一号账户的交易终端模拟盘", "国金证券上海营业部一号账户的交易终端实盘"]
    for (const label of labels) {
      const bridge = await startBridge({ label })
      suite.world.defer(() => bridge.stop())
      await suite.web.api.post("connections/add", { name: "QMT_Bridge_MCP", label, baseUrl: bridge.url })
    }
    suite.world.projectServers({ "a-rather-long-name-of-a-server": { command: "npx", args: ["-y", "@example/tools"] } })
    const page = await suite.open({ locale: "zh-CN" })
    await page.locator(".lights").waitFor()
    await say(page, "你好。")
    const ui = await openSettings(page)
    await page.setViewportSize({ width: 390, height: 844 })
    /** What reaches out of the window or its view, and each text that has fewer than four letters a line. */
    const faultsIn = (view) =>
      view.evaluate((root) =>
        [...root.querySelectorAll(":not(svg *, .unseen, .caption)")].flatMap((element) => {
          const { right, width, height } = element.getBoundingClientRect()
          const isSqueezed = !element.children.length && element.textContent.length > 3 && width < 48 && height > 44
          return right > Math.min(innerWidth, root.getBoundingClientRect().right + 1) || isSqueezed
            ? element.outerHTML.slice(0, 120)
            : []
        }),
      )
    expect((await ui.boundingBox()).width).toBeGreaterThan(300)
    for (const name of ["发现", "连接", "调用记录", "密钥与信任", "维护", "服务"]) {
      await tab(ui, name)
      await gone(ui.getByText("加载中…").first())
      expect(await faultsIn(ui)).toEqual([])
    }
    await button(ui, "QMT_Bridge_MCP").click()
    await row(ui, "qmt_order").locator("summary").click()
    await button(ui, "运行").waitFor()
    expect(await faultsIn(ui)).toEqual([])
    await page.keyboard.press("Escape")

    const covered = () =>
      page.locator("header").evaluate((header) => {
        const ours = header.querySelector(".lights").getBoundingClientRect()
        const others = [...header.querySelectorAll(":is(button, span):not(.mcp-switchboard *)")]
        const overlaps = (box) =>
          box.left < ours.right && box.right > ours.left && box.top < ours.bottom && box.bottom > ours.top
        return [
          ours.right > innerWidth,
          ...others.filter((other) => overlaps(other.getBoundingClientRect())).map(({ textContent }) => textContent),
        ]
      })
    await expect.poll(covered).toEqual([false])
    await page.locator(".lights > .chip").click()
    const shown = page.locator(".menu b")
    expect(await shown.allTextContents()).toEqual(labels)
    expect(await shown.evaluateAll((all) => all.filter((label) => label.scrollWidth > label.clientWidth))).toEqual([])
    expect(await faultsIn(page.locator(".menu"))).toEqual([])
  })

  test("a switch that could not lift its rule is locked, and says where the rule is", async () => {
    const { url } = await httpServer({ only: ["echo", "write", "destroy"] })
    const tools = { deny: ["w*"], ask: ["echo"], approve: ["destroy"] }
    write(path.join(suite.world.cwd, ".mcp.json"), { mcpServers: { team: { url, tools } } })
    suite.world.userServers({ own: { url: `${url}?own`, tools } })
    await suite.world.cli(["trust", "--yes"])
    const { page, ui } = await settings()
    const locked = () =>
      ui.getByRole("switch", { disabled: true }).evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel).sort())
    const all = ["Always allow destroy", "Ask every time for echo, in every mode", "Enable write"]
    await button(ui, "team").click()
    await see(row(ui, "write"), "A pattern in tools.deny covers it")
    await see(row(ui, "echo"), "tools.ask in project/.mcp.json names it")
    expect(await locked()).toEqual(all)
    await row(ui, "destroy · Always").waitFor()
    expect(await button(ui, "Revoke").count()).toBe(0)
    await expectAccessible(page)

    await button(ui, "Back").click()
    await button(ui, "own").click()
    await expect.poll(locked).toEqual(["Enable write"])
    await field(ui, "Change rules for me in this project only").check()
    await expect.poll(locked).toEqual(all)
  })

  test("with the registry off, nothing offers to check for updates", async () => {
    const { ui } = await settings()
    await tab(ui, "Discover")
    await see(ui, "The registry is switched off.")
    await gone(button(ui, "Check for updates"))
  })
})
