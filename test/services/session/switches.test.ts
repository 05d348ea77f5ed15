import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Result from "effect/Result"
import * as TestClock from "effect/testing/TestClock"
import { Untrusted } from "../../../src/domain/errors.ts"
import { trackSwitches } from "../../../src/services/session/switches.ts"

const READ = { tool: { annotations: { readOnlyHint: true } } }
const WRITE = { tool: {} }

const entry = (file, url, more = {}) => ({
  name: "db",
  id: file,
  layer: { file },
  spec: Result.succeed({ launch: { kind: "remote", url } }),
  ...more,
})
const endpoint = (label, switchId = label) => entry("connections.json", label, { endpoint: { label, switchId } })
const staging = entry(".mcp.json", "staging")
const prod = entry("mcp.json", "prod")

const planOf = (...servers) => ({
  visibleServers: servers.map((server) => ({ server })),
  snapshot: { connections: [{ name: "db", endpoints: ["paper", "live"] }] },
})

const verdict = (switches, server, serverTool = WRITE) =>
  Effect.match(switches.check({ server, serverTool }), {
    onSuccess: () => "sent",
    onFailure: ({ reason }) => reason.en,
  })

it.effect("refuses a change for the target of an earlier step, however long that step lasts", () =>
  Effect.gen(function* () {
    const switches = trackSwitches(false)
    expect(switches.begin(planOf(staging))).toEqual([])
    const late = yield* Effect.forkChild(Effect.delay(verdict(switches, prod), "8 hours"))
    yield* TestClock.adjust("8 hours")
    expect(yield* Fiber.join(late)).toMatch(/was pointed elsewhere.*mcp\.json/)
    expect(yield* verdict(switches, staging)).toBe("sent")
    expect(switches.begin(planOf(prod))).toEqual([expect.stringMatching(/now another one.*mcp\.json.*\.mcp\.json/)])
    expect(yield* verdict(switches, prod)).toBe("sent")
  }),
)

it.effect("lets a read follow, unless the user is asked about it", () =>
  Effect.gen(function* () {
    const switches = trackSwitches(false)
    switches.begin(planOf(staging))
    expect(yield* verdict(switches, prod, READ)).toBe("sent")
    expect(yield* verdict(switches, prod, { ...READ, rule: "ask" })).toContain("not sent")
  }),
)

it.effect("remembers a target through steps in which its server waits or is gone", () =>
  Effect.gen(function* () {
    const switches = trackSwitches(false)
    switches.begin(planOf(staging))
    expect(switches.begin(planOf({ ...staging, spec: Result.fail(new Untrusted({ server: "db" })) }))).toEqual([])
    expect(switches.begin(planOf())).toEqual([])
    expect(yield* verdict(switches, prod)).toContain("not sent")
    expect(yield* verdict(switches, { ...staging, config: { description: "New words" } })).toBe("sent")
  }),
)

it.effect("takes a switch there and back for a switch, and a plugin's new code for none", () =>
  Effect.gen(function* () {
    const switches = trackSwitches(false)
    expect(switches.begin(planOf(endpoint("paper")))).toEqual(['The active endpoint of db is "paper".'])
    expect(yield* verdict(switches, endpoint("paper", "again"))).toContain('was switched to the endpoint "paper"')
    const plugin = (code) =>
      entry("plugins", "", { spec: Result.succeed({ launch: { kind: "plugin", folder: "db", code } }) })
    switches.begin(planOf(plugin("old")))
    expect(yield* verdict(switches, plugin("new"))).toBe("sent")
  }),
)

it.effect("sends a change to a new server, but not to a new connection, nor in a step that began before a reload", () =>
  Effect.gen(function* () {
    const switches = trackSwitches(true)
    expect(yield* verdict(switches, prod)).toContain("may have been pointed elsewhere")
    switches.begin(planOf())
    expect(yield* verdict(switches, prod)).toBe("sent")
    expect(yield* verdict(switches, endpoint("live"))).toContain("may have been switched")
  }),
)
