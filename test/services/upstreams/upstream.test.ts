import { expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { newConnection } from "../../../src/domain/connection.ts"
import { TimedOut, Unanswered, Unauthorized } from "../../../src/domain/errors.ts"
import { ConnectionStore } from "../../../src/services/connections/connection-store.ts"
import { Resolver } from "../../../src/services/desired/resolver.ts"
import { declareConnection } from "../../../src/services/desired/server.ts"
import { Refresher } from "../../../src/services/projects/refresher.ts"
import { loginKey, Vault } from "../../../src/services/secrets/vault.ts"
import { waitForTools } from "../../../src/services/session/first-wait.ts"
import { ServerLogs } from "../../../src/services/status/server-logs.ts"
import { Pools } from "../../../src/services/upstreams/pools.ts"
import { Upstreams } from "../../../src/services/upstreams/upstreams.ts"
import { eventually, settle } from "../../support/stages.ts"
import { LOCAL, pass, REFUSED, REMOTE, supervised } from "./scripted.ts"

const down = (server) => Effect.sync(() => (server.fault = REFUSED))
const gaps = (times) => times.slice(1).map((time, at) => Math.round(time - times[at]))
const call = (upstream, send = () => Effect.succeed("answer")) => upstream.request(send)

supervised(
  "retries ten times from 500 ms up to 30 s with jitter, then a process rests until it is called",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ server, upstream, state }) {
    while (server.attempts.length < 4) {
      expect(state()).toBe("connecting")
      yield* pass(100)
    }
    expect(upstream.status()).toMatchObject({ state: "disconnected", error: REFUSED, nextRetryAt: expect.any(String) })
    yield* pass(600_000, 1000)
    const plain = [500, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000, 30_000, 30_000]
    expect(gaps(server.attempts)).toHaveLength(10)
    expect(gaps(server.attempts)).not.toEqual(plain)
    gaps(server.attempts).forEach((gap, at) => {
      expect(gap).toBeGreaterThanOrEqual(0.8 * plain[at])
      expect(gap).toBeLessThanOrEqual(Math.min(1.2 * plain[at], 30_000))
    })
    expect(upstream.status().nextRetryAt).toBeUndefined()

    server.fault = undefined
    expect(yield* call(upstream)).toBe("answer")
    expect(state()).toBe("connected")
  }),
  down,
)

supervised(
  "takes an entry's own schedule, then goes on trying a remote server every 30 s",
  { remote: { ...REMOTE, reconnect: { initialDelayMs: 50, maxDelayMs: 100, maxAttempts: 2 } } },
  Effect.fnUntraced(function* ({ server, state }) {
    yield* pass(100_000, 1000)
    expect(gaps(server.attempts).map((gap) => (gap <= 100 ? "soon" : Math.round(gap)))).toEqual([
      "soon",
      "soon",
      30_000,
      30_000,
      30_000,
    ])
    server.fault = undefined
    yield* pass(30_000, 1000)
    expect(state()).toBe("connected")
  }),
  down,
)

supervised(
  "gives a fresh budget only after 30 s of stability",
  { local: { ...LOCAL, reconnect: { maxAttempts: 1 } } },
  Effect.fnUntraced(function* ({ server, state }) {
    const crashAfter = (ms) => Effect.all([pass(ms, 1000), Effect.suspend(() => server.links.at(-1).lose), pass(1000)])
    yield* crashAfter(1000)
    yield* crashAfter(30_000)
    expect(state()).toBe("connected")
    yield* crashAfter(28_000)
    expect([state(), server.open()]).toEqual(["disconnected", []])
  }),
)

supervised(
  "lets callers share one attempt at once, whatever the backoff",
  { remote: REMOTE },
  Effect.fnUntraced(function* ({ server, upstream }) {
    yield* pass(40_000, 1000)
    const before = server.attempts.length
    expect(yield* Effect.flip(call(upstream))).toMatchObject({ mayHaveRun: false, reason: REFUSED })
    server.fault = undefined
    yield* Effect.all(
      Array.from({ length: 20 }, () => call(upstream)),
      { concurrency: "unbounded" },
    )
    expect(server.attempts.length - before).toBe(2)
  }),
  down,
)

