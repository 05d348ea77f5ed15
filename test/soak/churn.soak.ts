import { setTimeout as sleep } from "node:timers/promises"
import { expect, test } from "vitest"
import { executeTool } from "../support/execute.ts"
import { createWorld, until } from "../support/host.ts"
import { stillRunning } from "../support/processes.ts"
import { dice, range, SEED, SIZE } from "./plan.ts"
import { setStage } from "./stage.ts"

const PHASES = 4
const CALLS_PER_FAULT = 40
/** The others skip the model, because a session's history grows with each step and would hide a leak of ours. */
const CALLS_PER_MODEL_STEP = 20
const HEAP_GROWTH = 0.1

const allAreIdle = (ctx) =>
  ctx
    .get("agents")
    .list()
    .every(({ status }) => status !== "running")

/** Runs in the host: its heap without the sessions' histories, which it keeps by design and which a copy weighs. */
async function heapMb(ctx) {
  async function used() {
    // What a finalizer lets go of is freed by the collection after it.
    for (let pass = 0; pass < 3; pass++)
      await new Promise((resolve) => setTimeout(resolve, 100)).then(() => globalThis.gc())
    return process.memoryUsage().heapUsed / 1e6
  }
  const whole = await used()
  const copies = ctx
    .get("agents")
    .list()
    .map(({ session }) => JSON.parse(JSON.stringify(session.events)))
  const histories = (await used()) - whole
  return { sessions: copies.length, histories: +histories.toFixed(1), rest: +(whole - histories).toFixed(1) }
}

/** Runs in the host: its sockets, pipes, processes, watchers, timers and open files, by kind. */
function countHandles() {
  process.report.excludeNetwork = true
  const kinds = [
    ...process.report.getReport().libuv.map(({ type }) => type),
    ...process.getActiveResourcesInfo(),
    ...process.getBuiltinModule("fs").readdirSync("/dev/fd").fill("file"),
  ]
  return Object.fromEntries(Object.entries(Object.groupBy(kinds, String)).map(([kind, all]) => [kind, all.length]))
}

function caller({ web, user, switches }, calls) {
  return async function call(agent, server, tool) {
    const { chat, project } = agent
    const throughModel = agent.callsLeftInStep-- === 0
    if (throughModel) agent.callsLeftInStep = CALLS_PER_MODEL_STEP - 1
    const id = calls.length
    const record = { project, server, places: [(project.servers[server] ?? user[server])?.place] }
    calls.push(record)
    const firstSwitch = switches.acknowledged
    const [name, input] = [`mcp__${server}__${tool}`, { id, text: `echoed-${id}` }]
    const text = throughModel
      ? await chat.call(name, input)
      : (await web.evaluate(executeTool, { sessionId: chat.sessionId, name, input })).text
    if (server === "desk") record.places = switches.asked.slice(firstSwitch)
    record.answer = /(?:echoed-\d+|written@[\w-]+)$/.exec(text)?.[0]
    record.text = text
    // A tool that went away in a change comes back with the agent's next step.
    if (text.includes("unknown tool") && agent.servers.includes(server)) agent.callsLeftInStep = 0
    return record
  }
}

/** Compares what the agents asked for and were told with what the servers received. */
function audit({ all, projects }, calls) {
  const arrivals = all.flatMap(({ place, arrivals }) => arrivals().map(({ args }) => ({ place, id: args.id })))
  const byCall = Map.groupBy(arrivals, ({ id }) => id)
  const ownerOf = (place) => projects.find(({ servers }) => Object.values(servers).some((each) => each.place === place))
  const isAnswerOf = (answer, { id, place }) => answer === `echoed-${id}` || answer === `written@${place}`
  return {
    repeated: [...byCall.values()].filter((same) => same.length > 1),
    misrouted: arrivals.filter(({ id, place }) => !calls[id].places.includes(place)),
    crossProject: arrivals.filter(({ id, place }) => ownerOf(place) && ownerOf(place) !== calls[id].project),
    wronglyAnswered: calls.filter(({ answer }, id) => answer && !byCall.get(id)?.some((at) => isAnswerOf(answer, at))),
  }
}

