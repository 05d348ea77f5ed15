// Servers without an SDK, whose answers a test writes itself.
//
//   const script = ({ method }, { ok, text, print }) => method === "tools/call" && text("done")
//   scriptedProgram(script, data)              {command, args}; handles one message at a time
//   await scriptedHttp(script, { data, before, stream, sse })      {url, origin, requests}
//
// A script returns a message, raw text or bytes, or nothing for the usual answer. In a program it sees none of the
// test's variables but `data`. `before(request, response, message, body)` may answer an HTTP request by itself.
import { text as textOf } from "node:stream/consumers"
import { listen } from "./http.ts"

function answer(script, message, more) {
  const ok = (result) => ({ jsonrpc: "2.0", id: message.id, result })
  const text = (value) => ok({ content: [{ type: "text", text: String(value) }] })
  const usual = {
    initialize: ok({
      protocolVersion: "2025-06-18",
      capabilities: { tools: {} },
      serverInfo: { name: "s", version: "1" },
    }),
    ping: ok({}),
    "tools/list": ok({ tools: [{ name: "t", inputSchema: { type: "object" } }] }),
    "tools/call": text("done"),
  }
  return script(message, { ok, text, ...more }) || usual[message.method]
}

const bytesOf = (output) => Buffer.from(output.length === undefined ? JSON.stringify(output) : output)

export const scriptedProgram = (script, data = null) => ({
  command: process.execPath,
  args: [
    "-e",
    `${answer.toString()}
    const bytesOf = ${bytesOf.toString()}
    const print = (output) => process.stdout.write(Buffer.concat([bytesOf(output), Buffer.from("\\n")]))
    require("readline").createInterface(process.stdin).on("line", (line) => {
      const output = answer(${script.toString()}, JSON.parse(line), { print, data: ${JSON.stringify(data)} })
      if (output) print(output)
    })`,
  ],
})

export async function scriptedHttp(script = () => {}, { data, before, stream, sse } = {}) {
  const requests = []
  const event = (output) => Buffer.concat([Buffer.from("data: "), bytesOf(output), Buffer.from("\n\n")])
  const open = (response) => response.writeHead(200, { "content-type": "text/event-stream" })
  let events
  const { origin } = await listen(async (request, response) => {
    const body = await textOf(request)
    const message = body ? JSON.parse(body) : undefined
    requests.push({ verb: request.method, url: request.url, headers: request.headers, ...message })
    await before?.(request, response, message, body)
    if (response.headersSent) return
    if (sse && request.method === "GET")
      return void (events = open(response)).write("event: endpoint\ndata: /messages\n\n")
    if (!message || (sse && request.url !== "/messages")) return void response.writeHead(405).end()
    const output = answer(script, message, { data })
    if (!output || sse) response.writeHead(202).end()
    if (!output) return
    if (sse) events.write(event(output))
    else if (stream) open(response).end(event(output))
    else response.writeHead(200, { "content-type": "application/json" }).end(bytesOf(output))
  })
  return { origin, url: `${origin}/mcp`, requests }
}
