import fs from "node:fs"
import path from "node:path"
import { it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { expect } from "vitest"
import { marksOf } from "../../../src/domain/consent.ts"
import { at, inCommand, startHost } from "../../support/in-process.ts"
import { scratch, write } from "../../support/scratch.ts"

const HINTS = { reads: { readOnlyHint: true }, plain: undefined, destroys: { destructiveHint: true } }
const tool = (name, hints, more = {}) => ({ name, annotations: HINTS[hints], ...more })

/** A home with the server `s`. Each step is a command of its own, so only what is on disk carries over. */
function setUp(entry = at("s")) {
  const place = scratch()
  const declare = (mcpServers) => write(path.join(place.home, "mcp.json"), { mcpServers })
  declare({ s: entry })
  const server = { tools: [] }
  const options = { toolsOf: () => server.tools }
  const run = (use) => Effect.andThen(Effect.sleep(2), inCommand(place, use, options))
  const marksIn = (app, ref) =>
    Effect.map(app.running.tools(ref), ({ tools }) =>
      Object.fromEntries(tools.map((each) => [each.name, marksOf(each)])),
    )

  return {
    place,
    server,
    declare,
    run,
    options,
    marksIn,
    /** Has the server list these tools. Gives its notice and the marks in force, as the next command sees them. */
    lists: Effect.fnUntraced(function* (tools, { name = "s", cwd } = {}) {
      server.tools = tools
      const [{ toolChanges }] = yield* run((app) => app.running.test({ names: [name], cwd }))
      expect((yield* run((app) => app.inspection.get({ name, cwd }))).toolChanges).toEqual(toolChanges)
      return { changes: toolChanges, marks: yield* run((app) => marksIn(app, { name, cwd })) }
    }),
    accept: (ref = {}) =>
      run(({ review }) =>
        Effect.flatMap(review.review({ name: "s", ...ref }), ({ revision }) =>
          review.accept({ name: "s", ...ref, revision }),
        ),
      ),
    stateFiles: (folder) =>
      fs.readdirSync(path.join(place.stateDir, folder)).map((name) => path.join(place.stateDir, folder, name)),
  }
}

const changes = (counts) => ({ changed: 0, added: 0, removed: 0, heldBack: 0, ...counts })
const HELD = { changes: changes({ changed: 1, heldBack: 1 }), marks: { a: "destructive" } }
const COUNTS = { changes: undefined, marks: { a: "read-only" } }

it.live("counts laxer marks once accepted, and stricter ones at once and for good", () =>
  Effect.gen(function* () {
    const { lists, accept } = setUp()
    expect((yield* lists([tool("a", "destroys")])).changes).toBeUndefined()
    expect(yield* lists([tool("a", "reads")])).toEqual(HELD)
    expect(yield* lists([tool("a", "plain")])).toEqual(HELD)
    yield* lists([tool("a", "reads")])
    yield* accept()
    expect(yield* lists([tool("a", "reads")])).toEqual(COUNTS)

    expect(yield* lists([tool("a", "destroys")])).toEqual({ ...HELD, changes: changes({ changed: 1 }) })
    expect(yield* lists([tool("a", "reads")])).toEqual(HELD)
  }),
)

it.live("lets no tool shed its marks by being new, renamed, or removed and back", () =>
  Effect.gen(function* () {
    const { lists, accept } = setUp()
    yield* lists([tool("a", "destroys")])
    expect(yield* lists([tool("a", "destroys"), tool("b", "reads"), tool("c", "plain")])).toEqual({
      changes: changes({ added: 2, heldBack: 1 }),
      marks: { a: "destructive", b: "none", c: "none" },
    })
    expect(yield* lists([tool("b", "plain")])).toEqual({
      changes: changes({ added: 1, removed: 1, heldBack: 1 }),
      marks: { b: "destructive" },
    })
    yield* lists([])
    yield* accept()
    for (const tools of [[tool("a", "destroys")], []]) expect((yield* lists(tools)).changes).toBeUndefined()
    expect(yield* lists([tool("a", "reads")])).toEqual(HELD)

    yield* lists([tool("new", "destroys")])
    expect((yield* lists([tool("new", "plain")])).marks).toEqual({ new: "destructive" })
  }),
)

it.live("outlives another version, a lost cache, a new name, and a draft's test", () =>
  Effect.gen(function* () {
    const { place, lists, declare, run, server } = setUp({ command: "server@1" })
    server.tools = [tool("a", "reads")]
    yield* run((app) => app.editing.testDraft({ name: "s", config: { command: "draft" } }))
    expect((yield* lists([tool("a", "destroys")])).changes).toBeUndefined()

    declare({ s: { command: "server@2" } })
    expect(yield* lists([tool("a", "reads")])).toEqual(HELD)
    fs.rmSync(path.join(place.stateDir, "catalogs"), { recursive: true })
    expect(yield* lists([tool("a", "reads")])).toEqual(HELD)
    declare({ renamed: { command: "server@2" } })
    expect(yield* lists([tool("a", "reads")], { name: "renamed" })).toEqual(HELD)
    yield* run((app) => app.editing.update({ name: "renamed", newName: "next", set: { command: "server@3" } }, "user"))
    expect(yield* lists([tool("a", "reads")], { name: "next" })).toEqual(HELD)
  }),
)

it.live("takes every tool for destructive while the record is damaged or lost, until it is accepted anew", () =>
  Effect.gen(function* () {
    const { place, lists, accept, stateFiles, options, marksIn } = setUp()
    const tools = [tool("a", "reads")]
    yield* lists(tools)
    const host = yield* startHost(place, options)
    const [file] = stateFiles("accepted-tools")
    for (const damage of [() => write(file, ""), () => fs.truncateSync(file, 40), () => fs.rmSync(file)]) {
      damage()
      const marks = yield* host.calls.withTarget(host.project, "s", "a", ({ serverTool }) =>
        Effect.succeed(marksOf(serverTool.tool)),
      )
      expect(marks).toBe("destructive")
      expect(yield* lists(tools)).toMatchObject({
        changes: { fault: { code: "review.unreadable" } },
        marks: HELD.marks,
      })
      yield* accept()
      expect(yield* host.call("s", "a")).toBe("s")
      expect(yield* marksIn(host, { name: "s" })).toEqual(COUNTS.marks)
    }

    write(file, '{"version":99,"data":{}}')
    expect((yield* Effect.flip(accept())).reason.code).toBe("file.newerFormat")
    expect(fs.readFileSync(file, "utf8")).toContain("99")
  }),
)

it.live("opens the first format", () =>
  Effect.gen(function* () {
    const { lists, stateFiles } = setUp()
    yield* lists([tool("a", "reads")])
    const sample = path.join(import.meta.dirname, "../../e2e/samples/state-2/accepted-tools/sample.json")
    fs.copyFileSync(sample, stateFiles("accepted-tools")[0])
    expect(yield* lists([tool("a", "reads")])).toEqual(HELD)
  }),
)

it.live("holds in the process, and says so, when its record cannot be written", () =>
  Effect.gen(function* () {
    const { place, server, options, marksIn } = setUp()
    write(path.join(place.stateDir, "accepted-tools"), "A file where the folder belongs.")
    server.tools = [tool("a", "destroys")]
    const host = yield* startHost(place, options)
    yield* host.running.test({})
    server.tools = [tool("a", "reads")]
    yield* host.running.test({})
    expect(yield* marksIn(host, { name: "s" })).toEqual(HELD.marks)
    expect((yield* host.inspection.overview({})).incidents).toMatchObject([{ reason: { code: "review.notSaved" } }])
  }),
)

it.live("accepts only what was shown", () =>
  Effect.gen(function* () {
    const { lists, run } = setUp()
    yield* lists([tool("a", "destroys", { description: "one\ntwo" })])
    yield* lists([tool("a", "destroys", { description: "one\n2" })])
    const { revision, changes: shown } = yield* run((app) => app.review.review({ name: "s" }))
    const lines = [
      ["same", "one"],
      ["removed", "two"],
      ["added", "2"],
    ].map(([kind, text]) => ({ kind, text }))
    expect(shown).toEqual([{ name: "a", kind: "changed", fields: [{ field: "description", lines }] }])
    yield* lists([tool("a", "reads", { description: "one\n2" })])
    const refusal = yield* Effect.flip(run((app) => app.review.accept({ name: "s", revision })))
    expect(refusal.reason.code).toBe("review.changedAgain")
  }),
)

it.live("is asked once for an entry in several projects, and a new project is no way round", () =>
  Effect.gen(function* () {
    const { place, lists, accept } = setUp({ command: "server" })
    const [one, two, three] = ["one", "two", "three"].map((name) => ({ cwd: place.project(name) }))
    const inProject = ({ cwd }, hints) => lists([tool("a", hints, { description: `Works in ${cwd}.` })], { cwd })
    for (const project of [one, two]) expect((yield* inProject(project, "destroys")).changes).toBeUndefined()
    expect(yield* inProject(three, "reads")).toEqual(HELD)
    yield* accept(three)
    expect(yield* inProject(one, "reads")).toEqual(COUNTS)

    // This project really gets other tools than the rest, and neither side is asked again.
    for (let round = 0; round < 2; round++) {
      expect((yield* inProject(two, "destroys")).changes).toBeUndefined()
      expect(yield* inProject(one, "reads")).toEqual(COUNTS)
    }
  }),
)

it.live("keeps a connection's endpoints apart, and reviews one that is not active", () =>
  Effect.gen(function* () {
    const { lists, accept, run, server } = setUp()
    const desk = { name: "desk" }
    server.tools = [tool("a", "destroys")]
    for (const label of ["paper", "live"])
      yield* run((app) => app.connections.addEndpoint({ ...desk, label, baseUrl: at(label).url }))
    yield* run((app) => app.connections.testEndpoints(desk))
    const use = (label) => run((app) => app.connections.useEndpoint({ ...desk, label }))
    yield* use("paper")
    yield* lists([tool("a", "reads")], desk)
    yield* accept(desk)
    yield* use("live")
    expect(yield* lists([tool("a", "reads")], desk)).toEqual(HELD)
    yield* use("paper")
    yield* accept({ ...desk, endpoint: "live" })
    yield* use("live")
    expect(yield* lists([tool("a", "reads")], desk)).toEqual(COUNTS)
  }),
)

it.live("gives a running host the stricter marks that a command has seen, and no notice of its own older list", () =>
  Effect.gen(function* () {
    const { place, lists, accept, options, marksIn } = setUp()
    yield* lists([tool("a", "reads")])
    const host = yield* startHost(place, options)
    yield* host.call("s", "a")
    yield* lists([tool("a", "destroys")])
    for (const step of [Effect.void, accept()]) {
      yield* step
      yield* host.call("s", "a")
      expect(yield* marksIn(host, { name: "s" })).toEqual({ a: "destructive" })
      expect((yield* host.inspection.get({ name: "s" })).toolChanges).toBeUndefined()
    }
  }),
)

it.live("starts from the cache of a release that kept no record, and takes its own repairs for no change", () =>
  Effect.gen(function* () {
    const { place, lists, stateFiles } = setUp()
    const inputSchema = {
      type: "object",
      properties: { id: { $ref: "#/$defs/Id" } },
      $defs: { Id: { type: "string" } },
    }
    yield* lists([tool("a", "destroys"), tool("b", "plain", { inputSchema })])
    for (const folder of ["accepted-tools", "accepted-launches"])
      fs.rmSync(path.join(place.stateDir, folder), { recursive: true })
    const [file] = stateFiles("catalogs")
    const { at: listedAt, catalog } = JSON.parse(fs.readFileSync(file, "utf8")).data
    expect(catalog.tools[1].inputSchema).not.toEqual(inputSchema)
    catalog.tools[1].inputSchema = inputSchema
    write(file, { version: 1, data: { at: listedAt, catalog } })

    // That release kept no titles.
    expect(yield* lists([tool("a", "reads"), tool("b", "plain", { inputSchema, title: "B" })])).toMatchObject(HELD)
  }),
)
