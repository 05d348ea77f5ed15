import { expect, test } from "vitest"
import { scriptedProgram } from "../support/servers/scripted.ts"
import { hasTerminal, newUser, official } from "./user.ts"

const asking = scriptedProgram(({ id, method, result }, { text }) => {
  if (result) return { ...text(JSON.stringify(result)), id: globalThis.call }
  if (method !== "tools/call") return
  globalThis.call = id
  const properties = {
    name: { type: "string" },
    tags: { type: "array", items: { type: "string", enum: ["red", "green", "blue"] } },
    size: { type: "integer", default: 3 },
  }
  const params = { message: "Tell me\u001b[2J more.", requestedSchema: { type: "object", properties } }
  return { jsonrpc: "2.0", id: 0, method: "elicitation/create", params }
})

function userWithQuestions() {
  const user = newUser()
  user.userServers({ s: asking, everything: official("everything") })
  return user
}

test.runIf(hasTerminal)("call asks a server's form in the terminal", async () => {
  const { shows, type, ended } = userWithQuestions().onTerminal("call s t")
  for (const [prompt, answer] of [
    [/name[^]*> /, "小明"],
    [/with commas: /, "1，bl"],
    [/size[^]*> /, ""],
  ]) {
    await shows(prompt)
    type(`${answer}\r`)
  }
  const { code, stdout } = await ended
  expect([code, stdout]).toEqual([0, expect.stringContaining('{"size":3,"name":"小明","tags":["red","blue"]}')])
  expect(stdout).toContain("Tell me\\u001b[2J more.")
})

test.runIf(hasTerminal)("Ctrl+C at a question cancels it", async () => {
  const { shows, type, ended } = userWithQuestions().onTerminal("call s t")
  await shows(/name[^]*> /)
  type("\u0003")
  expect((await ended).stdout).toContain('{"action":"cancel"}')
})

test("with no terminal, call shows a link and declines it", async () => {
  const user = userWithQuestions()
  const { stdout, stderr } = await user.attempt(
    "call everything trigger-url-elicitation url=https://example.com/connect",
  )
  expect(stderr).toMatch(/page on example\.com: https:\/\/example\.com\/connect[^]*no terminal/)
  expect(stdout).toContain("declined")
})
