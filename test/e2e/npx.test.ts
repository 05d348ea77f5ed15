import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { npx, npxFolders, testRegistry } from "../cli/npx-user.ts"
import { createWorld, until } from "../support/host.ts"
import { succeeded } from "../support/processes.ts"

async function npxWorld() {
  const [registry, world] = await Promise.all([testRegistry(), createWorld()])
  Object.assign(world.env, registry.variables(world.dir))
  registry.publish({ name: "sky" })
  world.userServers({ sky: npx("sky@latest") })
  const status = async () => JSON.parse((await world.cli(["status", "--json"])).stdout).servers[0]
  return Object.assign(world, { registry, status })
}

/** Moves the times that npm's cache and the tool cache hold of the last update back by a day. */
function aDayLater({ dir, home }) {
  const earlier = (time) => new Date(time).getTime() - 24 * 3_600_000
  for (const file of fs.globSync([`${dir}/npm/_switchboard/*/job.json`, `${home}/mcp-switchboard/catalogs/*`])) {
    const record = JSON.parse(fs.readFileSync(file, "utf8"))
    if (record.data) record.data.package.checkedAt = new Date(earlier(record.data.package.checkedAt))
    else record.startedAt = earlier(record.startedAt)
    fs.writeFileSync(file, JSON.stringify(record))
  }
}

const version = async (chat) => JSON.parse(await chat.call("mcp__sky__about")).version

test("an install outlives a short headless run", async () => {
  await using world = await npxWorld()
  const release = world.registry.hold(/\.tgz$/)
  const chat = await world.headless()
  await until("the download", () => world.registry.downloads().length)
  expect((await chat.end()).code).toBe(0)
  expect(await world.status()).toMatchObject({ state: "connecting", installing: { package: "sky@latest" } })
  release()
  await until("the install", async () => !(await world.status()).installing)
  world.registry.isDown = true
  succeeded(await world.cli(["test"]))
})

test("a restart lets an update take over from the instances of several conversations", async () => {
  await using world = await npxWorld()
  succeeded(await world.cli(["test"]))
  const web = await world.web()
  const chats = [await web.open(), await web.open()]
  for (const chat of chats) await version(chat)
  world.registry.publish({ name: "sky", version: "1.1.0" })
  expect(succeeded(await world.cli(["update"]))).toContain("dsh-mcp restart sky")
  expect(succeeded(await world.cli(["restart", "sky"]))).toContain("v1.1.0")
  for (const chat of chats) expect(await version(chat)).toBe("1.1.0")
})

test("the daily update delays no start, waits for a running server, and is silent offline", async () => {
  await using world = await npxWorld()
  const { registry, status } = world
  succeeded(await world.cli(["test"]))
  registry.publish({ name: "sky", version: "1.1.0", tools: ["radar"] })
  aDayLater(world)

  const release = registry.hold(/1\.1\.0\.tgz$/)
  const web = await world.web()
  const chat = await web.open()
  await until("the download", () => registry.downloads().length === 2)
  expect(await version(chat)).toBe("1.0.0")
  release()
  await until("the update", async () => (await status()).package.waiting === "1.1.0")
  expect(succeeded(await world.cli(["update"]))).toContain("sky 1.0.0 is in use")
  const manifest = path.join(npxFolders(world.dir)[0], "node_modules/sky/package.json")
  expect(JSON.parse(fs.readFileSync(manifest, "utf8")).version).toBe("1.0.0")

  // The next conversation finds the package free, and the registry asked today.
  registry.requests.length = 0
  chat.finish()
  succeeded(await world.cli(["stop", "sky"]))
  const later = await web.open()
  await until("the new tools", async () => (await web.api.get("servers/get", { name: "sky" })).toolCount === 2)
  expect(await version(later)).toBe("1.1.0")
  expect(registry.requests).toEqual([])

  // A host takes up what a command has updated.
  later.finish()
  succeeded(await world.cli(["stop", "sky"]))
  registry.publish({ name: "sky", version: "1.2.0", tools: ["radar", "tide"] })
  succeeded(await world.cli(["update"]))
  await until("the host", async () => (await web.api.get("servers/get", { name: "sky" })).toolCount === 3)
  await web.stop()

  aDayLater(world)
  registry.isDown = true
  const offline = await world.headless()
  await until("the failure", async () => (await status()).package.updateError)
  expect(await version(offline)).toBe("1.2.0")
  expect(offline.text()).not.toMatch(/did not answer|update failed/)
  // Each version has brought a tool, which is all that is said of the server.
  expect((await offline.end()).stderr.match(/sky: [^:]*/g)).toEqual(["sky: Its tools have changed"])
})
