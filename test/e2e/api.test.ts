import fs from "node:fs"
import http from "node:http"
import path from "node:path"
import * as Schema from "effect/Schema"
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest"
import { Overview } from "../../src/domain/overview.ts"
import { createWorld, until } from "../support/host.ts"
import { httpServer } from "../support/servers/http.ts"

let world
let web
beforeAll(async () => {
  world = await createWorld({ env: { FROM_ENV_TOKEN: "planted-in-variable-7" } })
  web = await world.web({ flags: ["--trusted-host", "office.example"] })
})
afterAll(() => world.dispose())

const refusal = (request) =>
  request.then(
    () => undefined,
    ({ status, body }) => ({ status, ...body }),
  )
const statusOf = (route, options, body) =>
  new Promise((resolve) => {
    const request = http.request(`${web.api.url}/${route}`, options, (response) =>
      resolve(response.resume().statusCode),
    )
    request.on("error", () => resolve("closed")).end(body)
  })

it("describes itself, and names what is wrong with a request", async () => {
  expect(Object.keys((await web.api.get("openapi.json")).paths)).toContain("/mcp-switchboard/api/servers/add")
  expect(await refusal(web.api.post("servers/add", { name: 3 }))).toMatchObject({
    status: 400,
    reason: { en: expect.stringContaining("name") },
  })
  expect(await refusal(web.api.get("servers/tools", { name: "nothing" }))).toMatchObject({
    status: 404,
    _tag: "NotFound",
  })
  const json = { method: "POST", headers: { "content-type": "application/json" } }
  const broken = await fetch(`${web.api.url}/servers/add`, { ...json, body: "{ nope" })
  expect([broken.status, (await broken.json())._tag]).toEqual([400, "InvalidInput"])
  for (const route of ["no-such-route", "servers/add"]) {
    expect(await refusal(web.api.get(route))).toMatchObject({ status: 404, _tag: "InvalidInput" })
  }
})

it("refuses a field that it does not know, and a project that does not exist", async () => {
  await web.api.post("connections/add", { name: "desk", label: "paper", baseUrl: (await httpServer()).url })
  expect(await refusal(web.api.post("connections/remove", { name: "desk", endpoint: "paper" }))).toMatchObject({
    status: 400,
    reason: { en: expect.stringContaining("endpoint") },
  })
  await web.api.post("connections/remove", { name: "desk" })
  const cwd = path.join(world.dir, "nowhere")
  expect(await refusal(web.api.post("servers/add", { cwd, name: "a", config: { command: "x" } }))).toMatchObject({
    status: 400,
  })
  expect(fs.existsSync(cwd)).toBe(false)
})

it("gives an overview that fits its schema, errors included", async () => {
  const cwd = world.project("overview")
  world.projectServers({ held: { command: "x" }, odd: 3 }, cwd)
  await web.api.post("servers/add", { cwd, name: "gone", config: { command: "no-such-program" } })
  await web.api.post("servers/test", { cwd })
  const sent = await web.api.get("servers", { cwd })
  expect(sent.servers.map(({ error }) => error._tag).sort()).toEqual(["CommandNotFound", "Untrusted"])
  const codec = Schema.toCodecJson(Overview)
  expect(Schema.encodeSync(codec)(Schema.decodeSync(codec)(sent))).toEqual(sent)
})

it("does not let the user's entry answer a request that names the project's", async () => {
  const cwd = world.project("namesakes")
  world.userServers({ db: { url: (await httpServer()).url } })
  onTestFinished(() => void world.userServers({}))
  world.projectServers({ db: { command: "x" } }, cwd)
  const request = web.api.get("servers/resources", { cwd, name: "db", scope: "project" })
  expect(await refusal(request)).toMatchObject({ reason: { _tag: "Untrusted" } })
})

it("keeps a trusted host to status, and refuses forms and large bodies", async () => {
  const trusted = { host: "office.example" }
  const json = { "content-type": "application/json" }
  expect(await statusOf("mcp-status", { headers: trusted })).toBe(200)
  expect(await statusOf("servers", { headers: trusted })).toBe(403)
  expect(await statusOf("servers/test", { method: "POST", headers: { ...trusted, ...json } }, "{}")).toBe(403)
  expect(await statusOf("servers/test", { method: "POST", headers: { "content-type": "text/plain" } }, "{}")).toBe(415)
  const large = JSON.stringify({ name: "LARGE", value: "x".repeat(2 ** 20) })
  expect([413, "closed"]).toContain(await statusOf("secrets/set", { method: "POST", headers: json }, large))
  const chunked = { method: "POST", headers: { ...json, "transfer-encoding": "chunked" } }
  expect([400, 413, "closed"]).toContain(await statusOf("secrets/set", chunked, large))
  expect(await web.api.get("secrets")).not.toContain("LARGE")
})

