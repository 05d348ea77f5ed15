// From a user's message to its first tool result, in a web host that is running.
import assert from "node:assert/strict"
import { randomUUID } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import { amount, figures, interleave, medians, type ThreeWay, timed, times } from "./measure.ts"
import { callTool, type Worlds } from "./worlds.ts"

const STEP_MS = 1500
/** For a host to finish what it does after its boot, or after a turn. */
const REST_MS = 1500

const VAGUE = "Please carry on where we left off."

const CASES = [
  {
    when: "the message points at the tool",
    prompt: "Search the knowledge graph for nodes about Alice.",
    floor: 5,
  },
  { when: "the model has to search first", prompt: VAGUE, query: "find nodes in the knowledge graph", floor: 3 },
  { when: "nothing foretold the call", prompt: VAGUE, floor: 2 },
]
type Case = (typeof CASES)[number]

/** A host that has answered one message which needed no tool. */
async function runningHost(world) {
  const web = await world.web()
  const greeted = await web.open()
  greeted.finish()
  await sleep(REST_MS)
  return web
}

/** Runs in the host. Much of its RSS is garbage and room for it, which this leaves out. */
async function liveHeapMb() {
  const session = new (process.getBuiltinModule("node:inspector/promises").Session)()
  session.connect()
  await session.post("HeapProfiler.collectGarbage")
  setImmediate(() => session.disconnect())
  return process.memoryUsage().heapUsed / 2 ** 20
}

/** In a project of its own, since the calls that were made in a project count as hints there. */
async function converse(world, web, { prompt, query }: Case) {
  const { sessionId } = await web.rpc("session.create", { cwd: world.project(randomUUID()) })
  let chat
  let thoughtMs = 0
  const think = async () => (thoughtMs += await timed(() => sleep(STEP_MS)))
  const totalMs = await timed(async () => {
    chat = await web.open({ sessionId, prompt })
    await think()
    // Plain rows list every tool, and have no search.
    if (query && chat.names().includes("mcp_search")) {
      assert.match(await chat.call("mcp_search", { query }), /search_nodes/)
      await think()
    }
    assert.match(await callTool(chat, "s0", "search_nodes", { query: "Alice" }), /entities/)
  })
  const sum = (processes): number => processes.reduce((total, { rssMb }) => total + rssMb, 0)
  const children = web.children()
  const serverMb = sum(children.filter(({ command }) => command.includes("server-memory")))
  const hostMb = web.memoryMb() - sum(children)
  assert.ok(serverMb > 0)
  const heapMb = await web.evaluate(liveHeapMb)
  chat.finish()
  return { ms: totalMs - thoughtMs, serverMb, hostMb, heapMb }
}

export async function messageToResult(worlds: Worlds, rounds: number): Promise<ThreeWay[]> {
  // The plugin gets a new host for each sample, so that neither its server nor its code for calls is ready.
  const inNewHost = (world, work: Case) => async () => {
    const web = await runningHost(world)
    return converse(world, web, work).finally(() => web.stop())
  }
  // Plain rows have all that ready from their boot on.
  const plainHost = await runningHost(worlds.plain)
  const measured = []
  try {
    for (const work of CASES) {
      const plain = () => converse(worlds.plain, plainHost, work)
      const sides = [inNewHost(worlds.ours, work), inNewHost(worlds.earlier, work), plain]
      measured.push((await interleave(rounds, sides)).map(medians))
    }
  } finally {
    await plainHost.stop()
  }

  function less(work: string, values: number[], unit: string, floor: number): ThreeWay {
    const gain = values[1] / values[0]
    return { work, ...figures(values, unit), result: `${times(gain)} less`, target: `${floor}x`, met: gain >= floor }
  }
  function saved(work: string, values: number[]): ThreeWay {
    const savedMb = values[1] - values[0]
    return {
      work,
      ...figures(values, "MB"),
      result: `${amount(Math.abs(savedMb), "MB")} ${savedMb < 0 ? "more" : "less"}`,
    }
  }
  const [serverMb, hostMb, heapMb] = ["serverMb", "hostMb", "heapMb"].map((key) =>
    measured[0].map((sample) => sample[key]),
  )
  return [
    ...CASES.map(({ when, floor }, at) => {
      const waits = measured[at].map(({ ms }) => ms)
      return less(`Waiting from a message to its first result, when ${when}`, waits, "ms", floor)
    }),
    less("Memory of the running server", serverMb, "MB", 1.7),
    {
      ...saved("Memory of the host's process after the first call", hostMb),
      target: "20 MB less",
      met: hostMb[1] - hostMb[0] >= 20,
    },
    saved("Of that, its heap after a collection", heapMb),
  ]
}
