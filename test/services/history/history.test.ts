import fs from "node:fs"
import path from "node:path"
import { it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { expect } from "vitest"
import { HISTORY_BOUNDS } from "../../../src/domain/history.ts"
import { Incidents } from "../../../src/services/background/incidents.ts"
import { DAY_MS } from "../../../src/services/history/segments.ts"
import { timeOf } from "../../../src/services/history/times.ts"
import { at, inCommand, startHost } from "../../support/in-process.ts"
import { scratch, write } from "../../support/scratch.ts"
import { eventually } from "../../support/stages.ts"

function setUp() {
  const place = scratch()
  write(path.join(place.home, "mcp.json"), { mcpServers: { db: at("db"), idle: at("idle") } })
  const folder = path.join(place.stateDir, "history")
  return { place, folder, files: () => fs.readdirSync(folder).map((name) => path.join(folder, name)) }
}

const listed = (host, filter = {}) => Effect.map(host.history.calls(filter), ({ calls }) => calls)
const numbers = (host, filter) => Effect.map(listed(host, filter), (calls) => calls.map((call) => call.arguments.n))
const call = (host, n, more = {}) => host.call("db", "write", { arguments: { n }, ...more })

it.live("keeps each project's calls apart, and clears one project's alone", () =>
  Effect.gen(function* () {
    const { place } = setUp()
    const cwd = place.project("other")
    const host = yield* startHost(place)
    yield* call(host, 1)
    yield* Effect.sleep(2)
    yield* inCommand(place, (command) => call(command, 2, { cwd }))
    expect(yield* listed(host)).toMatchObject([{ project: place.cwd, via: "api", approvedBy: "user", outcome: "ok" }])
    expect(yield* listed(host, { cwd })).toMatchObject([{ project: cwd, via: "command" }])
    expect(yield* numbers(host, { all: true })).toEqual([2, 1])
    expect(yield* host.history.recentCalls({ name: "db" })).toEqual([
      { tool: "write", at: expect.any(String), ms: expect.any(Number), outcome: "ok" },
    ])

    yield* inCommand(place, ({ history }) => history.clearHistory({}))
    yield* call(host, 3)
    expect(yield* numbers(host, { all: true })).toEqual([3, 2])
    yield* inCommand(place, ({ history }) => history.setRecording({ enabled: false }))
    expect(yield* call(host, 4)).toBe("db")
    expect(yield* numbers(host, { all: true })).toEqual([3, 2])
  }),
)

it.live("loses only a line that was cut, even inside a character, and passes over a later format", () =>
  Effect.gen(function* () {
    const { place, files } = setUp()
    const host = yield* startHost(place)
    yield* call(host, 1)
    fs.appendFileSync(files()[0], '\n{"version":2,"data":{}}\n')
    fs.appendFileSync(files()[0], Buffer.from('\n{"version":1,"data":{"id":"茅台').subarray(0, -1))
    yield* call(host, 2)
    expect(yield* numbers(host)).toEqual([2, 1])
    expect((yield* host.history.calls({})).unreadable).toBe(2)
  }),
)

it.live("opens the first format", () =>
  Effect.gen(function* () {
    const { place, files } = setUp()
    const host = yield* startHost(place)
    yield* call(host, 0)
    const sample = fs.readFileSync(
      path.join(import.meta.dirname, "../../e2e/samples/state-2/history/sample.jsonl"),
      "utf8",
    )
    write(files()[0], sample.replaceAll("TODAY", new Date().toISOString()))
    expect(yield* listed(host)).toMatchObject([
      { outcome: "interrupted", via: "command" },
      { outcome: "unanswered", endpoint: "live", approvedBy: "grant", arguments: { n: 1 }, ms: 60_000 },
    ])
  }),
)

it.live("deletes what is too old, and the oldest of what is too much", () =>
  Effect.gen(function* () {
    const { place, folder, files } = setUp()
    const segment = (daysAgo, bytes) => {
      const file = path.join(folder, `${new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10)}_ab_0.jsonl`)
      fs.truncateSync(write(file, ""), bytes)
      return file
    }
    const expired = segment(HISTORY_BOUNDS.days + 1, 10)
    const kept = segment(1, HISTORY_BOUNDS.bytes / 2)
    yield* inCommand(place, (command) => call(command, 1))
    expect([expired, kept].map(fs.existsSync)).toEqual([false, true])

    const excess = segment(2, HISTORY_BOUNDS.bytes / 2)
    const host = yield* startHost(place)
    for (let n = 0; n < 300; n++) yield* call(host, n, { arguments: { n, text: "word ".repeat(200) } })
    expect([excess, kept].map(fs.existsSync)).toEqual([false, true])
    expect(files()).toHaveLength(3)
    const { calls, hasMore } = yield* host.history.calls({ limit: 250 })
    expect([calls.length, calls[0].arguments.n, calls[249].arguments.n, hasMore]).toEqual([250, 299, 50, true])
  }),
)

it.live(
  "sends a call that it cannot record, says so, and records it later; but not a change on a confirm endpoint",
  () =>
    Effect.gen(function* () {
      const { place, folder } = setUp()
      const host = yield* startHost(place)
      const incidents = () => Effect.runSync(host.get(Incidents).current).map(({ reason }) => reason.code)
      yield* host.connections.addEndpoint({ name: "desk", label: "live", baseUrl: at("live").url, confirm: true })
      write(folder, "A file where the folder belongs.")

      expect(yield* call(host, 1)).toBe("db")
      expect(incidents()).toEqual(["history.notRecorded"])
      expect(yield* host.call("desk", "read")).toBe("live")
      expect(yield* host.call("desk", "write")).toMatch(/not sent: desk → live is marked confirm.*cannot be recorded/)
      expect(host.seen.calls).toEqual(["db", "live"])

      fs.rmSync(folder)
      yield* eventually("the incident to end", () => incidents().length === 0)
      expect((yield* listed(host)).map(({ outcome }) => outcome)).toEqual(["refused", "ok", "ok"])
    }),
)

it.live("records a call that starts over once, and one that is cancelled before it is sent as unsent", () =>
  Effect.gen(function* () {
    const { place } = setUp()
    yield* inCommand(place, ({ running }) => running.test({}))
    const host = yield* startHost(place)
    host.seen.beforeConnect = () =>
      Effect.sync(() => write(path.join(place.home, "mcp.json"), { mcpServers: { db: at("moved"), idle: at("idle") } }))
    expect(yield* host.call("db", "read")).toBe("moved")
    expect(yield* listed(host)).toMatchObject([{ target: at("moved").url, outcome: "ok" }])

    host.seen.beforeConnect = () => Effect.never
    const pending = yield* Effect.forkChild(host.call("idle"))
    yield* eventually("the start", () => host.seen.starts.includes("idle"))
    yield* Fiber.interrupt(pending)
    const [cancelled] = yield* listed(host, { server: "idle" })
    expect([cancelled.outcome, cancelled.mayHaveRun]).toEqual(["unsent", undefined])
  }),
)

it.live("sums up each server, and names those that were never called only while calls are on record", () =>
  Effect.gen(function* () {
    const host = yield* startHost(setUp().place)
    yield* host.running.test({})
    expect((yield* host.history.usage({})).unused).toEqual([])
    for (const n of [1, 2]) {
      yield* call(host, n)
      const { days, servers, unused } = yield* host.history.usage({ days: 7 })
      expect([days.length, servers.length, servers[0].calls, servers[0].daily[6].calls]).toEqual([7, 1, n, n])
      expect(unused).toMatchObject([{ server: "idle", toolCount: 2 }])
    }
    yield* host.history.setRecording({ enabled: false })
    expect((yield* host.history.usage({})).unused).toEqual([])
  }),
)

it("reads times as people type them, and refuses the rest", () => {
  const read = (typed, edge = "start") => Effect.runSync(Effect.orElseSucceed(timeOf(typed, 1e9, edge), () => "bad"))
  const local = (...parts) => new Date(2026, 0, ...parts).getTime()
  expect(["2h", "１．５ｄ"].map((typed) => 1e9 - read(typed))).toEqual([7_200_000, 1.5 * DAY_MS])
  for (const day of ["2026-01-05", "2026/1/5", "2026年1月5日"]) expect(read(day)).toBe(local(5))
  expect([read("2026-01-05", "end"), read("2026-01-05 9:30")]).toEqual([local(6) - 1, local(5, 9, 30)])
  expect(read("2026-01-05T09:30:00+08:00")).toBe(Date.UTC(2026, 0, 5, 1, 30))
  for (const bad of ["5", "soon", "2026-02-30", "2026-01-05 25:00", "01/05/2026"]) expect(read(bad)).toBe("bad")
})
