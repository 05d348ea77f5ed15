import path from "node:path"
import { afterAll, expect, it } from "vitest"
import { write } from "../support/host.ts"
import { bundle, listed, remote, sha256, startRegistry } from "../support/registry.ts"
import { httpServer } from "../support/servers/http.ts"
import { oauthServer } from "../support/servers/oauth.ts"
import { openSettings } from "./page-driver.ts"
import { button, expectAccessible, field, pageSuite, row, see, tab } from "./page-suite.ts"

const MARKUP = '<img src=x onerror="throw 1"> <b>Weather</b>'
const somewhere = [remote("https://example.invalid/mcp")]
const ledger = (at) => listed(`com.example/ledger-${at}`, { description: "Reads a ledger.", remotes: somewhere })

const registry = await startRegistry([
  ...Array.from({ length: 150 }, (_, at) => ledger(at)),
  listed("com.example/almanac", { description: MARKUP, repository: { url: "javascript:throw 1" }, remotes: somewhere }),
  listed("org.example/sky", { title: "Weather", description: "Weather forecasts.", remotes: somewhere }),
])
afterAll(() => registry[Symbol.asyncDispose]())

function define(suite) {
  async function discover(options) {
    const page = await suite.open(options)
    const section = await openSettings(page)
    await section.getByRole("tab", { name: /^(Discover|发现)$/ }).click()
    return { page, section }
  }
  async function search(section, query) {
    await section.getByRole("searchbox").fill(query)
    await section.getByRole("searchbox").press("Enter")
  }
  /** Puts a server behind a listing that the copy has. An install reads the listing anew. */
  const offer = (fields) =>
    registry.publish(listed("org.example/sky", { description: "Weather forecasts.", ...fields }))
  const servers = async () => (await suite.web.api.get("servers")).servers.map(({ name }) => name)

  it("shows results during the first download, and moves no row until it is asked to", async () => {
    const gate = Promise.withResolvers()
    registry.intercept = (url) => url.searchParams.has("cursor") && gate.promise
    const { page, section } = await discover()
    await see(section, `A search copies the list of ${registry.url}`)
    expect(registry.requests).toEqual([])

    await search(section, "天气预报")
    await see(section, "Downloading: 100 so far")
    const almanac = row(section, "com.example/almanac")
    await see(almanac, MARKUP)
    expect(await almanac.locator("img, a").count()).toBe(0)
    const place = await almanac.boundingBox()
    gate.resolve(false)
    await see(section, "2 of 152 listings match")
    expect(await almanac.boundingBox()).toEqual(place)
    await expectAccessible(page)
    await button(section, "Show new results").click()
    expect(await section.getByRole("listitem").first().getAttribute("aria-label")).toBe("org.example/sky")

    await search(section, "ledger")
    await button(section, "Show more").click()
    await expect.poll(() => section.getByRole("listitem").count()).toBe(30)
  })

  it("installs by keyboard, and keeps what was typed through a change of tab", async () => {
    const server = await httpServer()
    offer({ remotes: [remote(server.url, { headers: [{ name: "X-Pass", isSecret: true, isRequired: true }] })] })
    const { page, section } = await discover()
    await search(section, "forecasts")
    await button(row(section, "org.example/sky"), "Install…").press("Enter")
    await field(section, "X-Pass").waitFor()
    expect(await page.locator(":focus").textContent()).toBe("org.example/sky")
    for (const key of ["Tab", "Tab", "Tab"]) await page.keyboard.press(key)
    await page.keyboard.type("sunny")
    await see(section, "X-Pass: ***")
    await expectAccessible(page)

    await section.getByRole("tab", { name: "Discover" }).press("ArrowLeft")
    await page.keyboard.press("ArrowRight")
    expect(await field(section, "X-Pass").inputValue()).toBe("sunny")
    expect(await page.locator(":focus").textContent()).toBe("Discover")
    await button(section, "Back to the search").press("Enter")
    expect(await section.getByRole("searchbox").inputValue()).toBe("forecasts")
    await page.keyboard.press("Enter")
    await field(section, "X-Pass").press("Enter")
    await see(section, "sky works")
    expect(server.requests[0].headers["x-pass"]).toBe("sunny")
    await button(section, "Back to the search").click()
    await see(section, "Installed as sky")
  })

  it("takes a double click for one, and installs once though the tab is left meanwhile", async () => {
    offer({ remotes: [remote((await httpServer()).url)] })
    const { page, section } = await discover()
    const installs = []
    page.on("request", (request) => request.url().endsWith("/api/install") && installs.push(request))
    /** The second click of two, wherever the first has left the pointer. */
    const secondClick = async (target) => {
      await target.hover()
      await page.mouse.down({ clickCount: 2 })
      await page.mouse.up({ clickCount: 2 })
    }
    await search(section, "forecasts")
    await secondClick(button(row(section, "org.example/sky"), "Install…"))
    await button(row(section, "org.example/sky"), "Install…").dblclick()
    await secondClick(button(section, "Install"))
    expect(installs).toEqual([])

    const gate = Promise.withResolvers()
    let held = false
    registry.intercept = () => !held && ((held = true), gate.promise)
    await button(section, "Install").dblclick()
    await expect.poll(() => held).toBe(true)
    await tab(section, "Servers")
    await tab(section, "Discover")
    await button(section, "Install").click()
    gate.resolve(false)
    await see(section, "sky works")
    expect(installs).toHaveLength(1)
    expect(await servers()).toEqual(["sky"])
  })

  it("shows a listing again that changed before Install, and offers the login, in Chinese", async () => {
    offer({ remotes: somewhere })
    const { section } = await discover({ locale: "zh-CN" })
    await search(section, "forecasts")
    await button(row(section, "org.example/sky"), "安装…").click()
    await see(section, "example.invalid")
    const server = await oauthServer()
    offer({ remotes: [remote(server.url)] })
    await button(section, "安装").click()
    await see(section, "在展示之后发生了变化")
    await see(section, server.url)
    expect(await servers()).toEqual([])
    await button(section, "安装").click()
    await button(section, "登录").waitFor()
  })

  it("shows a newer version, and applies it with what it newly requires", async () => {
    const server = await httpServer()
    offer({ remotes: [remote(server.url)] })
    await suite.web.api.post("install", { from: { listing: "org.example/sky" } })
    offer({
      version: "2.0.0",
      remotes: [remote(server.url, { headers: [{ name: "X-Pass", isSecret: true, isRequired: true }] })],
    })
    const { page, section } = await discover()
    await button(section, "Check for updates").click()
    await field(row(section, "sky"), "X-Pass").fill("cloudy")
    await expectAccessible(page)
    await tab(section, "Servers")
    await tab(section, "Discover")
    await button(row(section, "sky"), "Update").dblclick()
    await see(section, "org.example/sky 2.0.0 is up to date")
    await suite.web.api.post("servers/test", {})
    expect(server.requests.at(-1).headers["x-pass"]).toBe("cloudy")
  })

  it("installs a bundle from a file, and downloads a listed one only when asked", async () => {
    const { section } = await discover()
    await section.getByText("Install an MCP Bundle").click()
    await field(section, "Path of the file").fill(`"${write(path.join(suite.world.cwd, "my notes.mcpb"), bundle())}"`)
    await button(section, "Open").click()
    await button(section, "Install").click()
    await see(section, "notes works")

    const bytes = bundle({ version: "2.0.0" })
    offer({
      packages: [{ registryType: "mcpb", identifier: registry.host("a.mcpb", bytes), fileSha256: sha256(bytes) }],
    })
    await button(section, "Back to the search").click()
    await search(section, "forecasts")
    await button(row(section, "org.example/sky"), "Install…").click()
    await button(section, "Download").waitFor()
    expect(registry.requests.filter(({ pathname }) => pathname.endsWith(".mcpb"))).toEqual([])
    await button(section, "Download").click()
    await see(section, sha256(bytes))
  })
}

pageSuite("the Discover tab", define, async () => ({ DSH_MCP_REGISTRY: registry.url }))
