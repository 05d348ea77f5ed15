import { expect, it } from "vitest"
import { createWorld } from "../support/host.ts"
import { httpServer } from "../support/servers/http.ts"
import { stdioServer } from "../support/servers/stdio.ts"

it("restarts, switches and shows the log of a server, and refuses what it cannot do", async () => {
  await using world = await createWorld()
  const bridge = await httpServer({ only: ["who"] })
  world.userServers({ local: stdioServer({ only: ["env", "log"] }).config, broken: { command: "no-such-program" } })
  world.projectServers({
    行情: { command: "quotes", disabled: true },
    theirs: { command: "from-the-project", disabled: true },
  })
  await world.cli(["connection", "add", "desk", "paper", bridge.origin])
  await world.cli(["test"])
  const web = await world.web()
  const chat = await web.open()
  const says = async (line, kind = "success") => {
    const answer = await chat.command(`/mcp ${line}`)
    expect(answer).toMatchObject({ kind })
    return answer.text
  }
  const pid = async () => JSON.parse(await chat.call("mcp__local__env")).pid

  const first = await pid()
  for (const text of ["earlier", "the latest"]) await chat.call("mcp__local__log", { text })
  expect(await says("logs local")).toMatch(/earlier\n.*the latest/)
  expect(await says("logs local 1")).not.toContain("earlier")
  expect(await says("Restart local")).toContain("Restarted local")
  expect(await pid()).not.toBe(first)
  expect(await says("disable local")).toContain("Disabled local in")
  expect(await says("")).toContain("local: disabled")
  expect(await says("")).toContain("(行情): ")
  expect(await says("enable local")).toContain("Enabled local in")
  expect(await says("enable theirs")).toContain("dsh-mcp trust")

  expect(await says("restart broken", "error")).toContain("no-such-program")
  expect(await says("restart", "error")).toContain("/mcp restart <server>")
  expect(await says("disable local broken", "error")).toContain("/mcp disable <server>")
  expect(await says("logs locl", "error")).toContain("local")
  expect(await says("login local", "error")).toContain("local")
  expect(await says("prompt local greet", "error")).toContain("/mcp prompt local greet name=<required>")

  await web.api.post("servers/stop", { name: "desk" })
  await bridge.stop()
  expect(await says("")).toMatch(/desk → paper: (disconnected|connecting) · .*refused/)
})
