// The host's next change: something that the plugin needs is gone or throws.
import path from "node:path"
import { pathToFileURL } from "node:url"
import { expect, it } from "vitest"
import { createWorld, until, write } from "../support/host.ts"
import { checkVersion } from "../support/later-hosts/packaging.js"
import { httpServer } from "../support/servers/http.ts"

/** Runs in the host. Makes a service's method throw, for all callers or only for the plugin. */
function breakMethod(ctx, [service, method]) {
  const prototype = Object.getPrototypeOf(ctx.get(service))
  const original = prototype[method]
  prototype[method] = function (...args) {
    const caller = new Error().stack
      .split("\n")
      .slice(2)
      .find((line) => /file:/.test(line) && !line.includes("/cordis/"))
    if (caller?.includes("dsh-mcp-switchboard")) throw new TypeError(`${method} has changed`)
    return original.apply(this, args)
  }
}

const subjects = async (web) => (await web.api.get("servers")).incidents.map(({ subject }) => subject)

it("goes on with what still works, never past a hook or an approval, and says what is off", async () => {
  await using world = await createWorld()
  const server = await httpServer({ tag: "db", only: ["who", "write", "destroy"] })
  world.userServers({ db: { url: server.url, mode: "lazy", tools: { pin: ["destroy"] } } })
  await world.cli(["test"])
  const web = await world.web()
  const broken = [
    ["tools", "execute"],
    ["tools", "schemas"],
    ["settings", "describe"],
    ["approval", "request"],
  ]
  for (const each of broken) await web.evaluate(breakMethod, each)
  await web.evaluate((ctx) => {
    ctx.on("agent/created", ({ agent }) => void (agent.runMaintenance = undefined))
    ctx.on("tools/pre-execute", ({ name }, next) =>
      name === "mcp__db__write" ? { kind: "deny", reason: "not today" } : next(),
    )
  })

  const chat = await web.open()
  expect(chat.names()).toEqual(expect.arrayContaining(["mcp_search", "mcp_call"]))
  const [who, written] = await chat.step(...["who", "write"].map((tool) => ["mcp_call", { server: "db", tool }]))
  expect([who, written]).toEqual(
    ["who", "write"].map((tool) => expect.stringMatching(`not sent.*Use mcp__db__${tool}`)),
  )
  expect(await chat.step(["mcp__db__who"], ["mcp__db__write"], ["mcp__db__destroy"])).toEqual([
    "db",
    expect.stringContaining("not today"),
    expect.stringContaining("nobody can be asked"),
  ])
  expect(server.calls.map(({ call }) => call)).toEqual(["who"])

  await web.evaluate((ctx) => {
    ctx.get("agents").list()[0].followup = () => {
      throw new Error("the agent is closed")
    }
  })
  expect(await chat.command("/mcp prompt db greet name=Ann")).toEqual({
    kind: "error",
    text: "The prompt was not sent: the agent is closed",
  })

  const off = ["approvals", "first request", "language", "mcp_call", "tool list"].map((part) => `DSH ${part}`)
  expect((await subjects(web)).toSorted()).toEqual(off)
  const { stderr } = await web.stop()
  const { findings } = JSON.parse((await world.cli(["doctor", "--json"])).stdout)
  for (const subject of off) {
    expect(stderr.split("\n").filter((line) => line.includes(`${subject}:`))).toHaveLength(1)
    expect(findings).toContainEqual(expect.objectContaining({ level: "warning", subject: `web · ${subject}` }))
  }
  expect(stderr).toMatch(/DSH mcp_call: .*execute has changed/)
})

/** Node flags that make the plugin's import of a host package give `source`. */
function replacing(world, specifier, source) {
  const url = `data:text/javascript,${encodeURIComponent(source)}`
  const hook = `import { registerHooks } from "node:module"
    registerHooks({ resolve: (name, context, next) =>
      name === "${specifier}" && context.parentURL.includes("dsh-mcp-switchboard")
        ? { url: ${JSON.stringify(url)}, shortCircuit: true }
        : next(name, context) })`
  return ["--import", pathToFileURL(write(path.join(world.dir, `${path.basename(specifier)}.mjs`), hook)).href]
}

it("gives results as text without the official client, and a notice at the next call if no message can be made", async () => {
  await using world = await createWorld()
  const [paper, live] = [await httpServer({ tag: "paper" }), await httpServer({ tag: "live" })]
  for (const [label, { url }] of Object.entries({ paper, live })) {
    await world.cli(["connection", "add", "broker", label, new URL(url).origin])
  }
  const nodeFlags = [
    ...replacing(world, "@deepseek-ai/dsh-mcp-client", "throw new Error('the client has moved')"),
    ...replacing(world, "@deepseek-ai/dsh-llm", "export {}"),
  ]
  const chat = await world.headless({ nodeFlags })
  expect(await chat.call("mcp__broker__write")).toMatch(/not sent.*active endpoint of broker is "paper"/)
  expect(await chat.step(["mcp__broker__write"], ["mcp__broker__image"], ["mcp__broker__fail"])).toEqual([
    "written@paper",
    "[image content cannot be shown]",
    expect.stringMatching(/^Error: /),
  ])
  const { code, stderr } = await chat.end()
  expect(code).toBe(0)
  for (const line of [/DSH results: .*the client has moved/, /DSH notices: /, /DSH version: /])
    expect(stderr).toMatch(line)
})

it.each([0, 700])("yields mcp_search to a plugin that registers it after %i ms, and the host runs", async (delayMs) => {
  await using world = await createWorld()
  const server = await httpServer({ tag: "db", only: ["who", "write"], plain: true })
  world.userServers({ db: { url: server.url, mode: "lazy", tools: { pin: ["who"] } } })
  const neighbour = `export const inject = ["tools"]
    export async function apply(ctx) {
      await new Promise((resolve) => setTimeout(resolve, ${delayMs}))
      const output = { schema: {}, render: () => [{ type: "text", text: "theirs" }] }
      ctx.tools.register({ name: "mcp_search", description: "", parameters: { type: "object" }, output, execute: async () => 1 })
    }`
  const name = pathToFileURL(write(path.join(world.dir, "neighbour.mjs"), neighbour)).href
  world.patch({ rows: [{ insert: [{ id: "neighbour", name }] }] })
  const chat = await world.headless()
  expect(chat.names()).toEqual(["mcp__db__who", "mcp_manage", "mcp_search"])
  expect(chat.text("system")).not.toContain("use mcp_search")
  expect(await chat.step(["mcp_search"], ["mcp__db__who"])).toEqual(["theirs", "db"])
  await until("the incident", () => chat.host.output().includes("Another plugin owns the tool mcp_search"))
})

it("declares the hosts that it runs on, and no later line", () => {
  const manifest = new URL("../../package.json", import.meta.url)
  for (const version of ["0.1.0-rc.8", "0.1.7-rc.2", "0.2.0", "0.2.3"]) checkVersion(manifest, version)
  expect(() => checkVersion(manifest, "0.3.0-alpha.1")).toThrow("incompatible")
})
