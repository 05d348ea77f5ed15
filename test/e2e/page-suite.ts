// One host and one browser for a file of page tests. Each test gets a new page, and no servers.
import fs from "node:fs"
import path from "node:path"
import axe from "axe-core"
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished } from "vitest"
import { createWorld, until } from "../support/host.ts"
import { CHROMIUM, launch, openSettings, visit } from "./page-driver.ts"

const MISSING = "The page tests need `chromium` on PATH: `apt install chromium`, or your system's equivalent."

/** `variables` gives further ones for the host. */
export function pageSuite(name, define, variables = async () => ({})) {
  if (!CHROMIUM && process.env.CI) throw new Error(MISSING)
  if (!CHROMIUM) process.stderr.write(`Skipped: ${MISSING}\n`)

  describe.skipIf(!CHROMIUM)(name, () => {
    const suite = {
      world: undefined,
      web: undefined,
      browser: undefined,
      async open(options = {}) {
        const { page, errors } = await visit(suite.browser, suite.web.url, options)
        onTestFinished(async () => {
          await page.close()
          expect(errors).toEqual([])
        })
        return page
      },
      async settings(options = {}) {
        const page = await suite.open(options)
        return { page, ui: await openSettings(page) }
      },
      /** The user's servers, as their file has them. */
      saved: () => JSON.parse(fs.readFileSync(path.join(suite.world.home, "mcp.json"), "utf8")).mcpServers,
    }

    beforeAll(async () => {
      const world = (suite.world = await createWorld({ env: await variables() }))
      world.model.script = () => "Done."
      ;[suite.web, suite.browser] = await Promise.all([world.web(), launch()])
      await suite.web.rpc("workspace.create", { path: world.cwd })
      const { page } = await visit(suite.browser, suite.web.url, { first: true })
      await page.getByRole("dialog").waitFor({ state: "detached" })
      await page.close()
    })

    afterEach(async () => {
      const { world, web } = suite
      for (const file of ["mcp.json", "mcp.yml", "mcp-plugins", "mcp-local", ".mcp.json"]) {
        for (const folder of [world.home, world.cwd, path.join(world.cwd, ".dsh")]) {
          fs.rmSync(path.join(folder, file), { recursive: true, force: true })
        }
      }
      for (const { name, endpoints } of (await web.api.get("servers")).connections) {
        if (endpoints.length) await web.api.post("connections/remove", { name })
      }
      await until("the servers to go", async () => (await web.api.get("servers")).servers.length === 0)
    })

    afterAll(async () => {
      await suite.browser?.close()
      await suite.world?.dispose()
    })

    define(suite)
  })
}

export const button = (within, name) => within.getByRole("button", { name, exact: true })
export const field = (within, name) => within.getByLabel(name, { exact: true }).filter({ visible: true })
export const row = (within, name) => within.getByRole("listitem", { name, exact: true })
export const tab = (within, name) => within.getByRole("tab", { name, exact: true }).click()
export const dialog = (page) => page.locator(".mcp-switchboard dialog[open]")
export const see = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor()
export const toast = (page, text) => page.locator("body > [role=alert]").filter({ hasText: text }).waitFor()
export const gone = (locator) => locator.waitFor({ state: "hidden" })

/** The field shows this error, and has the focus. */
export async function expectError(control, text) {
  await control.and(control.page().locator("[aria-invalid=true]:focus")).waitFor()
  await see(control.page().locator(`[id="${await control.getAttribute("aria-describedby")}"]`), text)
}

/** Runs axe over our views, in the light theme and the dark. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source)
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme })
    await page
      .locator(`body${colorScheme === "dark" ? "[data-ds-dark-theme]" : ":not([data-ds-dark-theme])"}`)
      .waitFor()
    const { violations } = await page.evaluate("axe.run('.mcp-switchboard', { resultTypes: ['violations'] })")
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    )
    expect(found).toEqual([])
  }
}
