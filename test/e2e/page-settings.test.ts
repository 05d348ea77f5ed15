import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { until, write } from "../support/host.ts"
import { httpServer } from "../support/servers/http.ts"
import { oauthServer } from "../support/servers/oauth.ts"
import { stdioServer } from "../support/servers/stdio.ts"
import { button, dialog, expectAccessible, field, gone, pageSuite, row, see, tab, toast } from "./page-suite.ts"

const SECRET = "hunter2-but-much-longer"
const MARKUP = '<img src=x onerror="window.ran=1">'

pageSuite("the settings section", (suite) => {
  const { settings, saved } = suite

  test("adds a server by form after a test, with its secret in the vault", async () => {
    const server = stdioServer({ only: ["echo", "env"] })
    suite.world.userServers({})
    const { page, ui } = await settings()
    await see(ui, "Add your first MCP server")
    await expectAccessible(page)
    await button(ui, "Fill in a form").click()
    await field(ui, "Name").fill("notes")
    await field(ui, "Command").fill("no-such-program")
    await button(ui, "Test").click()
    await see(ui, "Command not found: no-such-program")
    await see(ui, "Install it, or give its full path.")

    await field(ui, "Command").fill(server.config.command)
    for (const argument of server.config.args) {
      await button(ui, "Add argument").click()
      await page.keyboard.insertText(argument)
    }
    await button(ui, "Add variable").click()
    await field(ui, "Name 1").fill("NOTES_TOKEN")
    await field(ui, "Value 1").fill(SECRET)
    expect(await field(ui, "Value 1").getAttribute("type")).toBe("password")
    await button(ui, "Test").click()
    await see(ui, "notes works: 2 tools")
    expect(saved()).toEqual({})
    await expectAccessible(page)

    await button(ui, "Save").click()
    await row(ui, "notes").waitFor()
    expect(saved().notes).toMatchObject({
      ...server.config,
      env: { NOTES_TOKEN: expect.stringMatching(/^\$\{\w+\}$/) },
    })
    expect(await page.content()).not.toContain(SECRET)
  })

  test("previews pasted text, and replaces a server only when told to", async () => {
    suite.world.userServers({ taken: { command: "mine", disabled: true } })
    const { page, ui } = await settings()
    await button(ui, "Add server").click()
    await tab(ui, "Paste")
    const mcpServers = { taken: { command: "theirs" }, fresh: { command: "new", disabled: true }, bad: { args: 1 } }
    await field(ui, "Any client’s config, a URL or a command line").fill(JSON.stringify({ mcpServers }))
    await see(ui, "Replaces the one of this name")
    await see(ui, "bad:")
    await expectAccessible(page)
    await button(ui, "Add 1 server").click()
    await row(ui, "fresh").waitFor()
    expect(saved()).toMatchObject({ taken: { command: "mine" }, fresh: { command: "new" } })
  })

  test("imports from a client on this machine", async () => {
    const { url } = await httpServer()
    write(path.join(suite.world.dir, ".cursor/mcp.json"), { mcpServers: { wanted: { url }, other: { command: "x" } } })
    const { ui } = await settings()
    await button(ui, "Import from another client").click()
    await ui.getByRole("button", { name: /Cursor/ }).click()
    await field(ui, "other").uncheck()
    await button(ui, "Add 1 server").click()
    await row(ui, "wanted").waitFor()
    expect(await row(ui, "other").count()).toBe(0)
  })

  test("an edit keeps masked secrets and other settings, and never overwrites a change made meanwhile", async () => {
    const server = await httpServer()
    const entry = { url: server.url, headers: { Authorization: `Bearer ${SECRET}` }, tools: { deny: ["crash"] } }
    suite.world.userServers({ remote: entry })
    const { page, ui } = await settings()
    await button(ui, "Edit remote").click()
    expect(await field(ui, "Value 1").inputValue()).toBe("Bearer ***")
    await field(ui, "Description").fill("Mine")
    await page.keyboard.press("Escape")

    suite.world.userServers({ remote: { ...entry, toolCallTimeoutMs: 5000 } })
    await see(ui, "This entry changed in its file")
    await button(ui, "Save").click()
    await see(ui, "so nothing was saved")
    expect(saved().remote).toEqual({ ...entry, toolCallTimeoutMs: 5000 })

    await button(ui, "Load the new version").click()
    await field(ui, "Description").fill("Mine")
    await button(ui, "Save").click()
    await see(row(ui, "remote"), "Mine")
    expect(saved().remote).toMatchObject({ description: "Mine", toolCallTimeoutMs: 5000, tools: entry.tools })
    await button(ui, "Restart remote").click()
    await toast(page, "remote works")
    expect(server.requests.at(-1).headers.authorization).toBe(`Bearer ${SECRET}`)
  })

  test("tests, switches off and deletes a server by keyboard", async () => {
    suite.world.userServers({ notes: { url: (await httpServer()).url } })
    const { page, ui } = await settings()
    await button(ui, "notes").focus()
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key)
    }
    await press("Tab", "Enter")
    await toast(page, "notes works: 15 tools")
    await see(ui.getByRole("region", { name: "Context cost" }), "notes")
    await expectAccessible(page)
    await press("Tab", "Tab", "Tab", "Tab", "Space")
    await row(ui, "notes").getByText("Disabled", { exact: true }).waitFor()

    await press("Shift+Tab", "Enter")
    await see(dialog(page), "Delete notes?")
    await expectAccessible(page)
    await press("Escape")
    await gone(dialog(page))
    expect(Object.keys(saved())).toEqual(["notes"])
    await press("Enter")
    await dialog(page).waitFor()
    await press("Tab", "Enter")
    await see(ui, "Add your first MCP server")
    expect(saved()).toEqual({})
  })

  test("shows and finds a server by its Chinese name", async () => {
    suite.world.userServers({ 知识库: { command: "a", disabled: true }, other: { command: "b", disabled: true } })
    const { ui } = await settings()
    await field(ui, "Search servers").fill("知识")
    await gone(row(ui, "other"))
    await button(ui, "知识库").waitFor()
  })

  test("does not add what an older preview showed", async () => {
    const { page, ui } = await settings()
    await button(ui, "Paste a config").click()
    const text = field(ui, "Any client’s config, a URL or a command line")
    await text.fill("first-program")
    await button(ui, "Add 1 server").waitFor()
    await page.route("**/api/import", (route) => route.request().postDataJSON().dryRun || route.continue())
    await text.fill("second-program")
    await button(ui, "Add 1 server").click()
    await see(ui, "The preview was not up to date")
    expect((await suite.web.api.get("servers")).servers).toEqual([])
  })

  test("keeps a dialog that opens just as another closes", async () => {
    suite.world.userServers({ first: { command: "a", disabled: true }, second: { command: "b", disabled: true } })
    const { page, ui } = await settings()
    await button(ui, "Delete first").click()
    await see(dialog(page), "Delete first?")
    await button(ui, "Delete second").evaluate((next) => {
      const open = document.querySelector(".mcp-switchboard dialog")
      open.close()
      next.click()
      return new Promise((resolve) => open.addEventListener("close", resolve))
    })
    await button(dialog(page), "Delete").click({ timeout: 10_000 })
    await gone(row(ui, "second"))
    expect(Object.keys(saved())).toEqual(["first"])
  })

  test("a project's entry runs only once approved, shows what changed, and can be revoked", async () => {
    const server = stdioServer()
    const entry = { ...server.config, env: { REGION: "${REGION:-eu}" } }
    suite.world.userServers({ team: { command: "mine", disabled: true } })
    suite.world.projectServers({ team: entry })
    const { page, ui } = await settings()
    const card = ui.getByRole("group", { name: "Approval of team" })
    await see(card, "stdio-main.ts")
    await card.getByText("REGION", { exact: true }).waitFor()
    await expectAccessible(page)
    expect(server.pids()).toEqual([])
    await button(card, "Approve").click()
    await gone(card)
    await see(ui, "Not used: team in .dsh/mcp.json wins over it.")
    await button(ui, "Test team").click()
    await toast(page, "team works")

    suite.world.projectServers({ team: { ...entry, args: [...entry.args, "--safe\u202e"] } })
    await see(card.getByRole("insertion"), String.raw`--safe\u{202e}`)
    await button(card, "Approve").click()
    await gone(card)
    await tab(ui, "Secrets and trust")
    await button(ui, "Revoke team").click()
    await button(dialog(page), "Revoke").click()
    await see(ui, "Nothing is approved yet.")
    await tab(ui, "Servers")
    await card.waitFor()
  })

  test("each switch acts on its own entry, and a file that is never written is masked instead", async () => {
    const { url } = await httpServer()
    write(path.join(suite.world.cwd, ".mcp.json"), { mcpServers: { twin: { url: `${url}?theirs` } } })

    suite.world.userServers({ twin: { url }, mine: { url: `${url}?mine` }, bad: { url, command: "x" } })
    const { page, ui } = await settings()
    const theirs = row(ui, "twin").filter({ hasText: "?theirs" })
    await theirs.getByRole("switch").click()
    await see(theirs, "Disabled")
    expect(saved().twin).toEqual({ url })
    await theirs.getByRole("switch").click()
    await see(theirs, "Untrusted")

    await see(ui, 'Keep one, or set "type".')
    await button(ui, "Delete bad").click()
    await button(dialog(page), "Delete").click()
    await gone(ui.getByText("Problems in config files"))

    await button(ui, "mine").click()
    await tab(ui, "Config")
    await button(ui, "Switch off in this project only").click()
    await see(ui, "Disabled")
    expect(saved()).toEqual({ twin: { url }, mine: { url: `${url}?mine` } })
  })

  test("a tool leads to the entry that serves it, though a higher file has that name with enabled: false", async () => {
    suite.world.userServers({ notes: { url: (await httpServer()).url, description: "The one that runs" } })
    suite.world.projectServers({ notes: { command: "unused", enabled: false } })
    await suite.web.api.post("servers/test")
    const { ui } = await settings()
    await tab(ui, "Tool search")
    await field(ui, "Search tools").fill("draw a dot")
    await button(row(ui, "image"), "notes").click()
    await see(ui, "The one that runs")
  })

  test("logs in through the browser, and out again", async () => {
    const server = await oauthServer()
    suite.world.userServers({ cloud: { url: server.url } })
    const { page, ui } = await settings()
    await button(ui, "Test cloud").click()
    await button(row(ui, "cloud"), "Log in").click()
    await toast(page, "Logged in. cloud works")
    await button(ui, "cloud").click()
    await button(ui, "Log out").click()
    await button(dialog(page), "Log out").click()
    await toast(page, "the tokens are revoked")
    expect(server.authority.revoked).not.toEqual([])
  })

  test("finishes a login from a pasted address", async () => {
    const server = await oauthServer()
    suite.world.userServers({ cloud: { url: server.url } })
    const { page, ui } = await settings()
    await page.evaluate("window.open = () => null")
    await button(ui, "Test cloud").click()
    await button(row(ui, "cloud"), "Log in").click()
    const address = await dialog(page).getByRole("link").getAttribute("href")
    await dialog(page).getByText("The browser ended on an error page?").click()
    await field(dialog(page), "The address of that page").fill(await server.approve(address))
    await expectAccessible(page)
    await button(dialog(page), "Finish login").click()
    await toast(page, "Logged in. cloud works")
  })

  test("a server's detail has its tools, rules, a trial, resources, prompts, log and calls, all as text", async () => {
    const properties = { size: { type: "string", enum: ["S", MARKUP] }, count: { type: "integer" } }
    const order = {
      name: "order",
      description: MARKUP,
      inputSchema: { type: "object", properties, required: ["size"] },
    }
    const server = stdioServer({ only: ["echo", "destroy"], extraTools: [order], stderr: [`started ${MARKUP}`] })
    suite.world.userServers({ shop: server.config })
    const { page, ui } = await settings()
    await button(ui, "shop").click()
    const card = row(ui, "order")
    await see(card, MARKUP)
    await card.getByText("Parameters and a test call").click()
    await card.getByRole("row", { name: `size string Yes S, ${MARKUP}` }).waitFor()
    await field(card, "size").selectOption("S")
    await field(card, "count").fill("3")
    await button(card, "Run").click()
    await see(card, "order@fixture")
    await expectAccessible(page)

    await row(ui, "destroy").getByText("Parameters and a test call").click()
    await button(row(ui, "destroy"), "Run").click()
    await button(dialog(page), "Cancel").click()
    expect(server.calls()).toEqual([{ call: "order", args: { size: "S", count: 3 } }])

    for (const [name, checked] of Object.entries({ Ask: true, Pin: true, Enable: false })) {
      await row(ui, "echo").getByRole("switch", { name }).click()
      await row(ui, "echo").getByRole("switch", { name, checked }).waitFor()
    }
    expect(saved().shop.tools).toEqual({ ask: ["echo"], pin: ["echo"], deny: ["echo"] })

    await tab(ui, "Resources")
    await ui.getByText("fixture://items/{id}").click()
    await field(ui, "URI").fill("fixture://items/7")
    await button(ui, "Read").click()
    await see(ui, "contents of fixture://items/7")
    await tab(ui, "Prompts")
    await ui.getByText("Preview").click()
    await field(ui, "name").fill("Ada")
    await button(ui, "Show").click()
    await see(ui, "Say hello to Ada.")
    await tab(ui, "Log")
    await see(ui.getByRole("log"), `started ${MARKUP}`)
    await tab(ui, "Calls")
    await ui
      .getByRole("listitem")
      .filter({ hasText: /order.*OK/ })
      .waitFor()
    await expectAccessible(page)
    expect(await page.evaluate("window.ran")).toBeUndefined()

    await button(ui, "Back").click()
    await until("the focus to return", () => page.evaluate("document.activeElement.textContent === 'shop'"))
  })

  test("sets a missing secret from the error, searches tools, runs the doctor and exports", async () => {
    const server = await httpServer()
    suite.world.userServers({ remote: { url: server.url, headers: { "X-Key": "${REMOTE_KEY}" } } })
    const { page, ui } = await settings()
    await see(row(ui, "remote"), "Variable not set: REMOTE_KEY")
    await button(ui, "Set secret").click()
    await field(dialog(page), "Value").fill(SECRET)
    await button(dialog(page), "Save").click()
    await gone(ui.getByText("Variable not set"))

    await tab(ui, "Maintenance")
    await button(ui, "Run doctor").click()
    await see(ui.getByRole("region", { name: "Doctor" }), "remote")
    expect(server.requests.at(-1).headers["x-key"]).toBe(SECRET)
    await button(ui, "Export").click()
    await see(ui, "${REMOTE_KEY}")
    await expectAccessible(page)

    await tab(ui, "Tool search")
    await field(ui, "Search tools").fill("draw a dot")
    await row(ui, "image").waitFor()

    await tab(ui, "Secrets and trust")
    await button(ui, "Delete REMOTE_KEY").click()
    await button(dialog(page), "Delete").click()
    await gone(button(ui, "Delete REMOTE_KEY"))
    await tab(ui, "Servers")
    await see(ui, "Variable not set: REMOTE_KEY")
  })

  test("adds a folder of documents and a new plugin", async () => {
    write(path.join(suite.world.cwd, "handbook/leave.md"), "# Leave\n\nAsk a week ahead.")
    const { page, ui } = await settings()
    await button(ui, "Fill in a form").click()
    await field(ui, "Name").fill("handbook")
    await field(ui, "Kind").selectOption("Folder of documents")
    // Each scope's own example works.
    const example = async () => field(ui, "Folder").fill(await field(ui, "Folder").getAttribute("placeholder"))
    await example()
    await button(ui, "Test").click()
    await see(ui, "handbook works: 1 tool")
    await field(ui, "Available in").selectOption("Only project")
    await see(ui, "A relative path starts at the project.")
    await example()
    await button(ui, "Save").click()
    await button(ui, "Test handbook").click()
    await toast(page, "handbook works: 1 tool")

    await button(ui, "Add server").click()
    await tab(ui, "Python plugin")
    await field(ui, "Plugin id").fill("greeter")
    await button(ui, "Create plugin").click()
    await see(ui, path.join(suite.world.home, "mcp-plugins/greeter"))
    await button(ui, "Back").click()
    await row(ui, "greeter").waitFor()
  })

  test("shows the host's own rows, and migrates them", async () => {
    const file = path.join(suite.world.home, "profiles/web/cordis.patch.yml")
    const config = { serverName: "old", transport: "stdio", command: "old-server" }
    const entry = { insert: [{ id: "panel-mcp-old", name: "@deepseek-ai/dsh-mcp-client", disabled: true, config }] }
    write(file, `# >>> dsh-skill-mcp-panel:mcp:begin\n- ${JSON.stringify(entry)}\n# <<< dsh-skill-mcp-panel:mcp:end\n`)
    const { page, ui } = await settings()
    await see(ui.getByRole("region", { name: "Run by DSH itself" }), "old-server")
    await button(ui, "Migrate…").click()
    await button(ui, "Migrate").click()
    await button(dialog(page), "Migrate").click()
    await see(ui, /dsh plugin .*remove/)
    expect(fs.readFileSync(file, "utf8")).not.toContain("old-server")
    await tab(ui, "Servers")
    await button(ui, "Delete old").click()
    await button(dialog(page), "Delete").click()
    await gone(row(ui, "old"))
  })

  test("follows the picked project, and shows a broken file", async () => {
    const other = suite.world.project("other")
    write(path.join(other, ".mcp.json"), '{ "mcpServers": { "cut": ')
    suite.world.projectServers({ theirs: { command: "x" } }, other)
    await suite.web.rpc("session.create", { cwd: other })
    const { ui } = await settings()
    await field(ui, "Project").selectOption("other")
    await row(ui, "theirs").waitFor()
    await see(ui.getByRole("region", { name: "Problems in config files" }), path.join(other, ".mcp.json"))
    await field(ui, "Project").selectOption("project")
    await see(ui, "Add your first MCP server")
  })

  test("pages, searches and filters 1,000 servers", async () => {
    const entries = Array.from({ length: 1000 }, (_, n) => [
      `server-${String(n).padStart(4, "0")}`,
      n === 777 ? { command: "${UNSET_PROGRAM}" } : { command: `program-${n}`, disabled: true },
    ])
    suite.world.userServers(Object.fromEntries(entries))
    const { ui } = await settings()
    await see(ui, "1–20 of 1000")
    expect(await ui.getByRole("listitem").count()).toBe(20)
    await button(ui, "Next page").click()
    await row(ui, "server-0020").waitFor()
    await field(ui, "Search servers").fill("ＳＥＲＶＥＲ 0999")
    await row(ui, "server-0999").waitFor()
    await field(ui, "Search servers").fill("")
    await field(ui, "Filter by state").selectOption("Invalid (1)")
    await row(ui, "server-0777").waitFor()
    expect(await ui.getByRole("listitem").count()).toBe(1)
  })
})