supervised(
  "sends a call again only if it did not run, and ignores what happens to the old link",
  { remote: REMOTE },
  Effect.fnUntraced(function* ({ server, upstream, state }) {
    const sent = []
    const failingOnFirst = (mayHaveRun) => (link) =>
      sent.push(link) === 1
        ? new Unanswered({ server: "remote", mayHaveRun, reason: REFUSED })
        : Effect.succeed("answer")
    expect(yield* Effect.flip(call(upstream, failingOnFirst(true)))).toMatchObject({ mayHaveRun: true })
    yield* settle
    expect([sent.splice(0).length, server.probes.length]).toEqual([1, 1])

    expect(yield* call(upstream, failingOnFirst(false))).toBe("answer")
    expect(sent).toEqual(server.links)
    yield* server.links[0].lose
    yield* pass(2000)
    expect([state(), server.open()]).toEqual(["connected", [server.links[1]]])
  }),
)

supervised(
  "is not green between a call that got no answer and the next answer",
  { remote: REMOTE },
  Effect.fnUntraced(function* ({ server, upstream, state }) {
    const reason = new TimedOut({ during: "call", limitMs: 1000 })
    const unanswered = call(upstream, () => new Unanswered({ server: "remote", mayHaveRun: true, reason }))
    yield* Effect.andThen(Effect.flip(unanswered), settle)
    expect(state()).toBe("connected")
    server.hung = true
    yield* Effect.andThen(Effect.flip(unanswered), settle)
    expect(upstream.status()).toMatchObject({ state: "connecting", error: reason })
  }),
)

supervised(
  "logs why it ended a process that never answered again after a call",
  { local: LOCAL },
  Effect.fnUntraced(function* ({ server, upstream }) {
    const lines = []
    Object.assign(yield* ServerLogs, { append: (_id, line) => lines.push(line) })
    server.hung = true
    const reason = new TimedOut({ during: "call", limitMs: 1000 })
    yield* Effect.flip(call(upstream, () => new Unanswered({ server: "local", mayHaveRun: true, reason })))
    yield* pass(31_000, 1000)
    expect(lines).toEqual([expect.stringContaining("A health check timed out")])
  }),
)

supervised(
  "probes a remote server every 30 s",
  { remote: REMOTE },
  Effect.fnUntraced(function* ({ server, upstream }) {
    yield* pass(65_000, 1000)
    expect(server.probes).toEqual([30_000, 60_000])
    expect(Date.parse(upstream.status().checkedAt)).toBe(60_000)
    server.fault = REFUSED
    yield* pass(25_000, 1000)
    expect(upstream.status()).toMatchObject({ state: "connecting", error: REFUSED })
  }),
)

for (const [outage, begin] of Object.entries({ refuses: { fault: REFUSED }, hangs: { hung: true } })) {
  supervised(
    `turns a connection that ${outage} red within 15 s, and green again by itself, even with reconnect off`,
    {},
    Effect.fnUntraced(function* ({ server, state }) {
      Object.assign(server, begin)
      yield* pass(15_000, 500)
      expect(state()).toBe("disconnected")
      yield* pass(600_000, 5000)
      expect(state()).toBe("disconnected")
      Object.assign(server, { fault: undefined, hung: false })
      yield* pass(15_000, 500)
      expect(state()).toBe("connected")
    }),
    () =>
      ConnectionStore.use((store) =>
        store.change("bridge", () =>
          Effect.succeed({
            connection: {
              ...newConnection("bridge"),
              options: { reconnect: { enabled: false } },
              endpoints: [{ label: "a", baseUrl: "http://127.0.0.1:1", headers: {}, confirm: false }],
            },
          }),
        ),
      ),
  )
}

