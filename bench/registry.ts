import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import path from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { createWorld, NODE, ROOT } from "../test/support/host.ts"
import { listed, npmPackage, remote, startRegistry } from "../test/support/registry.ts"
import { median, timed } from "./measure.ts"
import type { Row } from "./plugins.ts"
import { letters, phrase, word } from "./search.ts"

const QUERIES = ["天气预报", "postgres database", "send a message to slack", "股票行情", "kubernets"]
/** It is on the last page. */
const BY_NAME = listed("zy.example/weather", { description: "Weather forecasts for any city." })

/** Most publishers have one or two servers, so most namespaces are words that occur nowhere else. */
function generateListings(count: number) {
  const publishers = Array.from({ length: count / 2 }, (_, at) => `io.github.${letters(5 + (at % 6), 97, 26)}`)
  return Array.from({ length: count - 1 }, (_, at) => {
    const name = `${word("English")}-${word("English")}-${at.toString(36)}`.replace(/[^\w-]/g, "")
    const key = { name: "API_KEY", description: phrase("English", 8), isRequired: true, isSecret: true }
    return listed(`${publishers[at >> 1]}/${name}`, {
      description: phrase(at % 10 === 0 ? "Chinese" : "English", 12),
      repository: { url: `https://code.example.com/${name}`, source: "github" },
      ...(at % 2
        ? { remotes: [remote(`https://${name}.example.com/mcp`)] }
        : { packages: [npmPackage(name, { environmentVariables: [key] })] }),
    })
  }).concat(BY_NAME)
}

/** Runs in the host. Gives the longest turn of its event loop since the last call: by the clock, and in CPU time. */
function longestStall() {
  const longest = globalThis.stalls
  clearInterval(globalThis.stallTimer)
  const read = () => ({
    wall: performance.now(),
    cpu: (process.threadCpuUsage().user + process.threadCpuUsage().system) / 1000,
  })
  const stalls = (globalThis.stalls = { wall: 0, cpu: 0 })
  let last = read()
  globalThis.stallTimer = setInterval(() => {
    const now = read()
    for (const clock of ["wall", "cpu"]) stalls[clock] = Math.max(stalls[clock], now[clock] - last[clock])
    last = now
  }, 1)
  return longest
}

async function firstFind(world): Promise<{ firstMs: number; allMs: number }> {
  const start = performance.now()
  const child = spawn(NODE, [path.join(ROOT, "lib/cli.js"), "find", QUERIES[0]], { cwd: world.cwd, env: world.env })
  let [firstMs, output] = [Infinity, ""]
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      output += text
      if (output.includes(BY_NAME.name)) firstMs = Math.min(firstMs, performance.now() - start)
    })
  }
  await once(child, "close")
  return { firstMs, allMs: performance.now() - start }
}

async function measureAt(count: number, rounds: number): Promise<Row[]> {
  await using registry = await startRegistry(generateListings(count))
  await using world = await createWorld({ env: { DSH_MCP_REGISTRY: registry.url } })
  const rows: Row[] = []
  const add = (work: string, figure: number, unit = "ms") =>
    rows.push({ work: `${count.toLocaleString("en")} listings: ${work}`, figure, unit })
  const each = async (work: (query: string, round: number) => Promise<unknown>) => {
    const times: number[] = []
    for (let round = 0; round < rounds * 2; round++)
      times.push(await timed(() => work(QUERIES[round % QUERIES.length], round)))
    return median(times)
  }
  async function find(query: string) {
    const { code, stderr } = await world.cli(["find", query])
    if (code !== 0) throw new Error(stderr)
  }

  const { firstMs, allMs } = await firstFind(world)
  const { copy } = JSON.parse((await world.cli(["find", "weather", "--offline", "--json"])).stdout)
  if (copy.listings !== count || firstMs === Infinity) throw new Error("The first search did not get the whole list.")
  add("a first `dsh-mcp find`, to its first result", firstMs)
  add("the same, to the end of the download", allMs)
  add("`dsh-mcp list`, for comparison", await each(() => world.cli(["list"])))
  add("a warm `dsh-mcp find`", await each(find))
  const changing = (query: string, round: number) => {
    registry.publish({ ...BY_NAME, version: `2.0.${round}` })
    return find(query)
  }
  add("the same, after a listing has changed", await each(changing))
  const folder = path.join(world.home, "mcp-switchboard/registries")
  add("the copy on disk", fs.statSync(path.join(folder, fs.readdirSync(folder)[0])).size / 2 ** 20, "MB")

  fs.rmSync(folder, { recursive: true })
  const web = await world.web()
  await web.api.get("registry")
  await web.evaluate(longestStall)
  await sleep(5000)
  add("the host's longest stall in 5 s of doing nothing", (await web.evaluate(longestStall)).wall)
  const search = (query: string, offline = false) => web.api.post("registry/find", { query, offline })
  await search(QUERIES[0])
  while (!(await search(QUERIES[0], true)).copy.asOf);
  const searchMs = await each((query) => search(query))
  const { wall, cpu } = await web.evaluate(longestStall)
  add("its longest stall through a download and searches", wall)
  add("the same, in CPU time", cpu)
  add("a warm search through the API", searchMs)
  return rows
}

export const measureRegistry = async (rounds: number): Promise<Row[]> => [
  ...(await measureAt(10_000, rounds)),
  ...(await measureAt(100_000, rounds)),
]
