import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { createWorld, NODE, write } from "../support/host.ts"
import { run, succeeded } from "../support/processes.ts"
import { stdioServer } from "../support/servers/stdio.ts"
import { dice, range, SIZE } from "./plan.ts"

const entry = (name) => ({ command: "never-started", args: [name] })
const SEEDED = range(200).map((index) => `old${index}`)
const listed = async (world, ...args) => JSON.parse(succeeded(await world.cli([...args, "--json"])))

function seedProject(world, names) {
  world.projectServers(Object.fromEntries(names.map((name) => [name, entry(name)])))
}

/** For each file that holds a user's decisions: a command that adds a name to it, and a way to read the names. */
const STORES = {
  config: {
    file: "mcp.json",
    seed(world) {
      const mcpServers = Object.fromEntries(SEEDED.map((name) => [name, entry(name)]))
      write(path.join(world.home, "mcp.json"), `// Keep this comment.\n${JSON.stringify({ mcpServers }, null, 2)}\n`)
    },
    adding: (_world, name) => ["add", "-s", "user", "-f", "json", name, "never-started", name],
    async names(world) {
      expect(fs.readFileSync(path.join(world.home, "mcp.json"), "utf8")).toMatch(/^\/\/ Keep this comment.\n/)
      return (await listed(world, "list")).servers.map(({ name }) => name)
    },
  },
  approvals: {
    file: "mcp-switchboard/trust.json",
    async seed(world) {
      seedProject(world, SEEDED)
      succeeded(await world.cli(["trust", "--yes"]))
    },
    adding(world, name) {
      const { mcpServers } = JSON.parse(fs.readFileSync(path.join(world.cwd, ".dsh/mcp.json"), "utf8"))
      seedProject(world, [...Object.keys(mcpServers), name])
      return ["trust", "--yes"]
    },
    names: async (world) =>
      (await listed(world, "list")).servers.filter(({ state }) => state !== "untrusted").map(({ name }) => name),
  },
  secrets: {
    file: "mcp-switchboard/vault.json",
    seed: async (world) => succeeded(await world.cli(["secret", "set", "old0"], { input: "made-up".repeat(2000) })),
    adding: (_world, name) => ["secret", "set", name],
    names: async (world) => (await listed(world, "secret", "list")).secrets,
  },
  connections: {
    file: "mcp-switchboard/connections.json",
    seed: async (world) =>
      succeeded(await world.cli(["connection", "add", "desk", "old0", `\${DESK_URL}/${"long".repeat(2000)}`])),
    adding: (_world, name) => ["connection", "add", "desk", name, `\${DESK_URL}/${name}`],
    names: async (world) =>
      (await listed(world, "connection", "list")).connections[0].endpoints.map(({ label }) => label),
  },
}

const INPUT = "a-made-up-value"

/** Runs a command, and kills it at the `nth` change to `file` or to a temporary file beside it. */
async function killWhileWriting(world, args, file, nth) {
  const options = { cwd: world.cwd, env: world.env, stdio: ["pipe", "ignore", "inherit"] }
  const writer = spawn(NODE, [world.cliProgram, ...args], options)
  const watcher = fs.watch(path.dirname(file), (_event, name) => {
    if (name.startsWith(path.basename(file)) && nth-- === 0) writer.kill("SIGKILL")
  })
  writer.stdin.end(INPUT)
  const [code, signal] = await once(writer, "exit")
  watcher.close()
  return code ?? signal
}

// A killed writer's lock takes seconds to go stale, so the stores wait side by side.
test.concurrent.for(Object.keys(STORES))("writers killed in mid-write lose none of the %s", async (kind) => {
  const store = STORES[kind]
  await using world = await createWorld()
  await store.seed(world)
  const { below } = dice(kind)
  let kept = await store.names(world)
  let kills = 0
  for (let attempt = 0; kills < SIZE.kills; attempt++) {
    expect(attempt, "the writers finish before they can be killed").toBeLessThan(SIZE.kills * 20)
    const name = `new${attempt}`
    const outcome = await killWhileWriting(
      world,
      store.adding(world, name),
      path.join(world.home, store.file),
      below(3),
    )
    expect([0, "SIGKILL"]).toContain(outcome)
    if (outcome === "SIGKILL") kills++
    const names = await store.names(world)
    expect(names).toEqual(expect.arrayContaining(outcome === 0 ? [...kept, name] : kept))
    kept = names
  }
  succeeded(await world.cli(store.adding(world, "last"), { input: INPUT }))
  expect(await store.names(world)).toEqual(expect.arrayContaining([...kept, "last"]))
})

// A limit on file size makes a write fail at once or part of the way, as a full disk does, and fills nothing.
test.for(Object.keys(STORES))("a command on a full disk says so and loses none of the %s", async (kind) => {
  const store = STORES[kind]
  await using world = await createWorld()
  await store.seed(world)
  const file = path.join(world.home, store.file)
  const [before, kept] = [fs.readFileSync(file, "utf8"), await store.names(world)]
  const neighbours = () => fs.readdirSync(path.dirname(file)).filter((name) => name.startsWith(path.basename(file)))
  const args = store.adding(world, "last")
  for (const room of [0, before.length >> 1]) {
    const options = { cwd: world.cwd, env: world.env, input: INPUT }
    const { code, stderr } = await run("prlimit", [`--fsize=${room}`, NODE, world.cliProgram, ...args], options)
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(file) })
    expect(fs.readFileSync(file, "utf8")).toBe(before)
    expect(neighbours()).toEqual([path.basename(file)])
  }
  succeeded(await world.cli(args, { input: INPUT }))
  expect(await store.names(world)).toEqual(expect.arrayContaining([...kept, "last"]))
})

test("a host on a full disk refuses changes, goes on calling, and recovers", async () => {
  await using world = await createWorld()
  const server = stdioServer({ tag: "still-here" })
  const file = world.userServers({ kept: server.config })
  const before = fs.readFileSync(file, "utf8")
  const web = await world.web()
  const setRoom = async (bytes) => succeeded(await run("prlimit", [`--pid=${web.pid}`, `--fsize=${bytes}:`]))
  const add = () => web.api.post("servers/add", { name: "last", scope: "user", format: "json", config: entry("last") })
  await web.api.post("secrets/set", { name: "kept", value: INPUT })
  await web.api.post("servers/test")

  await setRoom(0)
  await expect(add()).rejects.toMatchObject({ body: { _tag: "FileError", file } })
  await expect(web.api.post("secrets/set", { name: "last", value: INPUT })).rejects.toThrow("FileError")
  expect((await web.api.post("servers/call", { name: "kept", tool: "who" })).content[0].text).toBe("still-here")
  expect(fs.readFileSync(file, "utf8")).toBe(before)

  await setRoom("unlimited")
  await add()
  expect((await web.api.get("servers")).servers.map(({ name }) => name)).toEqual(["kept", "last"])
  expect(await web.api.get("secrets")).toEqual(["kept"])
})
