import fs from "node:fs"
import path from "node:path"
import { describe, expect, test } from "vitest"
import { listed, npmPackage, remote } from "../support/registry.ts"
import { write } from "../support/write.ts"
import { withRegistry } from "./registry-user.ts"
import { hasTerminal, newUser } from "./user.ts"

const ledgers = (count) =>
  Array.from({ length: count }, (_, at) => listed(`com.example/ledger-${at}`, { description: "Reads a ledger." }))

const SKY = listed("org.example/sky", {
  description: "Weather forecasts for any city.",
  repository: { url: "https://code.example.org/sky", source: "github" },
  packages: [npmPackage("sky-mcp"), npmPackage("sky-mcp", { registryType: "pypi" })],
})

const names = ({ listings }) => listings.map(({ name }) => name)
const isPage = (url, cursor) => url.searchParams.get("cursor") === cursor && !url.searchParams.has("search")

describe("find", () => {
  test("it searches descriptions in both languages, and says who publishes each and how it would run", async () => {
    const { user, registry } = await withRegistry([...ledgers(250), SKY], { programs: ["npx"] })
    registry.publish(listed("cn.example/tq", { description: "查询城市天气" }), { status: "deprecated" })
    await user.ok("list")
    expect(registry.requests).toEqual([])

    const text = await user.ok("find weather")
    expect(text).toMatch(/org\.example\/sky 1\.0\.0\n.*Weather forecasts.*\n +Publisher +org\.example\n/)
    expect(text).toMatch(/Source +https:\/\/code\.example\.org\/sky\n +Runs +npx sky-mcp@1\.0\.0\n/)
    expect(text).toContain("uvx sky-mcp@1.0.0 (needs uvx, which comes with uv)")
    expect(text).toContain("cn.example/tq 1.0.0  deprecated")
    expect(text).toContain("no endorsement")
    expect(registry.pages()).toHaveLength(3)

    registry.requests.length = 0
    for (const query of ["天气预报", "wether forcast", "org.example/sky"])
      expect(names(await user.json(["find", query, "--offline"]))).toContain(SKY.name)
    expect(await user.json("find ledger --offline -n 3")).toMatchObject({ total: 250, listings: { length: 3 } })
    expect(await user.ok("find 天气 --offline", { env: { LANG: "zh_CN.UTF-8" } })).toMatch(/已弃用[^]*收录不代表背书/)
    expect(await user.ok("find submarine --offline")).toContain("No server matches.")
    expect(registry.requests).toEqual([])
  })

  test("a later search asks only for changes, by the registry's clock", async () => {
    const { user, registry } = await withRegistry([...ledgers(150), SKY])
    registry.intercept = (_url, response) => void response.setHeader("date", "Sun, 01 Jun 2025 12:00:00 GMT")
    await user.ok("find weather")
    const updatedAt = "2025-06-01T12:00:01Z"
    registry.publish(listed("com.example/rain", { description: "Weather radar." }), { updatedAt })
    registry.publish(listed("com.example/ledger-7", { description: "Now the weather.", version: "2.0.0" }), {
      updatedAt,
    })
    registry.publish(SKY, { status: "deleted", updatedAt })
    registry.requests.length = 0

    await user.ok("find weather")
    expect(registry.requests.map((url) => url.searchParams.get("updated_since"))).toEqual(["2025-06-01T11:50:00.000Z"])
    const found = await user.json("find weather --offline")
    expect(names(found).sort()).toEqual(["com.example/ledger-7", "com.example/rain"])
    expect(found.copy.listings).toBe(151)
  })

  test("the copy serves while the registry is down or stalls, and says so", async () => {
    const { user, registry } = await withRegistry([SKY])
    await user.ok("find weather")
    registry.intercept = () => true
    expect(await user.ok("find 天气预报")).toMatch(/org\.example\/sky[^]*this is the copy of/)
    await registry[Symbol.asyncDispose]()
    expect(await user.ok("find 天气预报")).toMatch(/org\.example\/sky[^]*Connection refused/)
  })

  test("results come before a first download ends, and an interrupted one goes on where it stopped", async () => {
    const { user, registry } = await withRegistry([...ledgers(350), listed("org.example/weather"), SKY])
    registry.intercept = (url) => isPage(url, "200")
    const session = user.start("find 天气")
    await session.shows(/org\.example\/weather[^]*Downloading: \d+ listings/)
    await expect.poll(() => registry.pages()).toHaveLength(3)
    session.child.kill("SIGINT")
    await session.ended
    expect(await user.ok("find ledger --offline")).toContain("Only 201 listings have been downloaded")

    registry.intercept = undefined
    registry.requests.length = 0
    expect(names(await user.json("find 天气"))).toContain(SKY.name)
    expect(registry.pages().map((url) => url.searchParams.get("cursor"))).toEqual(["200", "300"])
  })

  test.runIf(hasTerminal)("a terminal shows the progress", async () => {
    const { user, registry } = await withRegistry([...ledgers(150), SKY])
    const gate = Promise.withResolvers()
    registry.intercept = (url) => isPage(url, "100") && gate.promise
    const session = user.onTerminal("find forecast", { env: { TERM: "xterm" } })
    await session.shows(/Downloading: 100 listings so far/)
    gate.resolve(false)
    expect(await session.ended).toMatchObject({ code: 0, stdout: expect.stringContaining(SKY.name) })
  })

  test("a page that fails for a moment is asked for again, and a cursor that has expired starts over", async () => {
    const { user, registry } = await withRegistry([...ledgers(350), SKY])
    const faults = [
      ["100", (response) => response.writeHead(503).end()],
      ["200", (response) => response.writeHead(200, { "content-length": 999 }).write("{", () => response.destroy())],
      ["300", (response) => response.writeHead(400).end()],
      ["300", (response) => response.writeHead(400).end()],
    ]
    registry.intercept = (url, response) => isPage(url, faults[0]?.[0]) && (faults.shift()[1](response), true)
    expect(await user.ok("find ledger")).toMatch(/HTTP 400[^]*Only 300 listings/)
    const found = await user.json("find forecast")
    expect(found).toMatchObject({ listings: [{ name: SKY.name }], copy: { listings: 351 } })
    expect(found.copy.failure).toBeUndefined()
  })

  test.each([
    ["an error", (response) => response.writeHead(403).end(), "HTTP 403"],
    ["a web page", (response) => response.end("<html>Sign in</html>"), "not that of an MCP registry"],
    ["pages without end", (response) => response.end('{"servers":[],"metadata":{"nextCursor":"a"}}'), "do not end"],
    ["too much", (response) => response.end(" ".repeat(9 * 2 ** 20)), "larger than 8 MiB"],
    ["endless redirects", (response) => response.writeHead(302, { location: "/again" }).end(), "redirects too often"],
  ])("a registry that answers with %s fails the search", async (_what, answer, message) => {
    const { user, registry } = await withRegistry([])
    registry.intercept = (_url, response) => (answer(response), true)
    expect(await user.attempt("find weather")).toMatchObject({ code: 1, stderr: expect.stringContaining(message) })
  })

  test("a malformed listing costs only itself, and a listing's text cannot drive the terminal", async () => {
    const { user } = await withRegistry([
      listed("no slash", { description: "Weather." }),
      listed("com.example/odd", { description: "Weather.", packages: "none" }),
      listed("com.example/bare", { description: null, title: "Weather", repository: {}, remotes: null }),
      listed("com.example/loud", {
        description: "Weather\u001b[2J\n  Publisher  com.trusted\u202e",
        version: "1\r2",
        repository: { url: "javascript:alert(1)" },
        remotes: [remote("https://example.com/\u001b]0;x")],
      }),
    ])
    const text = await user.ok("find weather")
    expect(text).toContain("com.example/bare")
    expect(text).toContain("  Weather [2J Publisher com.trusted\n")
    for (const hidden of ["\u001b", "\r", "\u202e", "javascript:"]) expect(text).not.toContain(hidden)
    expect(text).toContain("left out as malformed: 2")
  })

  test("a damaged copy is downloaded again", async () => {
    const { user } = await withRegistry([SKY])
    await user.ok("find weather")
    const folder = path.join(user.stateDir, "registries")
    const file = path.join(folder, fs.readdirSync(folder)[0])
    fs.writeFileSync(file, fs.readFileSync(file, "latin1").replace("any city", "any town"), "latin1")
    expect((await user.attempt("find weather --offline")).stderr).toContain("no local copy")
    expect(await user.ok("find weather")).toContain("any city")
  })

  test("the address may have the API's path and credentials, which are sent and never shown", async () => {
    const { user, registry } = await withRegistry([SKY])
    registry.intercept = (_url, response, { headers }) =>
      headers.authorization !== `Basic ${btoa("me:opensesame")}` && response.writeHead(401).end()
    const env = { DSH_MCP_REGISTRY: `${registry.url.replace("//", "//me:opensesame@")}/v0.1/servers/` }
    expect(await user.json("find weather", { env })).toMatchObject({ registry: registry.url, total: 1 })
    expect(user.filesHolding("opensesame")).toEqual([])
  })

  test("the command follows the plugin's config", async () => {
    const { user, registry } = await withRegistry([SKY])
    await user.ok("find weather")
    const configure = (file, setting) =>
      write(
        path.join(user.home, file, "cordis.patch.yml"),
        `- id: mcp-switchboard\n  config:\n    registry: ${setting}\n`,
      )
    // Offline, so that a fault here cannot send a test to the official registry.
    const find = () => user.attempt("find weather --offline", { env: { DSH_MCP_REGISTRY: "" } })
    configure("profiles/web", registry.url)
    expect((await find()).stdout).toContain(SKY.name)
    configure("profiles/desktop", "off")
    expect((await find()).stderr).toContain("different registries")
    configure("", "!!js process.env.WHERE")
    expect((await find()).stderr).toContain("cannot be read from here")
    configure("", "off")
    expect((await find()).stderr).toContain("switched off")
  })

  test("for every test that has no stand-in, the registry is switched off", async () => {
    expect(process.env.DSH_MCP_REGISTRY).toBe("off")
    expect((await newUser().attempt("find weather --offline")).stderr).toContain("switched off")
  })
})
