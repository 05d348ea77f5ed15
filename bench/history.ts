import assert from "node:assert/strict"
import fs from "node:fs"
import path from "node:path"
import { HISTORY_BOUNDS } from "../src/domain/history.ts"
import { lineOf } from "../src/services/history/lines.ts"
import { DAY_MS } from "../src/services/history/segments.ts"
import { executeTool } from "../test/support/execute.ts"
import { realServer, write } from "../test/support/host.ts"
import { succeeded } from "../test/support/processes.ts"
import { interleave, median, timed } from "./measure.ts"
import type { Row } from "./plugins.ts"
import { range } from "./servers.ts"
import { ourWorld } from "./worlds.ts"

const ORDER = { message: "buy", code: "600519.SH", price: 1680.5, volume: 100, account: "A1", remark: "买入一手" }
const BASKET = { message: "buy", orders: range(50).map((at) => ({ ...ORDER, code: `${600_000 + at}.SH` })) }
const DOCUMENT = { message: "save", content: "A line of some document that is being written.\n".repeat(2000) }

/** Warm calls in one host, with the history on and off in turn. */
async function recordingCost(world): Promise<Row[]> {
  const { host, sessionId, end } = await world.headless()
  const rows: Row[] = []
  for (const [what, input] of [
    ["an order's six arguments", ORDER],
    ["fifty orders", BASKET],
    ["a 100 kB document", DOCUMENT],
  ] as const) {
    const batch = (enabled: boolean) => async () => {
      write(path.join(world.home, "mcp-switchboard/history.json"), { version: 1, data: { enabled } })
      const samples = []
      for (const _ of range(100))
        samples.push((await host.evaluate(executeTool, { sessionId, name: "mcp__all__echo", input })).ms)
      return median(samples)
    }
    const [on, off] = await interleave(15, [batch(true), batch(false)])
    rows.push({
      work: `History: added to a warm call with ${what}`,
      figure: median(on.map((ms, at) => ms - off[at])),
      unit: "ms",
    })
  }
  await end()
  return rows
}

/** Fills the project's history to its bound with a month of small calls, and gives their number. */
function fill(world): number {
  const folder = path.join(world.home, "mcp-switchboard/history")
  const [, key] = fs.readdirSync(folder)[0].split("_")
  fs.rmSync(folder, { recursive: true })
  const parts = HISTORY_BOUNDS.bytes / 2 ** 18 - 3
  let count = 0
  for (const part of range(parts)) {
    const time = Date.now() - ((parts - part) / parts) * 29 * DAY_MS
    let text = ""
    while (text.length < 2 ** 18 - 4000) {
      const [id, at] = [`bench${count++}`, new Date(time + text.length / 1000).toISOString()]
      const who = { via: "model", conversation: `session-${part}`, approvedBy: "mode", pid: 1 } as const
      const where = {
        project: world.cwd,
        server: `s${count % 10}`,
        target: "npx -y some-server",
        tool: `tool_${count % 37}`,
      }
      text += lineOf({ id, at, ...where, ...who, arguments: JSON.stringify({ ...ORDER, remark: `n${count}x` }) })
      text += lineOf({ ends: id, outcome: count === 1 ? "unanswered" : "ok", ms: count % 900 })
    }
    write(path.join(folder, `${new Date(time).toISOString().slice(0, 10)}_${key}_${part}.jsonl`), text)
  }
  return count
}

export async function measureHistory(rounds: number): Promise<Row[]> {
  await using world = await ourWorld({ all: realServer("everything") })
  const rows = await recordingCost(world)
  const count = fill(world).toLocaleString("en")
  const web = await world.web()
  const cli = (line: string) => async () => assert.match(succeeded(await world.cli(line.split(" "))), /s\d|all/)
  const api = (route: string, query: object) => () => web.api.get(route, query)
  const works = {
    "`dsh-mcp list`, for comparison": cli("list"),
    "`dsh-mcp history`": cli("history"),
    "`--grep` that finds only the oldest": cli("history --grep n1x"),
    "`--outcome` that finds only the oldest": cli("history --outcome uncertain"),
    "`--usage`": cli("history --usage"),
    "`--csv` of all": cli(`history -o ${path.join(world.dir, "all.csv")}`),
    "API, a server's newest 100": api("history", { server: "s3" }),
    "API, a text that finds only the oldest": api("history", { text: "n1x" }),
    "API, the charts' figures again": api("history/usage", {}),
  }
  for (const [work, run] of Object.entries(works)) {
    const [samples] = await interleave(rounds, [() => timed(run)])
    rows.push({ work: `History of ${count} calls: ${work}`, figure: median(samples), unit: "ms" })
  }
  return rows
}
