// What is typed into the page: it is kept, its errors stand at their fields, and each setting has its control.
import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { write } from "../support/host.ts"
import { httpServer } from "../support/servers/http.ts"
import { stdioServer } from "../support/servers/stdio.ts"
import {
  button,
  dialog,
  expectAccessible,
  expectError,
  field,
  gone,
  pageSuite,
  row,
  see,
  tab,
  toast,
} from "./page-suite.ts"

const PASTE = "Any client’s config, a URL or a command line"
const off = (command) => ({ command, disabled: true })

pageSuite("the forms", (suite) => {
  const { settings, saved } = suite
  const viewOf = (name) => suite.web.api.get("servers/get", { name })

  test("an error stands at its field, and the settings are saved as chosen", async () => {
    const { page, ui } = await settings()
    const save = () => button(ui, "Save").click()
    await button(ui, "Fill in a form").click()
    await field(ui, "Name").fill("   ")
    await save()
    await expectError(field(ui, "Name"), "Fill this in.")
    await field(ui, "Name").fill("wiki")
    await field(ui, "Kind").selectOption("Remote server (HTTP)")
    await field(ui, "URL").fill("21112")
    await save()
    await expectError(field(ui, "URL"), "must be a valid URL")
    await field(ui, "URL").fill("http://127.0.0.1:9/mcp")

    await ui.getByText("Advanced").click()
    await field(ui, "Call timeout (seconds)").fill("0")
    await ui.getByText("Advanced").click()
    await save()
    await expectError(field(ui, "Call timeout (seconds)"), "Give the seconds")
    expect(await ui.getByRole("alert").count()).toBe(1)
    await expectAccessible(page)
    await field(ui, "Call timeout (seconds)").fill("1.5")
    await field(ui, "Other settings (JSON)").fill('{ "idleTimeoutMs": -1 }')
    await save()
    await expectError(field(ui, "Other settings (JSON)"), "idleTimeoutMs")
    await field(ui, "Other settings (JSON)").fill('{ "disabled": true }')

    await field(ui, "Instances").selectOption("One for everyone")
    await field(ui, "Result limit (bytes)").fill("1,000")
    await field(ui, "OAuth resource").fill("false")
    await ui.getByRole("checkbox", { name: "Required" }).check()
    for (const [at, pair] of [
      ["X-Desk", "north"],
      ["X-Code", "Summer2024"],
      ["X-Api-Key", " pasted-key-1 "],
    ].entries()) {
      await button(ui, "Add header").click()
      await field(ui, `Name ${at + 1}`).fill(pair[0])
      await field(ui, `Value ${at + 1}`).fill(pair[1])
    }
    await ui.getByText("Secret values: 2 of 4").click()
    await field(ui, "X-Desk").check()
    await field(ui, "X-Code").uncheck()
    await save()
    await row(ui, "wiki").waitFor()
    const vaulted = expect.stringMatching(/^\$\{\w+\}$/)
    expect(saved().wiki).toEqual({
      url: "http://127.0.0.1:9/mcp",
      headers: { "X-Desk": vaulted, "X-Code": "Summer2024", "X-Api-Key": vaulted },
      notSecret: ["X-Code"],
      oauth: { resource: false },
      disabled: true,
      required: true,
      share: "all",
      toolCallTimeoutMs: 1500,
      maxResultBytes: 1000,
    })
  })

  test("a taken name needs a deliberate step, and a new or renamed server comes into view", async () => {
    suite.world.userServers(Object.fromEntries(Array.from({ length: 35 }, (_, at) => [`s${at + 10}`, off(`p${at}`)])))
    const { page, ui } = await settings()
    const isShown = (item) =>
      item.locator(".name:focus").evaluate((name) => name.getBoundingClientRect().bottom < innerHeight)
    await field(ui, "Search servers").fill("s11")
    async function add(name, scope) {
      await button(ui, "Add server").click()
      await field(ui, "Name").fill(name)
      await field(ui, "Command").fill(`new-${name}`)
      await field(ui, "Available in").selectOption(scope)
      await button(ui, "Save").click()
    }
    await add("zebra", "All my projects")
    expect(await isShown(row(ui, "zebra"))).toBe(true)

    await button(ui, "zebra").click()
    await button(ui, "Edit zebra").click()
    await field(ui, "Name").fill("s10")
    await button(ui, "Save").click()
    await expectError(field(ui, "Name"), "already exists")
    await field(ui, "Name").fill("zulu")
    await page.keyboard.press("Enter")
    expect(await isShown(row(ui, "zulu"))).toBe(true)
    expect([saved().zebra, saved().zulu]).toEqual([undefined, { command: "new-zebra" }])

    await add("s10", "Only project, and only for me")
    await expectError(field(ui, "Name"), "already exists")
    expect((await viewOf("s10")).scope).toBe("user")
    await button(ui, "Add it anyway").click()
    await toast(page, "Saved s10")
    expect(await viewOf("s10")).toMatchObject({ scope: "local", command: "new-s10" })
  })

  test("a paste outlasts Escape, tabs and Back, shows its restrictions, and is tested before it is saved", async () => {
    const server = stdioServer({ only: ["echo", "env", "crash"] })
    const mcpServers = { notes: { ...server.config, excludeTools: ["crash"] }, broken: { command: "no-such-program" } }
    const text = JSON.stringify({ mcpServers })
    suite.world.userServers({})
    const { page, ui } = await settings()
    await button(ui, "Paste a config").click()
    await field(ui, PASTE).fill(text)
    await page.keyboard.press("Escape")
    await tab(ui, "Import")
    await field(ui, "Config file").fill("half/a/path")
    await button(ui, "Back").click()
    await button(ui, "Import from another client").click()
    expect(await field(ui, "Config file").inputValue()).toBe("half/a/path")
    await tab(ui, "Paste")
    expect(await field(ui, PASTE).inputValue()).toBe(text)

    await see(ui, "Tools that are off: crash")
    await button(ui, "Test").click()
    await see(ui, "notes works: 2 tools")
    await see(ui, "broken: Command not found")
    expect(saved()).toEqual({})
    await field(ui, "broken").uncheck()
    await gone(ui.getByText("Command not found"))
    await button(ui, "Add 1 server").click()
    await button(ui, "Add server").click()
    await tab(ui, "Paste")
    expect(await field(ui, PASTE).inputValue()).toBe("")
  })

  test("a secret is trimmed, has a scope and a source, and is replaced only when the user says so", async () => {
    const server = await httpServer()
    suite.world.userServers({ wiki: { url: server.url, headers: { "X-A": "${my-token}", "X-B": "${令牌}" } } })
    const { page, ui } = await settings()
    await tab(ui, "Secrets and trust")
    async function add(name, value, scope = "Automatic") {
      await button(ui, "Add secret").click()
      await field(dialog(page), "Name").fill(name)
      await field(dialog(page), "Value").fill(value)
      await field(dialog(page), "Available in").selectOption(scope)
      await button(dialog(page), "Save").click()
    }
    async function sent() {
      await suite.web.api.post("servers/restart", { name: "wiki" })
      const { headers } = server.requests.at(-1)
      return [headers["x-a"], headers["x-b"]]
    }
    await add("my-token", "  first-value ")
    await add("令牌", "other-value")
    await add("1 bad", "spare-value", "This project only")
    await expectError(field(dialog(page), "Name"), "A secret's name has only")
    await page.keyboard.press("Escape")
    await button(ui, "Add secret").click()
    await field(dialog(page), "Name").fill("SPARE")
    await page.keyboard.press("Enter")
    await see(row(ui, "SPARE"), "Only project")

    await add("my-token", "second-value")
    await expectError(field(dialog(page), "Name"), "already exists")
    expect(await sent()).toEqual(["first-value", "other-value"])
    await button(dialog(page), "Replace it").click()
    await gone(dialog(page))
    expect(await sent()).toEqual(["second-value", "other-value"])

    await button(ui.getByRole("region", { name: "Unused secrets and logins" }), "Remove SPARE").click()
    await button(dialog(page), "Remove").click()
    await gone(row(ui, "SPARE"))
    await expectAccessible(page)
    await tab(ui, "Servers")
    await button(ui, "wiki").click()
    await tab(ui, "Config")
    await see(row(ui, "令牌"), "your own secret")
  })

  test("an endpoint takes a bare port, and its card says what a restart and a removal do", async () => {
    const { port } = await httpServer()
    const { page, ui } = await settings()
    await tab(ui, "Connections")
    await button(ui, "Add connection").click()
    await field(dialog(page), "Connection name").fill("my desk")
    await field(dialog(page), "Endpoint label").fill("live")
    await field(dialog(page), "Base URL").fill(String(port))
    await dialog(page).getByRole("checkbox").check()
    await button(dialog(page), "Save").click()
    await expectError(field(dialog(page), "Connection name"), "letters, digits")
    await field(dialog(page), "Connection name").fill("desk")
    await page.keyboard.press("Enter")
    await see(row(ui, "live"), `http://127.0.0.1:${port}`)

    await button(ui, "Remove live").click()
    await see(dialog(page), "the model loses this connection’s tools")
    await button(dialog(page), "Cancel").click()
    await button(ui, "Add endpoint").click()
    await field(dialog(page), "Endpoint label").fill("live")
    await field(dialog(page), "Base URL").fill("127.0.0.1:9")
    await page.keyboard.press("Enter")
    await expectError(field(dialog(page), "Endpoint label"), "has an endpoint of that label")
    await field(dialog(page), "Endpoint label").fill("paper")
    await page.keyboard.press("Enter")
    await see(ui, "a restart of DSH returns to the endpoint last used: now live")
    await button(ui, "Start with paper by default").click()
    await see(ui, "calls go to the default, paper")
  })

  test("exports for a chosen client with its notes, and migrates the ticked servers", async () => {
    suite.world.userServers({ notes: { command: "notes-server" }, handbook: { docs: suite.world.cwd } })
    const file = path.join(suite.world.home, "profiles/web/cordis.patch.yml")
    const rows = ["moves", "stays"].map((serverName) => ({
      id: serverName,
      name: "@deepseek-ai/dsh-mcp-client",
      disabled: true,
      config: { serverName, transport: "stdio", command: `${serverName}-server` },
    }))
    write(file, `- insert:\n${rows.map((each) => `    - ${JSON.stringify(each)}\n`).join("")}`)
    const { page, ui } = await settings()
    await tab(ui, "Maintenance")
    await field(ui, "Export for").selectOption("Codex")
    await button(ui, "Export").click()
    await see(ui, "[mcp_servers.notes]")
    await see(ui.locator(".notice"), "handbook: ")
    expect(await ui.getByRole("link", { name: "Download" }).getAttribute("download")).toBe("config.toml")

    await field(ui, "stays").uncheck()
    await button(ui, "Migrate").click()
    await button(dialog(page), "Migrate").click()
    await see(ui, "Migrated.")
    expect(Object.keys(saved())).toEqual(["notes", "handbook", "moves"])
    expect(fs.readFileSync(file, "utf8")).toContain("stays-server")
  })

  test("an unsaved edit outlives a change of its entry, and is saved on top of it", async () => {
    const entry = { command: "notes", disabled: true }
    suite.world.userServers({ notes: entry })
    const { ui } = await suite.settings()
    await button(ui, "Edit notes").click()
    await field(ui, "Description").fill("Mine")
    await field(ui, "Command").fill("typed")
    await button(ui, "Back").click()
    suite.world.userServers({ notes: { ...entry, command: "pulled", tools: { deny: ["erase"] } } })
    await see(row(ui, "notes"), "pulled")
    await button(ui, "Edit notes").click()
    expect(await field(ui, "Command").inputValue()).toBe("typed")
    await button(ui, "Load the new version").click()
    await button(ui, "Save").click()
    await see(row(ui, "notes"), "Mine")
    expect(saved().notes).toEqual({ ...entry, command: "pulled", tools: { deny: ["erase"] }, description: "Mine" })

    await button(ui, "Edit notes").click()
    await expect.poll(() => field(ui, "Description").inputValue()).toBe("Mine")
    await gone(button(ui, "Load the new version"))
  })
})
