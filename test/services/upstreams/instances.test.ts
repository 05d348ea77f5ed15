import path from "node:path"
import { expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { Exited, Unanswered, Unauthorized } from "../../../src/domain/errors.ts"
import { describe } from "../../../src/domain/explain.ts"
import { Incidents } from "../../../src/services/background/incidents.ts"
import { Calls } from "../../../src/services/projects/calls.ts"
import { Projects } from "../../../src/services/projects/projects.ts"
import { loginKey, Vault } from "../../../src/services/secrets/vault.ts"
import { trackContinuity } from "../../../src/services/session/continuity.ts"
import { StatusCache } from "../../../src/services/status/status-cache.ts"
import { Pools } from "../../../src/services/upstreams/pools.ts"
import { eventually, settle } from "../../support/stages.ts"
import { write } from "../../support/write.ts"
import { LOCAL, pass, REFUSED, REMOTE, supervised } from "./scripted.ts"

const ANOTHER = [expect.stringContaining("Another conversation")]
const RESTARTED = [expect.stringContaining("was restarted")]

/** An agent in a conversation. `step` gives its notices, and `call` the link that served it. */
function agentOf(upstream, conversation) {
  const continuity = trackContinuity(conversation, false)
  let turn
  const step = Effect.gen(function* () {
    if (!turn) yield* Scope.provide((yield* Pools).turn(conversation), (turn = yield* Scope.make()))
    return continuity.begin([upstream])
  })
  const call = Effect.suspend(() => upstream.request(Effect.succeed, undefined, continuity.claimant(upstream)))
  const end = Effect.suspend(() => Effect.tap(Scope.close(turn, Exit.void), () => Effect.succeed((turn = undefined))))
  return { step, call, end, use: Effect.andThen(step, call), useOnce: Effect.tap(Effect.andThen(step, call), end) }
}

const upstreamIn = Effect.fnUntraced(function* (root) {
  const { upstream } = (yield* (yield* (yield* Projects).open(root)).current).servers[0]
  yield* settle
  return upstream
})

supervised(
  "keeps an instance for a conversation and its subagents through a turn, and passes it on only with notice",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ upstream, server }) {
    const [a, child, b, c] = ["a", "a", "b", "c"].map((id) => agentOf(upstream, id))
    const first = yield* child.useOnce.pipe(Effect.tap(a.step))
    expect(yield* b.step).toEqual([])
    expect(yield* a.call).toBe(first)
    yield* a.end
    // It was taken when b planned its call, so b knows nothing of what it holds.
    const second = yield* b.call
    expect(second).not.toBe(first)

    expect(yield* c.step).toEqual(ANOTHER)
    expect(yield* c.call).toBe(first)
    expect(yield* c.step).toEqual([])
    yield* Effect.all([b.end, c.end])
    expect(yield* a.step).toEqual(ANOTHER)
    expect(yield* a.step).toEqual([])
    expect(yield* a.call).toBe(first)
    expect([yield* b.step, yield* b.call, server.open().length]).toEqual([[], second, 2])
  }),
)

supervised(
  "keeps a conversation's instance from the start of its turn",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ upstream }) {
    const [a, b] = ["a", "b"].map((id) => agentOf(upstream, id))
    const own = yield* a.useOnce
    yield* Effect.all([b.step, a.step])
    expect(yield* b.call).not.toBe(own)
    expect(yield* a.call).toBe(own)
  }),
)

for (const [share, entry, hasSession, links, notices] of [
  ["conversation", { ...LOCAL, share: "conversation" }, true, 2, []],
  ["all", { ...LOCAL, share: "all" }, true, 1, ANOTHER],
  ["a remote server with no session", REMOTE, false, 1, []],
] as const) {
  supervised(
    `shares ${links} instance(s) of ${share} between two conversations`,
    { one: entry },
    Effect.fnUntraced(function* ({ upstream }) {
      const [a, b] = ["a", "b"].map((id) => agentOf(upstream, id))
      expect(new Set([yield* links === 1 ? a.use : a.useOnce, yield* b.use]).size).toBe(links)
      expect(yield* a.step).toEqual(notices)
    }),
    (server) => Effect.sync(() => (server.hasSession = hasSession)),
  )
}