test(`${SIZE.agents} agents in ${SIZE.projects} projects make ${SIZE.calls} calls through faults, seed ${SEED}`, async () => {
  await using world = await createWorld({ record: false })
  const stage = await setStage(world)
  const { web, projects } = stage
  const agents = []
  for (const index of range(SIZE.agents)) {
    const project = projects[index % projects.length]
    const servers = ["desk", ...Object.keys(stage.user), ...Object.keys(project.servers)]
    const chat = await web.open({ cwd: project.root })
    agents.push({ project, servers, chat, dice: dice(`agent-${index}`), callsLeftInStep: 0 })
  }
  const calls = []
  const call = caller(stage, calls)

  async function everyServerAnswers() {
    for (const agent of agents) {
      for (const server of agent.servers) {
        const echo = async () => (await call(agent, server, "echo")).text
        await expect.poll(echo, { timeout: 60_000, interval: 250 }).toMatch(/echoed-\d+$/)
      }
    }
  }

  async function work(agent) {
    const { pick, below } = agent.dice
    for (const _ of range(SIZE.calls / SIZE.agents / PHASES)) {
      // Now and then an agent tries a name that is probably another project's.
      const server = below(50) === 0 ? `own${below(projects.length)}` : pick(agent.servers)
      const { answer } = await call(agent, server, pick(["echo", "write"]))
      // A refusal is instant, and a real agent would not spend all its calls on one outage.
      await sleep(answer ? below(20) : 200)
    }
  }

  const faultDice = dice("faults")
  const faults = {}
  async function disturb(names, isOver) {
    const deck = []
    while (!isOver()) {
      if (deck.length === 0) deck.push(...names)
      const [name] = deck.splice(faultDice.below(deck.length), 1)
      faults[name] = (faults[name] ?? 0) + 1
      const due = calls.length + CALLS_PER_FAULT
      await stage.faults[name](dice(`${name}-${faults[name]}`))
      await until("more calls", () => isOver() || calls.length >= due, 120_000)
    }
  }

  await everyServerAnswers()
  await web.unload()
  const handlesBefore = await web.evaluate(countHandles)
  await web.load()

  const heaps = []
  for (const phase of range(PHASES)) {
    // A reload would also free whatever the running plugin has leaked, so the second half has none.
    const names = Object.keys(stage.faults).filter((name) => name !== "reload" || phase < PHASES / 2)
    let isOver = false
    await Promise.all([Promise.all(agents.map(work)).finally(() => (isOver = true)), disturb(names, () => isOver)])
    await everyServerAnswers()
    // Between turns, since a turn holds its request and every server that it has used.
    for (const { chat } of agents) chat.finish()
    await until("the turns to end", () => web.evaluate(allAreIdle))
    heaps.push(await web.evaluate(heapMb))
    for (const { chat } of agents) await chat.startTurn("Go on.")
  }

  const answered = calls.filter(({ answer }) => answer).length
  console.log({ calls: calls.length, answered, faults, starts: stage.pids().length, heapMb: heaps })
  expect.soft(audit(stage, calls)).toEqual({ repeated: [], misrouted: [], crossProject: [], wronglyAnswered: [] })
  expect.soft(answered, "most calls are answered").toBeGreaterThan(calls.length / 2)
  expect.soft(heaps.at(-1).rest, "the heap is flat").toBeLessThan(heaps[0].rest * (1 + HEAP_GROWTH))

  const wait = { timeout: 30_000, interval: 500 }
  await expect.poll(() => stillRunning(stage.pids()).length, wait).toBe(projects.length + 1)
  await web.unload()
  await expect.poll(() => stillRunning(stage.pids()), wait).toEqual([])
  const leakedHandles = async () =>
    Object.entries(await web.evaluate(countHandles)).filter(([kind, count]) => count > (handlesBefore[kind] ?? 0))
  await expect.poll(leakedHandles, wait).toEqual([])
  expect(web.signal.aborted, "the host has exited").toBe(false)
})
