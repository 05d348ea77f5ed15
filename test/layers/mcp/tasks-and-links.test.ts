import { createRequire } from "node:module"
import { toNodeHandler } from "@modelcontextprotocol/node"
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server"
import { InMemoryTaskStore, TasksExtension } from "@modelcontextprotocol/server/ext/tasks"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { describe, expect, it, onTestFinished } from "vitest"
import { describe as worded } from "../../../src/domain/explain.ts"
import { listen } from "../../support/servers/http.ts"
import { scriptedHttp } from "../../support/servers/scripted.ts"
import { failure, harness, local, remote, run, until } from "./harness.ts"

const script = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js")
const everything = () => harness().connect(local({ command: process.execPath, args: [script] }))
const asTask = (name) => ({ name, description: "", inputSchema: {}, execution: { taskSupport: "required" } })

function user(content = {}) {
  const questions = []
  const elicit = (question) =>
    Effect.as(
      Effect.sync(() => questions.push(question)),
      { action: "accept", content },
    )
  return { questions, elicit }
}

describe("a tool that needs a task", () => {
  it("runs in server-everything past the time limit, on its progress, and asks its question", async () => {
    const { elicit } = user({ interpretation: "snake" })
    const options = { tool: asTask("simulate-research-query"), timeoutMs: 3000, elicit }
    const report = await (await everything()).text("", { topic: "python", ambiguous: true }, options)
    expect(report).toContain("Research Report: python (snake)")
  })

  async function stuck(task) {
    const server = await scriptedHttp(({ id, method }, { ok }) => {
      if (method === "tools/call") return ok({ task: { taskId: "7", status: "working", ttl: null, pollInterval: 50 } })
      if (method === "tasks/result") return { jsonrpc: "2.0", id, error: { code: -32603, message: "no result" } }
      return method?.startsWith("tasks/") && ok({ taskId: "7", pollInterval: 50, ...task })
    })
    const link = await harness().connect(remote(server))
    const count = (method) => server.requests.filter((request) => request.method === method).length
    return { count, call: (more) => link.call("", {}, { tool: asTask("t"), ...more }) }
  }

  it("is cancelled when its caller stops, or it makes no progress", async () => {
    const { count, call } = await stuck({ status: "working" })
    const fiber = Effect.runFork(call())
    await until(() => expect(count("tasks/get")).toBeGreaterThan(0))
    await run(Fiber.interrupt(fiber))
    await until(() => expect(count("tasks/cancel")).toBe(1))
    expect(await failure(call({ timeoutMs: 1000 }))).toMatchObject({ mayHaveRun: true, reason: { _tag: "TimedOut" } })
    await until(() => expect([count("tasks/cancel"), count("tools/call")]).toEqual([2, 2]))
  })

  it("says why it failed", async () => {
    const { call } = await stuck({ status: "failed", statusMessage: "The disk is full." })
    expect(await failure(call())).toMatchObject({ detail: "The task ended as failed. The disk is full." })
  })

  it("runs in the 2026 revision, where a question is part of the task", async () => {
    const store = new InMemoryTaskStore()
    onTestFinished(() => store.close())
    const requestedSchema = {
      type: "object",
      properties: { name: { type: "string" }, title: { type: "string", default: "Dr" } },
    }
    async function work(task) {
      const { who } = await task.requireInput({
        who: { method: "elicitation/create", params: { message: "Who?", requestedSchema } },
      })
      await task.complete({ content: [{ type: "text", text: `${who.content.title} ${who.content.name}` }] })
    }
    function create() {
      const tasks = new TasksExtension(store)
      const server = new McpServer({ name: "s", version: "1" }, { extensions: [tasks] })
      server.registerTool("t", {}, async (context) => {
        const created = await tasks.create(context, { pollIntervalMs: 50 })
        void work(store.handle(created.taskId))
        return created
      })
      return server
    }
    const { origin } = await listen(toNodeHandler(createMcpHandler(create, { legacy: "reject" })))
    const link = await harness().connect(remote({ url: origin }))
    expect(await link.text("t", {}, { elicit: user({ name: "Li" }).elicit })).toBe("Dr Li")
  })
})

describe("a link that server-everything wants opened", () => {
  it("is put to the user, whether it asks or fails for want of it", async () => {
    const link = await everything()
    const { questions, elicit } = user()
    const args = { url: "https://example.com/connect", message: "Connect." }
    await until(async () => expect(JSON.stringify(await run(link.listTools))).toContain("trigger-url-elicitation"))
    expect(await link.text("trigger-url-elicitation", args, { elicit })).toContain("User completed")
    const error = await failure(link.call("trigger-url-elicitation", { ...args, errorPath: true }, { elicit }))
    expect(worded(error)).toMatch(
      /https:\/\/modelcontextprotocol\.io\/ \(the user says that this is done\).*call again/s,
    )
    expect(await link.text("trigger-url-elicitation", { url: "file:///program" }, { elicit })).toContain("declined")
    expect(questions.map(({ url }) => url)).toEqual([args.url, "https://modelcontextprotocol.io/"])
  })
})