supervised(
  "tells of a restart once, whatever its cause, and afterwards if it came between the plan and the call",
  { local: { ...LOCAL, idleTimeoutMs: 5000 } },
  Effect.fnUntraced(function* ({ upstream, server }) {
    const a = agentOf(upstream, "a")
    const crash = Effect.suspend(() => Effect.andThen(server.links.at(-1).lose, pass(1000)))
    for (const cause of [crash, upstream.restart(), upstream.stop(), Effect.andThen(a.end, pass(6000))]) {
      yield* Effect.andThen(a.use, cause)
      expect([yield* a.step, yield* a.step]).toEqual([RESTARTED, []])
    }
    yield* Effect.all([a.use, crash, a.call])
    expect(yield* a.step).toEqual([expect.stringContaining("restarted before your last call")])
  }),
)

supervised(
  "bounds instances for a server and in all: idle ones go first, and with none idle a call waits, then is refused",
  { one: { ...LOCAL, share: "conversation" }, two: { command: "other" } },
  Effect.fnUntraced(function* ({ upstreams: [one, two], server }) {
    const [a, b, c, d] = ["a", "b", "c", "d"].map((id) => agentOf(one, id))
    const [idle, taken] = [yield* a.useOnce, yield* b.use]
    yield* Effect.andThen(c.use, settle)
    expect([idle.closed, taken.closed, yield* a.step]).toEqual([true, undefined, RESTARTED])

    const refusedAfterWaiting = Effect.fnUntraced(function* (agent) {
      const waiting = yield* Effect.forkChild(Effect.flip(agent.use))
      yield* pass(11_000)
      return describe(yield* Fiber.join(waiting))
    })
    expect(yield* refusedAfterWaiting(d)).toMatch(/all 2 instances of one .* maxInstancesPerServer/)
    yield* agentOf(two, "e").use
    expect(yield* refusedAfterWaiting(agentOf(two, "f"))).toMatch(/3 server instances .* maxInstances /)

    const waiting = yield* Effect.forkChild(d.use)
    yield* Effect.all([pass(1000), b.end, pass(1000), Fiber.join(waiting)])
    expect(server.open()).toHaveLength(3)
  }),
  undefined,
  { maxInstancesPerServer: 2, maxInstances: 3 },
)

supervised(
  "leaves one instance of an eager server running, however many conversations and projects there were",
  { local: { ...LOCAL, mode: "eager", share: "conversation" } },
  Effect.fnUntraced(function* ({ place, server }) {
    for (let count = 0; count < 20; count++) {
      yield* agentOf(yield* upstreamIn(place.project(`p${count % 4}`)), `c${count}`).useOnce
      yield* pass(100)
    }
    expect(server.open()).toHaveLength(8)
    yield* pass(31 * 60_000, 60_000)
    expect(server.open()).toEqual([server.links.at(-1)])
  }),
)

supervised(
  "runs a user's server in each project, which starts from the known tool list and keeps its own to itself",
  { local: { command: "server", args: ["${workspaceFolder}"] } },
  Effect.fnUntraced(function* ({ place, server }) {
    const names = (upstream) => upstream.tools.catalog().tools.map(({ name }) => name)
    const other = yield* upstreamIn(place.project("other"))
    expect([names(other), server.links.length]).toEqual([["tool"], 1])
    server.toolsIn = () => [{ name: "private" }]
    expect((yield* agentOf(other, "a").use).cwd).toBe(place.project("other"))
    expect([names(other), names(yield* upstreamIn(place.project("third")))]).toEqual([["private"], ["tool"]])
  }),
)

supervised(
  "names share: all when a second instance finds its port taken, unless the first is of no use to anyone",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ place, server }) {
    yield* onFixedPort(server)
    const upstream = yield* upstreamIn(place.project("other"))
    const first = yield* agentOf(upstream, "a").use
    expect(describe(yield* Effect.flip(agentOf(upstream, "b").use))).toMatch(/EADDRINUSE[^]*share: "all"/)
    const attempts = server.attempts.length
    yield* pass(20_000, 1000)
    expect([server.open(), server.attempts.length]).toEqual([[first], attempts])
  }),
)

