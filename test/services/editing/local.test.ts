import { execFileSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { changeOptions } from "../../../src/services/editing/options.ts"
import { at, inCommand } from "../../support/in-process.ts"
import { scratch, write } from "../../support/scratch.ts"

/** A project whose `.mcp.json` has the approved server `team`, and a command that stays open. */
function team(title, body) {
  it.live(title, () => {
    const place = scratch()
    const pull = (mcpServers, root = place.cwd) => write(path.join(root, ".mcp.json"), { mcpServers })
    const mine = (mcpServers) => write(path.join(place.home, "mcp.json"), { mcpServers })
    pull({ team: at("team") })
    return inCommand(place, (command) =>
      Effect.gen(function* () {
        yield* command.trustAll
        yield* command.call("team")
        const rule = (tool, on, more = {}) =>
          command.editing.setToolRule({ name: "team", tool, rule: "off", on, ...more }, "user")
        const elsewhere = (name, cwd = place.project("other")) => command.call(name, "write", { cwd })
        yield* body({ ...place, ...command, place, pull, mine, rule, elsewhere })
      }),
    )
  })
}

const saved = ({ file }) => JSON.parse(fs.readFileSync(file, "utf8")).mcpServers

team("keeps the user's rules outside the repository, and lets the team's updates arrive", function* (world) {
  const { cwd, home, pull, rule, call, trustAll, inspection } = world
  const change = yield* rule("write", true)
  expect([path.relative(home, change.file).startsWith("mcp-local"), fs.readdirSync(cwd)]).toEqual([
    true,
    [".git", ".mcp.json"],
  ])
  expect(yield* call("team", "read")).toBe("team")

  pull({ team: at("updated", { tools: { deny: ["read"] } }) })
  yield* trustAll
  expect([yield* call("team"), yield* call("team", "read")]).toEqual(
    Array(2).fill(expect.stringContaining("switched off")),
  )
  expect((yield* inspection.overview({})).servers).toMatchObject([
    { config: { tools: { deny: ["read"] } }, adjustment: { options: { tools: { deny: ["write"] } } } },
  ])
  expect((yield* Effect.flip(rule("read", false))).reason.code).toBe("entry.notAdjustable")
  expect(saved(yield* rule("write", false))).toEqual({})
  expect(yield* call("team")).toBe("updated")
})

team("switches a team's server off and on, and needs approval for one that the team has off", function* (world) {
  const { pull, call, editing, trustAll } = world
  const turn = (enabled, author = "user") => editing.setEnabled({ name: "team", enabled }, author)
  expect(saved(yield* turn(false))).toEqual({ team: { disabled: true } })
  expect(yield* call("team")).toContain("disabled")
  expect(saved(yield* turn(true))).toEqual({})

  pull({ team: at("opt-in", { disabled: true }) })
  expect(yield* turn(true, "model")).toMatchObject({ awaitsApproval: true })
  expect(yield* call("team")).toContain("awaits approval")
  yield* trustAll
  expect(yield* call("team")).toBe("opt-in")
})

team("ranks a local entry first, in its project alone, with the rules that the user had set", function* (world) {
  const { editing, call, rule, elsewhere } = world
  yield* rule("read", true)
  const request = { name: "team", scope: "local", config: at("mine") }
  expect(yield* Effect.flip(editing.add(request, "user"))).toMatchObject({ _tag: "AlreadyExists", clash: "name" })
  yield* editing.add({ ...request, override: true }, "user")
  expect([yield* call("team"), yield* call("team", "read")]).toEqual(["mine", expect.stringContaining("switched off")])
  expect(yield* elsewhere("team")).toContain("no server named")
})

team("refuses a server whose adjustment cannot be read, or holds part of a target", function* ({ place, rule }) {
  const { file } = yield* rule("read", true)
  const entries = [{ tool: { deny: ["read"] } }, { env: { A: "b" } }, { comand: "mine" }]
  for (const text of ["{ <<<", ...entries.map((entry) => ({ mcpServers: { team: entry } }))]) {
    write(file, text)
    expect(yield* inCommand(place, ({ call }) => call("team", "read"))).toMatch(/^refused: .*mcp-local/)
  }
})

team("changes options wherever they belong, and keeps changes that are made at once", function* (world) {
  const { mine, connections, editing, project, services, cwd, trustAll } = world
  const userFile = mine({ own: at("own") })
  yield* connections.addEndpoint({ name: "desk", label: "a", baseUrl: at("desk").url })
  const plugin = yield* editing.newPlugin({ id: "plugin" }, "user")
  yield* trustAll
  const files = {}
  for (const { server } of (yield* project.current).servers) {
    const grant = (tool) =>
      changeOptions({ root: cwd, server, author: "user" }, (options) =>
        Effect.succeed({ ...options, tools: { ...options.tools, approve: [...(options.tools?.approve ?? []), tool] } }),
      )
    const changes = yield* Effect.provideContext(Effect.forEach(["a", "b"], grant), services)
    files[server.name] = changes[0].file
  }
  expect(files).toEqual({
    desk: expect.stringContaining("connections.json"),
    team: expect.stringContaining("mcp-local"),
    plugin: path.dirname(plugin.file),
    own: userFile,
  })
  for (const { server } of (yield* project.current).servers) {
    expect([server.name, server.config.tools, server.isTrusted]).toEqual([server.name, { approve: ["a", "b"] }, true])
  }
})

team("acts on the home folder alone when that is the project", function* ({ place, dir }) {
  const environment = { home: path.join(dir, ".dsh"), cwd: dir }
  write(path.join(environment.home, "mcp.json"), { mcpServers: { mine: at("mine") } })
  yield* inCommand(
    place,
    Effect.fnUntraced(function* ({ editing, call }) {
      yield* editing.setEnabled({ name: "mine", scope: "project", enabled: false }, "user")
      yield* editing.add({ name: "here", scope: "project", config: at("here") }, "user")
      yield* Effect.flip(editing.newPlugin({ id: "plugin" }, "user"))
      const inOther = (name) => call(name, "write", { cwd: place.cwd })
      expect([yield* call("mine"), yield* call("here")]).toEqual([expect.stringContaining("disabled"), "here"])
      expect([yield* inOther("mine"), yield* inOther("here")]).toEqual([
        "mine",
        expect.stringContaining("no server named"),
      ])
      yield* editing.setEnabled({ name: "mine", scope: "project", enabled: true }, "user")
      expect(yield* call("mine")).toBe("mine")
    }),
    { environment },
  )
})

team("shares approvals and rules among worktrees, but not with a folder that only claims to be one", function* (world) {
  const { cwd, dir, pull, rule, call, trust, inspection, elsewhere } = world
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd, stdio: "ignore" })
  const [tree, claimant] = [path.join(dir, "tree"), path.join(dir, "claimant")]
  for (const line of ["init", "add .", "commit -m first", `worktree add ${tree}`]) git(...line.split(" "))
  fs.cpSync(tree, claimant, { recursive: true })
  yield* rule("read", true)
  expect([yield* elsewhere("team", tree), yield* call("team", "read", { cwd: tree })]).toEqual([
    "team",
    expect.stringContaining("switched off"),
  ])
  expect(yield* elsewhere("team", claimant)).toContain("awaits approval")

  pull({ team: at("branch") }, tree)
  const { revision } = yield* inspection.get({ cwd: tree, name: "team" })
  yield* trust.approve({ cwd: tree, revisions: [revision] })
  expect([yield* call("team"), yield* elsewhere("team", tree)]).toEqual(["team", "branch"])
  pull({ team: at("branch") })
  expect(yield* call("team")).toBe("branch")
  yield* trust.untrust({})
  expect(yield* elsewhere("team", tree)).toContain("awaits approval")
})

