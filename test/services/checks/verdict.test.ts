import { expect, test } from "vitest"
import { verdictOf } from "../../../src/services/checks/verdict.ts"

const stateOf = (body, needsJson = true) =>
  verdictOf({ status: 200, body: typeof body === "object" ? JSON.stringify(body) : body }, needsJson).state

test.for([
  { connected: true },
  { data: [] },
  { code: 0, message: "ok", data: { "000001.SZ": { lastPrice: 11.2 } } },
  { code: 200, error: null, errors: [], errcode: 0 },
  { success: true, data: { code: 600519, status: "down" } },
  { code: "000001", status: "ok" },
])("%j is green", (body) => expect(stateOf(body)).toBe("connected"))

test.for([
  "<!DOCTYPE html><title>Sign in</title>",
  "",
  "OK",
  '{"data": [',
  "null",
  undefined,
  { success: false },
  { ok: false },
  { connected: false },
  { data: { connected: false } },
  { error: "xtdata is not connected" },
  { error: { message: "no" } },
  { status: "error" },
  { code: -1, message: "未登录" },
  { code: 500 },
  { errcode: 40001 },
])("%j is red", (body) => expect(stateOf(body)).toBe("disconnected"))

test("another connection's check may answer in plain text, but not with a web page", () => {
  expect([stateOf("OK", false), stateOf("<html>Sign in</html>", false)]).toEqual(["connected", "disconnected"])
})
