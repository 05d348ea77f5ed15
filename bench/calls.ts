import assert from "node:assert/strict"
import { setTimeout as sleep } from "node:timers/promises"
import { executeTool } from "../test/support/execute.ts"
import { NODE, realServer, until } from "../test/support/host.ts"
import { STDIO_PROGRAM } from "../test/support/servers/stdio.ts"
import { amount, type Comparison, interleave, median, timed, times } from "./measure.ts"
import { range, startRemoteServers } from "./servers.ts"
import { ourWorld, plainWorld } from "./worlds.ts"

/** One host that has the same server twice: as `ours`, and as the row `plain`. */
async function sideBySide(entry) {
  const world = await ourWorld({ ours: entry })
  world.patch({ config: { exposure: "all" }, plainServers: { plain: entry } })
  return world
}

const SIDES = ["ours", "plain"]

export async function parallelReads(rounds: number): Promise<Comparison[]> {
  await using world = await sideBySide({ command: NODE, args: [STDIO_PROGRAM] })
  const chat = await world.headless()
  const step = (side: string) => () =>
    timed(async () => {
      const results = await chat.step(...range(8).map(() => [`mcp__${side}__sleep`, { ms: 250 }]))
      assert.deepEqual(results, Array(8).fill("slept@fixture"))
    })
  const [ours, plain] = (await interleave(rounds, SIDES.map(step))).map(median)
  return [
    {
      work: "Eight 250 ms read-only calls in one step",
      ours: amount(ours),
      other: `${amount(plain)}, plain row`,
      result: `${times(plain / ours)} faster`,
      target: "5x",
      met: plain / ours >= 5,
    },
  ]
}

export async function warmCall(rounds: number): Promise<Comparison[]> {
  await using world = await sideBySide(realServer("everything"))
  const { host, sessionId } = await world.headless()
  const echo = (side: string) => async (round: number) => {
    const call = { sessionId, name: `mcp__${side}__echo`, input: { message: String(round) } }
    const { ms, text } = await host.evaluate(executeTool, call)
    assert.equal(text, `Echo: ${round}`)
    return ms
  }
  const first = { ours: await echo("ours")(-1), plain: await echo("plain")(-1) }
  const [ours, plain] = (await interleave(rounds * 400, SIDES.map(echo))).map(median)
  const ratio = (work: string, ourMs: number, plainMs: number): Comparison => ({
    work,
    ours: amount(ourMs),
    other: `${amount(plainMs)}, plain row`,
    result: `${times(ourMs / plainMs)} the time`,
  })
  return [
    ratio("A warm call", ours, plain),
    ratio("A server's first call, which starts it (one run)", first.ours, first.plain),
  ]
}

/** From asking for a switch away from an endpoint that hangs in its handshake, to an answer from the new one. */
export async function hungSwitch(rounds: number): Promise<Comparison[]> {
  using remote = await startRemoteServers()

  async function measure(world, switchTo: (web, label: string) => Promise<unknown>, runs: number): Promise<number> {
    const web = await world.web()
    const { sessionId } = await web.open()
    const answers = async () => (await web.evaluate(executeTool, { sessionId, name: "mcp__desk__who" })).text === "good"
    async function sample(): Promise<number> {
      await Promise.all([remote.nextHungRequest(), switchTo(web, "hung")])
      // The host's watcher drops a change to its patch file that comes right after another.
      await sleep(250)
      return timed(() => switchTo(web, "good").then(() => until("the new endpoint", answers, 120_000)))
    }
    const samples = []
    for (const _ of range(runs)) samples.push(await sample())
    return median(samples)
  }

  await using ourSide = await ourWorld()
  for (const label of ["good", "hung"]) await ourSide.cli(["connection", "add", "desk", label, remote.baseUrl(label)])
  const use = (web, label: string) => web.api.post("connections/use", { name: "desk", label })
  const ours = await measure(ourSide, use, rounds * 2 + 1)

  await using plainSide = await plainWorld({ desk: remote.entry("good") })
  const editRow = async (_web, label: string) => plainSide.patch({ plainServers: { desk: remote.entry(label) } })
  const plain = await measure(plainSide, editRow, 1)
  return [
    {
      work: "Switching away from an endpoint that hangs",
      ours: amount(ours),
      other: `${amount(plain)}, plain row (one run)`,
      result: `${Math.round(plain / ours)}x sooner`,
      target: "100 ms",
      met: ours < 100,
    },
  ]
}
