import * as Result from "effect/Result"
import { expect, it } from "vitest"
import { baseUrlOf } from "../../src/domain/connection.ts"

it.each([
  ["127.0.0.1:8000", "http://127.0.0.1:8000"],
  [" http://office:8000/ ", "http://office:8000"],
  ["https://office/qmt/mcp/", "https://office/qmt"],
  ["192。168。1。5：8000", "http://192.168.1.5:8000"],
  ["http://mcp", "http://mcp"],
  ["21112", "http://127.0.0.1:21112"],
  ["：２１１１２/mcp", "http://127.0.0.1:21112"],
  ["https://21112", "https://127.0.0.1:21112"],
  ["99999", undefined],
  ["163.com", "http://163.com"],
  ["office/mcp?key=${KEY}", "http://office?key=${KEY}"],
  ["${BRIDGE}", "${BRIDGE}"],
  ["", undefined],
  ["ftp://office", undefined],
  ["two words", undefined],
])("reads the address %j", (typed, baseUrl) => {
  expect(Result.getOrUndefined(baseUrlOf(typed, "/mcp"))).toBe(baseUrl)
})
