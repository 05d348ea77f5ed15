#!/usr/bin/env node
// The MCP server in the test registry's packages. It needs no other package, so that an install is quick.
// Its tool `about` tells how it was started, and the manifest's `tools` adds the names of more.
const fs = require("node:fs")
const { version, description, dependencies = {}, tools = [] } = require("./package.json")

const { STARTS_LOG, FAILS, NEEDS_NPX } = process.env
if (STARTS_LOG) fs.appendFileSync(STARTS_LOG, "start\n")
for (const name of Object.keys(dependencies)) require(name)
// npx passes its flags on, and it has this one when a start goes back to it.
const isUnderNpx = process.env.npm_config_prefer_offline === "true"
if (FAILS || (NEEDS_NPX && !isUnderNpx)) {
  console.error(`Error: ${FAILS ?? "it needs npx"}`)
  process.exit(3)
}

const about = { version, description, parent: process.ppid, argv: process.argv, cwd: process.cwd(), env: process.env }
if (process.argv.includes("--about")) {
  console.log(JSON.stringify(about))
  process.exit()
}

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "package", version },
  }),
  "tools/list": () => ({ tools: ["about", ...tools].map((name) => ({ name, inputSchema: { type: "object" } })) }),
  "tools/call": () => ({ content: [{ type: "text", text: JSON.stringify(about) }] }),
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { id, method, params } = JSON.parse(line)
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: RESULTS[method]?.(params) ?? {} }))
  })