team("gives a run only the servers of DSH_MCP_CONFIG", function* ({ place, dir, mine, connections }) {
  mine({ own: at("own") })
  yield* connections.addEndpoint({ name: "desk", label: "a", baseUrl: at("desk").url })
  write(path.join(dir, "ci.json"), { mcpServers: { team: at("ci") } })
  const withConfig = (file, use) =>
    inCommand(place, use, { environment: { variables: { ...place.variables, DSH_MCP_CONFIG: file } } })
  const overview = ({ inspection }) => inspection.overview({})
  expect(yield* withConfig("../ci.json", overview)).toMatchObject({
    servers: [{ name: "team" }],
    connections: [],
    problems: [],
  })
  expect(yield* withConfig("../ci.json", ({ call }) => call("team"))).toBe("ci")
  write(path.join(dir, "damaged.json"), "{ mcpServers")
  for (const file of ["none.json", "../damaged.json", "."])
    expect(yield* withConfig(file, overview)).toMatchObject({ servers: [], problems: [{ required: true }] })
  const adding = ({ editing }) => Effect.flip(editing.add({ name: "a", scope: "project", config: at("a") }, "user"))
  expect((yield* withConfig("../ci.json", adding)).reason.code).toBe("entry.onlySoleConfig")
})

team("takes a name that any layer has for taken, by every route", function* (world) {
  const { home, mine, editing, connections, transfer, call, project } = world
  mine({ notes: at("mine") })
  const clashOf = (action) => Effect.map(Effect.flip(action), ({ clash, taken }) => `${clash} ${taken}`)
  const text = JSON.stringify({ mcpServers: { notes: at("pasted") } })
  expect(yield* clashOf(editing.add({ name: "Notes_", config: at("new") }, "user"))).toBe("name notes")
  expect(yield* clashOf(editing.add({ name: "same", config: at("mine") }, "user"))).toBe("target notes")
  expect(yield* clashOf(editing.add({ name: "team", scope: "user", config: at("new") }, "user"))).toBe("name team")
  expect(yield* clashOf(connections.addEndpoint({ name: "notes", label: "a", baseUrl: at("desk").url }))).toBe(
    "name notes",
  )
  expect((yield* transfer.importServers({ from: { text } }, "user")).servers).toMatchObject([
    { action: "skip", takenIn: path.join(home, "mcp.json") },
  ])
  expect([yield* call("notes"), (yield* project.current).servers.length]).toEqual(["mine", 2])

  const { servers } = yield* transfer.importServers({ from: { text }, overwrite: true }, "user")
  expect([path.basename(servers[0].file), yield* call("notes")]).toEqual(["mcp.json", "pasted"])
})
