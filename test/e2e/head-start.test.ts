import { expect, test } from "vitest"
import { createWorld, until } from "../support/host.ts"
import { isRunning, stdioServer } from "../support/servers/stdio.ts"

const offering = (name, description) =>
  stdioServer({ only: [], plain: true, extraTools: [{ name, description, inputSchema: { type: "object" } }] })

test("starts what a message, a search or an earlier call points at, and stops a wrong guess with the turn", async () => {
  await using world = await createWorld()
  const sky = offering("weather_forecast", "Get the weather forecast for a city.")
  const rail = offering("find_trains", "List the departures of trains.")
  const waiting = offering("weather_alerts", "Get weather alerts for a city.")
  world.userServers({ sky: sky.config, rail: { ...rail.config, mode: "lazy" } })
  await world.cli(["test"])
  world.projectServers({ waiting: waiting.config })
  const web = await world.web()
  const running = (server) => server.pids().filter(isRunning).length

  const chat = await web.open({ prompt: "Hello." })
  await chat.call("mcp_manage", { action: "list" })
  await chat.say("What is the weather forecast for Beijing?")
  await until("the guess", () => running(sky) === 1)
  expect([sky.pids().length, rail.pids().length, waiting.pids().length]).toEqual([2, 1, 0])

  await chat.call("mcp_search", { query: "train departures" })
  await until("the start for a hit", () => running(rail) === 1)
  await chat.call("mcp_call", { server: "rail", tool: "find_trains" })
  chat.finish()
  await until("the end of the wrong guess", () => running(sky) === 0)
  expect([running(rail), rail.pids().length]).toEqual([1, 2])

  await web.api.post("servers/stop", { name: "rail" })
  await chat.startTurn("And tomorrow?")
  await until("the start for an earlier call", () => running(rail) === 1)
  expect(chat.text("user")).not.toContain("sky was restarted")
})
