import fs from "node:fs"
import path from "node:path"
import { text } from "node:stream/consumers"
import { expect, test } from "vitest"
import { CHROMIUM } from "../e2e/page-driver.ts"
import { createWorld, ROOT, VISION } from "../support/host.ts"
import { stillRunning, succeeded } from "../support/processes.ts"
import { listen } from "../support/servers/http.ts"
import { APPROVED, toolsOf } from "./servers.ts"

const FORM =
  '<meta charset="utf-8"><form method="post" action="/order"><input name="stock" aria-label="股票"><button>Buy</button></form>'

test("Playwright, behind npx, keeps its page over three turns, and its browser ends with the host", async () => {
  expect(CHROMIUM, "chromium on PATH").toBeTruthy()
  const orders = []
  const { origin } = await listen(async (request, response) => {
    if (request.url === "/order") orders.push(decodeURIComponent(await text(request)))
    response.setHeader("content-type", "text/html").end(FORM)
  })
  // With a `cwd`, npx takes the pinned package from the project, and asks no registry.
  await using world = await createWorld({ env: { npm_config_offline: "true", npm_config_registry: origin } })
  fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(world.cwd, "node_modules"))
  // The site is also the proxy, so that the browser's own requests, as for updates, end there.
  const loopbackOnly = ["--allowed-origins", origin, "--proxy-server", origin, "--proxy-bypass", "127.0.0.1"]
  const flags = ["--headless", "--no-sandbox", "--isolated", "--executable-path", CHROMIUM, ...loopbackOnly]
  world.userServers({ web: { command: "npx", args: ["-y", "@playwright/mcp", ...flags], cwd: ".", ...APPROVED } })
  world.patch({ rows: [VISION] })
  succeeded(await world.cli(["test"]))
  const web = await world.web()
  const chat = await web.open()
  const browser = toolsOf(chat, "web")

  const opened = await browser("browser_navigate", { url: origin })
  const page = await chat.call("read", { file_path: /\]\((.*\.yml)\)/.exec(opened)[1] })
  const targetOf = (element) => ({ element, target: new RegExp(`"${element}" \\[ref=(\\w+)`).exec(page)[1] })

  await chat.say("Fill it in.")
  await browser("browser_type", { ...targetOf("股票"), text: "平安银行" })

  await chat.say("Show me, then buy.")
  await browser("browser_take_screenshot", { type: "png" })
  expect(JSON.stringify(chat.request().messages)).toContain("data:image/png;base64,")
  await browser("browser_click", targetOf("Buy"))
  expect(orders).toEqual(["stock=平安银行"])

  const below = web.children()
  expect(below.filter(({ command }) => command.includes("chromium"))).not.toEqual([])
  await web.stop()
  await expect.poll(() => stillRunning(below.map(({ pid }) => pid)), { timeout: 30_000 }).toEqual([])
})
