import fs from "node:fs"
import http from "node:http"
import path from "node:path"
import { expect, it } from "vitest"
import { createWorld, NODE, realServer, write } from "../support/host.ts"
import { oauthServer } from "../support/servers/oauth.ts"

/** A script that runs the memory server after `before`. */
const wrapped = (world, name, before) => {
  const text = `${before}\nawait import(${JSON.stringify(realServer("memory").args[0])})`
  return { command: NODE, args: [write(path.join(world.dir, `${name}.mjs`), text)], required: true }
}

it("a headless run fails on each required server that cannot be used, and asks the model nothing", async () => {
  await using world = await createWorld()
  const broken = path.join(world.dir, "broken")
  const cached = wrapped(
    world,
    "cached",
    `import fs from "node:fs"\nif (fs.existsSync(${JSON.stringify(broken)})) process.exit(3)`,
  )
  world.userServers({ cached })
  expect((await world.cli(["test", "cached"])).code).toBe(0)
  fs.writeFileSync(broken, "")
  world.userServers({
    cached,
    missing: { command: "no-such-program", required: true },
    unset: { command: "x", args: ["${NOT_SET}"], required: true },
    misspelt: { comand: "x", required: true },
    locked: { url: (await oauthServer({ plain: true })).url, required: true },
    off: { command: "y", required: true, disabled: true },
    optional: { command: "z" },
  })
  world.projectServers({ unapproved: { ...realServer("everything"), required: true } })
  const manifest = { id: "script", name: "script", version: "1", entry: "gone.py", required: true }
  write(path.join(world.home, "mcp-plugins/script/manifest.json"), manifest)

  // The host also asks for a title, which the stand-in model does not record.
  let requests = 0
  const model = http.createServer((_request, response) => response.end(String(requests++)))
  await new Promise((resolve) => model.listen(0, "127.0.0.1", resolve))
  world.defer(() => void model.close())
  const env = { DEEPSEEK_BASE_URL: `http://127.0.0.1:${model.address().port}` }
  const { code, stderr } = await world.host(["--profile", "headless", "Hello."], { env }).exited

  expect([code, requests]).toEqual([1, 0])
  expect(stderr).toMatch(/The run stops.*manifest\.json.*gone\.py/)
  const causes = Object.fromEntries(
    Array.from(stderr.matchAll(/required server (\w+) cannot be used\. (.*)/g), ([, name, cause]) => [name, cause]),
  )
  expect(causes).toEqual({
    cached: expect.stringContaining("code 3"),
    missing: expect.stringContaining("no-such-program"),
    unset: expect.stringContaining("NOT_SET"),
    misspelt: expect.stringContaining('"command"?'),
    locked: expect.stringContaining("dsh-mcp login locked"),
    unapproved: expect.stringContaining("dsh-mcp trust"),
  })
})

it("a headless run waits for a required server longer than for others, and uses the process that it waited for", async () => {
  await using world = await createWorld()
  const starts = path.join(world.dir, "starts")
  const before = `import fs from "node:fs"\nfs.appendFileSync(${JSON.stringify(starts)}, "x")\nawait new Promise((done) => setTimeout(done, 7000))`
  world.userServers({ slow: wrapped(world, "slow", before) })
  const chat = await world.headless()
  expect(await chat.call("mcp__slow__read_graph")).toContain("entities")
  expect([(await chat.end()).code, fs.readFileSync(starts, "utf8")]).toEqual([0, "x"])
})

it("a web host is neither held nor ended by a required server", async () => {
  await using world = await createWorld()
  const silent = { command: NODE, args: ["-e", "process.stdin.resume()"], required: true, startupTimeoutMs: 600_000 }
  world.userServers({ silent, missing: { command: "no-such-program", required: true } })
  const web = await world.web()
  const chat = await web.open()
  expect(await chat.call("mcp_manage", { action: "list" })).toContain("no-such-program")
  expect(web.output()).not.toContain("required")
})
