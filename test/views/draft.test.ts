import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { expect, test } from "vitest"
import { applyMarks } from "../../src/domain/secret-marks.ts"
import { configOf, draftOf } from "../../src/views/add/draft.ts"
import { judged, marksOf } from "../../src/views/add/marks.ts"

function refusal(changes, options = {}) {
  const draft = draftOf({ command: "x" })
  const { reason } = Effect.runSync(
    Effect.flip(configOf({ ...draft, ...changes, options: { ...draft.options, ...options } })),
  )
  return `${reason.field}: ${reason.en}`
}

test.each([
  { command: "node", args: ["-e", "a\nb", "", " c "], env: { EMPTY: "", KEY: "***" }, cwd: "sub", envFile: ".env" },
  { type: "sse", url: "https://a.example/${P}", headers: { A: "b" }, oauth: false, tools: { allow: [] } },
  { docs: "./handbook", description: "手册", mode: "lazy", disabled: true, subagents: [], idleTimeoutMs: 0 },
  { command: "x", toolCallTimeoutMs: 1001, startupTimeoutMs: 7, reconnect: { maxAttempts: 2 } },
  { command: "x", share: "project", required: false, maxResultBytes: 900, notSecret: ["-p"] },
  { url: "https://a.example", oauth: { resource: false }, share: "all", required: true },
  { url: "https://a.example", oauth: { resource: "api://a", scopes: ["read"] } },
])("an untouched form gives back its entry: %j", (config) => {
  expect(Effect.runSync(configOf(draftOf(config)))).toEqual(config)
})

test("a change of kind leaves the old kind's fields behind", () => {
  const draft = { ...draftOf({ command: "x", args: ["y"], env: { A: "b" } }), kind: "url", url: " http://a.example " }
  expect(Effect.runSync(configOf(draft))).toEqual({ url: "http://a.example" })
})

test("refuses what would be lost or misread", () => {
  const twice = [
    ["A", "1"],
    [" A", "2"],
  ]
  expect(refusal({ env: twice })).toBe("env: A is given twice.")
  expect(refusal({ env: [["", "orphan"]] })).toBe("env: A value has no name.")
  for (const typed of ["soon", "0", "-1", "0.0001", "1,5", "9999999"])
    expect(refusal({}, { toolCallTimeoutMs: typed })).toMatch(/^toolCallTimeoutMs: Give the seconds/)
  expect(refusal({}, { maxResultBytes: "1.5" })).toMatch(/^maxResultBytes: Give a whole number/)
  expect(refusal({}, { others: "[]" })).toBe("others: Give a JSON object.")
  expect(refusal({}, { others: "{" })).toMatch(/^others: This is not valid JSON/)
  expect(refusal({ kind: "url", resource: "a" }, { others: '{"oauth": false}' })).toMatch(/^resource: OAuth is off/)
})

test("any literal value can be marked, and a mark goes with its value", () => {
  const config = {
    command: "npx",
    args: ["-y", "db", "-p", "north", "--key=${K}"],
    env: { API_KEY: "abcd1234", DESK: "east" },
  }
  expect(Object.fromEntries(judged(config))).toEqual({ db: false, "-p": true, API_KEY: true, DESK: false })
  const marks = marksOf(config, new Map(Object.entries({ DESK: true, "-p": false, REMOVED: true })))
  expect(marks).toEqual({ secret: ["DESK"], plain: ["-p"] })
  expect(Result.getOrThrow(applyMarks(config, marks)).secrets).toEqual(["east"])
})
