import { expect, it } from "vitest"
import { createWorld, UNLISTED } from "../support/host.ts"
import { httpServer } from "../support/servers/http.ts"

it("records the model's calls with who or what allowed each, and serves them over HTTP", async () => {
  await using world = await createWorld()
  const server = await httpServer({
    extraTools: [{ name: "order", inputSchema: { properties: { id: { type: "integer" } } } }],
  })
  world.userServers({ db: { url: server.url }, other: UNLISTED })
  const web = await world.web()
  const chat = await web.open()
  await chat.call("mcp__db__who")
  await chat.call("mcp_call", { server: "db", tool: "order", arguments: { id: "12345678901234567890" } })
  for (const answer of ["allow", "reject"]) {
    const result = chat.step(["mcp__db__destroy"])
    await (await chat.nextAsk())[answer]()
    await result
  }
  const child = await chat.delegate("A task.")
  await child.call("mcp__db__write")
  child.finish()
  await child.result
  await web.api.post("servers/call", { name: "db", tool: "fail" })

  const { calls } = await web.api.get("history")
  const conversation = chat.sessionId
  expect(calls.toReversed()).toMatchObject([
    { tool: "who", approvedBy: "nothing", outcome: "ok", via: "model", conversation, project: world.cwd },
    { tool: "order", approvedBy: "mode", argumentsText: '{"id":12345678901234567890}' },
    { tool: "destroy", approvedBy: "user", outcome: "ok" },
    { tool: "destroy", outcome: "refused" },
    { tool: "write", conversation, subagent: expect.any(String) },
    { tool: "fail", outcome: "error", via: "api" },
  ])
  expect([calls[2].approvedBy, calls[5].subagent]).toEqual([undefined, undefined])
  expect((await web.api.get("history", { conversation, limit: 2 })).hasMore).toBe(true)
  expect((await web.api.get("servers/calls", { name: "db" })).map(({ tool }) => tool).join()).toBe(
    "who,order,destroy,write,fail",
  )
  expect(await web.api.get("history/csv", { tool: "order" })).toContain("12345678901234567890")
  await expect(web.api.get("history", { since: "soon" })).rejects.toMatchObject({ status: 400 })
})