supervised(
  "stops a process after 30 minutes with no call and no turn that holds it",
  { local: LOCAL, kept: { command: "other", idleTimeoutMs: 0 } },
  Effect.fnUntraced(function* ({ server, upstreams, state }) {
    const longTurn = Effect.gen(function* () {
      yield* (yield* Pools).turn("a")
      yield* upstreams[0].request(() => Effect.void, undefined, { conversation: "a", wasTold: () => false })
      yield* call(upstreams[1])
      yield* pass(45 * 60_000, 60_000)
    })
    yield* Effect.scoped(longTurn)
    yield* pass(29 * 60_000, 60_000)
    expect(state()).toBe("connected")
    yield* pass(61_000, 1000)
    expect(upstreams.map(({ status }) => status().state)).toEqual(["idle", "connected"])
    expect(server.open()).toHaveLength(1)
  }),
)

supervised(
  "leaves a server that refuses its login alone until there is a new one",
  { remote: REMOTE },
  Effect.fnUntraced(function* ({ server, state }) {
    yield* pass(300_000, 10_000)
    expect([state(), server.attempts.length]).toEqual(["unauthorized", 1])
    server.fault = undefined
    const logins = { [loginKey("remote", REMOTE.url)]: { tokens: { access_token: "new" } } }
    yield* (yield* Vault).update((contents) => Effect.succeed({ ...contents, logins }))
    yield* pass(1000)
    yield* eventually("the login", () => state() === "connected")
  }),
  (server) => Effect.sync(() => (server.fault = new Unauthorized({ server: "remote", canLogIn: true, detail: "401" }))),
)

supervised(
  "keeps a connection's endpoint up that a test had started",
  {},
  Effect.fnUntraced(function* ({ server, project }) {
    const store = yield* ConnectionStore
    const endpoints = [{ label: "a", baseUrl: "http://127.0.0.1:1", headers: {}, confirm: false }]
    const connection = { ...newConnection("bridge"), endpoints }
    const spec = yield* (yield* Resolver).resolve(declareConnection(store.file, connection), project.root)
    const tested = yield* (yield* Upstreams).acquire(spec)
    server.fault = REFUSED
    yield* Effect.flip(tested.list)
    yield* store.change("bridge", () => Effect.succeed({ connection }))
    yield* project.current
    server.fault = undefined
    yield* pass(2000)
    expect(tested.status().state).toBe("connected")
  }),
)

supervised(
  "waits 5 s in all for silent servers, and 300 ms once they have used that up",
  { one: LOCAL, two: REMOTE },
  Effect.fnUntraced(function* ({ upstreams }) {
    const notifier = { tell: () => Effect.void }
    for (const limit of [5000, 300]) {
      const waiting = yield* Effect.forkChild(waitForTools(upstreams, notifier))
      yield* pass(limit - 100)
      expect(waiting.pollUnsafe()).toBeUndefined()
      yield* pass(100)
      yield* Fiber.join(waiting)
    }
  }),
  (server) => Effect.sync(() => (server.hung = true)),
)

supervised(
  "refreshes a remote catalog after 10 minutes and a local one after a day, and stops the server again",
  { local: { ...LOCAL, idleTimeoutMs: 1000 }, remote: { ...REMOTE, idleTimeoutMs: 1000 } },
  Effect.fnUntraced(function* ({ server, cached, project }) {
    const refresher = yield* Refresher
    const startsAfter = Effect.fnUntraced(function* (minutes) {
      yield* pass(2000)
      // Moving the clock instead would play through a day of looks at the config files.
      for (const record of cached.values()) record.at -= minutes * 60_000
      const before = server.attempts.length
      yield* refresher.afterRequest(project)
      yield* pass(600)
      return server.attempts.length - before
    })
    expect([yield* startsAfter(9), yield* startsAfter(2), yield* startsAfter(24 * 60), server.open()]).toEqual([
      0,
      1,
      2,
      [],
    ])
  }, Effect.provide(Refresher.layer)),
)