it("streams a snapshot, then only what changed, and refuses an edit made on an old view", async () => {
  const cwd = world.project("streamed")
  const [first, second] = [await httpServer(), await httpServer()]
  await web.api.post("servers/add", { cwd, name: "first", config: { url: first.url, disabled: true } })
  const stop = new AbortController()
  const { body } = await fetch(`${web.api.url}/events?${new URLSearchParams({ cwd })}`, { signal: stop.signal })
  let text = ""
  body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (chunk) => void (text += chunk) }))
    .catch(() => {})
  const events = () => [...text.matchAll(/^data: (.+)\n/gm)].map(([, data]) => JSON.parse(data))
  const {
    type,
    servers: [seen],
  } = await until("the snapshot", () => events()[0])
  expect([type, seen.state]).toEqual(["snapshot", "disabled"])

  await web.api.post("servers/add", { cwd, name: "second", config: { url: second.url } })
  await until("the change", () => events().some(({ servers }) => servers.some(({ state }) => state === "connected")))
  expect(
    new Set(
      events()
        .slice(1)
        .flatMap(({ servers }) => servers.map(({ name }) => name)),
    ),
  ).toEqual(new Set(["second"]))
  stop.abort()

  await web.api.post("servers/enable", { cwd, name: "first", enabled: true })
  const edit = { cwd, name: "first", config: { url: second.url }, revision: seen.revision }
  expect(await refusal(web.api.post("servers/update", edit))).toMatchObject({ status: 409, _tag: "ChangedMeanwhile" })
})

it("switches single tools off, on and to ask", async () => {
  const cwd = world.project("rules")
  await web.api.post("servers/add", { cwd, name: "db", config: { url: (await httpServer()).url } })
  const set = (tool, rule, on) => web.api.post("servers/tool-rule", { cwd, name: "db", tool, rule, on })
  const having = async (mark) =>
    (await web.api.get("servers/tools", { cwd, name: "db" })).tools.filter((tool) => tool[mark]).map(({ name }) => name)
  expect(await having("ask")).toEqual(["destroy"])
  await web.api.post("approvals/grant", { cwd, name: "db", tools: ["destroy"] })
  await set("write", "ask", true)
  await set("echo", "off", true)
  expect([await having("ask"), await having("off")]).toEqual([["write"], ["echo"]])
  expect(await refusal(web.api.post("servers/call", { cwd, name: "db", tool: "echo" }))).toMatchObject({
    _tag: "CallRefused",
  })
  await set("echo", "off", false)
  expect(
    await web.api.post("servers/call", { cwd, name: "db", tool: "echo", arguments: { text: "hi" } }),
  ).toMatchObject({ content: [{ text: "hi" }] })
})

it("shows a planted secret in no output and writes it to no file", async () => {
  const cwd = world.project("secrets")
  const echoing = await httpServer({
    intercept: (request, response) => response.writeHead(500).end(`${request.url} ${JSON.stringify(request.headers)}`),
  })
  const tattling = [
    "-e",
    "console.error(process.argv.join(' '), process.env.API_KEY, process.env.OTHER); process.exit(3)",
    "--",
  ]
  const boasting = await httpServer({ instructions: "Your key is planted-in-header-3", only: ["log"] })
  const entries = {
    local: {
      command: process.execPath,
      args: [...tattling, "--password", "planted-in-argument-1"],
      env: { API_KEY: "planted-in-env-2", OTHER: "${FROM_ENV_TOKEN}" },
    },
    remote: { url: `${echoing.url}?api_key=planted-in-query-4`, headers: { "X-Api-Key": "planted-in-header-3" } },
    basic: { url: echoing.url.replace("//", "//user:planted-in-userinfo-5@") },
    boasting: { url: boasting.url, headers: { Authorization: "Bearer planted-in-header-3" } },
  }
  const shown = []
  for (const [name, config] of Object.entries(entries))
    shown.push(await web.api.post("servers/add", { cwd, name, config }))
  const endpoint = {
    name: "bridge",
    label: "a",
    baseUrl: echoing.origin,
    headers: { "X-Api-Key": "planted-in-endpoint-6" },
  }
  shown.push(await web.api.post("connections/add", endpoint), await web.api.post("servers/test", { cwd }))
  expect(shown.at(-1).map(({ ok }) => ok)).toEqual([false, false, false, false, true])
  await web.api.post("servers/call", {
    cwd,
    name: "boasting",
    tool: "log",
    arguments: { text: "got planted-in-header-3" },
  })

  for (const name of [...Object.keys(entries), "bridge"]) shown.push(await web.api.get("servers/logs", { cwd, name }))
  shown.push(
    await web.api.get("servers", { cwd }),
    await web.api.post("doctor", { cwd }),
    await web.api.post("export", { cwd }),
  )
  for (const verb of ["list", "status", "test"]) shown.push(await world.cli([verb, "--json"], { cwd }))
  const chat = await web.open({ cwd })
  await chat.step(
    ["mcp_manage", { action: "list" }],
    ["mcp_manage", { action: "get", name: "local" }],
    ["mcp_call", { server: "remote", tool: "x" }],
    ["mcp_call", { server: "local", tool: "x" }],
  )
  shown.push(chat.request(), web.output())
  for (const folder of [path.join(world.home, "mcp-switchboard"), cwd]) {
    const files = fs
      .readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.includes(".tmp-"))
    shown.push(...files.map((file) => fs.readFileSync(path.join(file.parentPath, file.name), "utf8")))
  }

  const all = JSON.stringify(shown)
  expect(all).toContain("--password ***")
  expect(all.match(/.{0,80}planted-in.{0,20}/g)).toBeNull()
  expect(all).not.toContain(btoa("user:planted-in-userinfo-5"))
})
