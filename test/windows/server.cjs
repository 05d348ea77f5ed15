// A small MCP server, quick to start under Wine. Its tool `about` tells how it was started, `hang` never answers,
// and `crash` exits. With STUBBORN set, it outlives its input. As `server.cjs daemon` it starts a helper that has no
// parent, and as `server.cjs helper` it only waits.
const { spawn } = require("node:child_process")
const fs = require("node:fs")

/** Even a test that fails leaves nothing running for longer. */
const linger = () => setTimeout(() => process.exit(), 240_000)
const startHelper = () => spawn(process.execPath, [__filename, "helper"], { detached: true, stdio: "ignore" }).unref()

const TOOLS = {
  about: () => ({ pid: process.pid, args: process.argv.slice(2), cwd: process.cwd(), env: process.env }),
  hang: () => fs.writeFileSync("hanging", ""),
  crash: () => process.exit(3),
}

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "server", version: "1" },
  }),
  ping: () => ({}),
  "tools/list": () => ({ tools: Object.keys(TOOLS).map((name) => ({ name, inputSchema: { type: "object" } })) }),
  "tools/call"({ name }) {
    const answer = TOOLS[name]()
    return answer && { content: [{ type: "text", text: JSON.stringify(answer) }] }
  },
}

function serve() {
  if (process.env.STUBBORN) {
    linger()
    startHelper()
  }
  require("node:readline")
    .createInterface({ input: process.stdin })
    .on("line", (line) => {
      const { id, method, params } = JSON.parse(line)
      const result = RESULTS[method]?.(params)
      if (result) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }))
    })
}

const start = { helper: linger, daemon: startHelper }[process.argv[2]] ?? serve
start()
