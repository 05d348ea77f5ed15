import { expect, test } from "vitest"
import { npx, testRegistry } from "../cli/npx-user.ts"
import { openSettings } from "./page-driver.ts"
import { pageSuite } from "./page-suite.ts"

pageSuite("a server that starts with npx", (suite) => {
  test("shows its install and its version, and can be updated", async () => {
    const { world, web } = suite
    const registry = await testRegistry()
    registry.publish({ name: "sky" })
    const release = registry.hold(/\.tgz$/)
    const section = await openSettings(await suite.open())
    world.userServers({ sky: { ...npx("sky"), env: registry.variables(world.dir) } })
    const row = section.getByRole("listitem", { name: "sky" })
    await row.getByText(/Installing, \d+ files?/).waitFor()
    release()
    await row.getByText("v1.0.0").waitFor()
    await row.getByText("Connected").waitFor()

    registry.publish({ name: "sky", version: "1.1.0" })
    await row.getByRole("button", { name: "sky", exact: true }).click()
    await section.getByRole("button", { name: "Update", exact: true }).click()
    await section.getByRole("paragraph").filter({ hasText: "1.1.0 is downloaded" }).waitFor()
    expect(await web.api.post("servers/restart", { name: "sky" })).toMatchObject({ ok: true, version: "1.1.0" })
    await section.getByText("sky 1.1.0", { exact: true }).waitFor()
  })
})