/** Only one link can be open. */
const onFixedPort = (server) =>
  Effect.sync(() => {
    const taken = new Exited({ code: 1, signal: null, lastLines: ["Error: listen EADDRINUSE :::3000"] })
    server.fault = Effect.suspend(() => (server.open().length > 0 ? taken : Effect.void))
  })

const guess = (upstream) => Effect.andThen(upstream.anticipate({ conversation: "g", wasTold: () => false }), settle)

supervised(
  "waits for a server that is ending to let go of its port, also under another name",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ place, upstream, server }) {
    const first = yield* agentOf(upstream, "a").use
    first.closing = Effect.sleep(1000)
    write(path.join(place.home, "mcp.json"), { mcpServers: { renamed: LOCAL } })
    const renamed = yield* Effect.tap(upstreamIn(place.project("project")), pass(100))
    const call = yield* Effect.forkChild(agentOf(renamed, "a").use)
    yield* pass(1500)
    expect(server.open()).toEqual([yield* Fiber.join(call)])
  }),
  onFixedPort,
)

supervised(
  "takes the port from a guess, and says why a server that all share is there twice",
  { local: { ...LOCAL, share: "all", roots: true } },
  Effect.fnUntraced(function* ({ place, upstream, server }) {
    yield* Effect.andThen(upstream.stop(), guess(upstream))
    expect(server.open()).toHaveLength(1)
    const used = yield* agentOf(yield* upstreamIn(place.project("other")), "a").use
    expect(server.open()).toEqual([used])
    expect(describe(yield* Effect.flip(agentOf(upstream, "b").use))).toContain("its settings differ")
  }),
  onFixedPort,
)

supervised(
  "points at a running host when a port is taken by no instance of ours",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ upstream, server }) {
    yield* upstream.stop()
    server.fault = new Exited({ code: 1, signal: null, lastLines: ["Address already in use"] })
    expect(describe(yield* Effect.flip(upstream.list))).toContain("dsh-mcp stop")
  }),
)

supervised(
  "gives a guess's place to a call, before that of a conversation's idle instance",
  { one: LOCAL, two: { command: "two" }, three: { command: "three" } },
  Effect.fnUntraced(function* ({ upstreams, server }) {
    const [one, two, three] = upstreams
    for (const upstream of upstreams) yield* upstream.stop()
    const idle = yield* agentOf(one, "a").useOnce
    yield* guess(two)
    expect(server.open()).toHaveLength(2)
    const used = yield* Effect.tap(agentOf(three, "b").use, settle)
    expect(server.open()).toEqual([idle, used])
  }),
  undefined,
  { maxInstances: 2 },
)

supervised(
  "tells each agent of a conversation that has taken over another's instance",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ upstream }) {
    const [a, child, later, b] = ["a", "a", "a", "b"].map((id) => agentOf(upstream, id))
    const used = yield* b.use
    expect(yield* a.step).toEqual([])
    yield* b.end
    expect([yield* child.step, yield* child.call]).toEqual([ANOTHER, used])
    expect([yield* a.step, yield* a.call, yield* a.step]).toEqual([ANOTHER, used, []])
    yield* upstream.restart()
    expect(yield* later.step).toEqual([])
  }),
)

supervised(
  "tells of a first call that came after another conversation's, in a server that all share",
  { local: { ...LOCAL, share: "all" } },
  Effect.fnUntraced(function* ({ upstream }) {
    const [a, b] = ["a", "b"].map((id) => agentOf(upstream, id))
    yield* Effect.all([a.step, b.use, a.call])
    expect([yield* a.step, yield* a.step]).toEqual([ANOTHER, []])
  }),
)

supervised(
  "tells of the restart that comes with a new name",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ place, upstream }) {
    const continuity = trackContinuity("a", false)
    continuity.begin([upstream])
    yield* upstream.request(Effect.succeed, undefined, continuity.claimant(upstream))
    write(path.join(place.home, "mcp.json"), { mcpServers: { renamed: LOCAL } })
    const renamed = [yield* upstreamIn(place.project("project"))]
    expect([continuity.begin(renamed), continuity.begin(renamed)]).toEqual([RESTARTED, []])
  }),
)

