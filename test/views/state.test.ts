import { expect, test } from "vitest"
import { checkHealth, connectionHealth, overallHealth, serverHealth } from "../../src/views/health.ts"
import { applyEvent } from "../../src/views/state/live.ts"

test.each([
  [[], "off"],
  [["disabled", "untrusted"], "off"],
  [["idle", "disabled"], "ready"],
  [["idle", "connected", "untested"], "good"],
  [["connected", "connecting"], "busy"],
  [["connecting", "disconnected"], "bad"],
  [["connected", "unauthorized"], "bad"],
  [["idle", "invalid"], "bad"],
])("the light for %j is %s", (states, tone) => {
  expect(overallHealth(states.map((state) => ({ state }))).tone).toBe(tone)
})

test("a change updates, adds, removes and reorders servers", () => {
  const server = (id, state = "idle") => ({ id, state })
  const first = applyEvent(undefined, { type: "snapshot", servers: [server("a"), server("b")] })
  const second = applyEvent(first, { type: "change", servers: [server("b", "connected")] })
  expect(second.servers).toEqual([server("a"), server("b", "connected")])
  const third = applyEvent(second, { type: "change", servers: [server("c")], order: ["c", "b"] })
  expect(third.servers).toEqual([server("c"), server("b", "connected")])
})

test("a server or a bridge that is working on a call shows as busy", () => {
  const server = { state: "connected", busy: true, toolCount: 5 }
  const shown = [serverHealth(server), connectionHealth(server), checkHealth({ state: "connecting", busy: true })]
  expect(shown).toEqual(Array(3).fill({ tone: "busy", label: "Busy" }))
})
