// A server without an SDK, which handles one message at a time and whose answers a test writes itself.
//
//   scriptedProgram(({ method, params }, { ok, text }) => method === "tools/call" && text("done"))
//
// The script runs in the server's process, so it sees none of the test's variables. It returns a message, raw text or
// bytes for stdout, or nothing for the usual answer.
function serve(script) {
  const initialized = {
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "s", version: "1" },
  }
  const usual = {
    initialize: initialized,
    ping: {},
    "tools/list": { tools: [] },
    "tools/call": { content: [{ type: "text", text: "done" }] },
  }
  const print = (output) => process.stdout.write(output.length === undefined ? `${JSON.stringify(output)}\n` : output)
  const lines = process.getBuiltinModule("readline").createInterface(process.stdin)
  lines.on("line", (line) => {
    const message = JSON.parse(line)
    const ok = (result) => ({ jsonrpc: "2.0", id: message.id, result })
    const text = (value) => ok({ content: [{ type: "text", text: String(value) }] })
    const answer = script(message, { ok, text, print }) || (usual[message.method] && ok(usual[message.method]))
    if (answer) print(answer)
  })
}

export const scriptedProgram = (script) => ({
  command: process.execPath,
  args: ["-e", `(${serve.toString()})(${script.toString()})`],
})