supervised(
  "has all instances down at once in a restart, so that an update can take over",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ upstream, server }) {
    const old = [yield* agentOf(upstream, "a").use, yield* agentOf(upstream, "b").use]
    const overlaps = []
    server.fault = Effect.sync(() => overlaps.push(old.some((link) => !link.closed)))
    yield* upstream.restart()
    expect(overlaps).toEqual([false, false])
  }),
)

supervised(
  "condemns no session of a server that is busy, and probes again as soon as it is not",
  { remote: REMOTE },
  Effect.fnUntraced(function* ({ upstream, server }) {
    const [working] = [yield* agentOf(upstream, "a").use, yield* agentOf(upstream, "b").use]
    server.hung = true
    // A probe is waiting when the call begins.
    yield* pass(35_000, 1000)
    working.busy = true
    yield* pass(300_000, 1000)
    expect(yield* Effect.exit(upstream.check)).toEqual(Exit.void)
    expect([server.open().length, upstream.status()]).toMatchObject([2, { state: "connected", busy: true }])
    working.busy = server.hung = false
    yield* pass(400)
    expect(upstream.status().instances.map(({ state, busy }) => [state, busy])).toEqual(
      Array(2).fill(["connected", undefined]),
    )
  }),
)

supervised(
  "stays unauthorized after a refused call, until a call succeeds or the credentials change",
  { remote: REMOTE },
  Effect.fnUntraced(function* ({ project, upstream, server, state }) {
    const reason = new Unauthorized({ server: "remote", canLogIn: true, detail: "401" })
    const call = Effect.fnUntraced(function* (isRefused) {
      server.callFault = isRefused ? new Unanswered({ server: "remote", mayHaveRun: false, reason }) : undefined
      const claimant = { conversation: "a", wasTold: () => true }
      yield* Effect.exit(
        (yield* Calls).withTarget(project, "remote", "tool", (target) => target.send({}, {}, claimant)),
      )
    })
    yield* Effect.all([call(true), upstream.list, upstream.start(), pass(65_000, 1000)])
    expect(state()).toBe("unauthorized")
    yield* call(false)
    expect(state()).toBe("connected")

    yield* call(true)
    const logins = { [loginKey("remote", REMOTE.url)]: { tokens: { access_token: "new" } } }
    yield* (yield* Vault).update((contents) => Effect.succeed({ ...contents, logins }))
    yield* pass(1000)
    yield* eventually("the login", () => state() === "connected")
  }),
)

supervised(
  "contains a defect in reading a server: it is shown, and the next call is answered",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ upstream, server }) {
    server.links[0].listTools = Effect.die(new RangeError("Maximum call stack size exceeded"))
    yield* upstream.list
    expect(yield* (yield* Incidents).current).toMatchObject([{ subject: "local" }])
    expect(yield* agentOf(upstream, "a").use).toBe(server.links[1])
  }),
)

supervised(
  "StatusCache offers each state that a server goes through, and nothing for a run of calls",
  { local: { ...LOCAL, idleTimeoutMs: 5000, reconnect: { maxAttempts: 1 } } },
  Effect.fnUntraced(function* ({ upstream, server }) {
    const seen = []
    const { changes } = yield* StatusCache
    const watching = Stream.runForEach(changes, (all) => Effect.sync(() => seen.push([...all][0][1].state)))
    yield* Effect.forkChild(watching, { startImmediately: true })
    const a = agentOf(upstream, "a")
    yield* Effect.andThen(a.use, settle)
    const before = seen.length
    yield* Effect.andThen(Effect.replicateEffect(a.call, 50), settle)
    expect(seen).toHaveLength(before)

    yield* Effect.all([a.end, pass(6000), a.useOnce])
    server.fault = REFUSED
    yield* Effect.andThen(server.links.at(-1).lose, pass(1000))
    server.fault = new Unauthorized({ server: "local", canLogIn: false, detail: "401" })
    yield* Effect.andThen(Effect.exit(a.use), settle)
    expect(seen.filter((state, at) => state !== seen[at - 1]).join(" ")).toBe(
      "connected idle connecting connected connecting disconnected connecting unauthorized",
    )
  }),
)
