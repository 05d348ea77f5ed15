import { Settings } from "../../../src/domain/settings.ts"
import path from "node:path"
import { it } from "@effect/vitest"
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/testing/TestClock"
import { ConnectionLost, Refused, TimedOut } from "../../../src/domain/errors.ts"
import { CatalogCache } from "../../../src/services/catalog/catalog-cache.ts"
import { Connector } from "../../../src/services/ports/connector.ts"
import { Projects } from "../../../src/services/projects/projects.ts"
import { AcceptedStore } from "../../../src/services/review/accepted-store.ts"
import { scratch } from "../../support/scratch.ts"
import { settle, stages } from "../../support/stages.ts"
import { write } from "../../support/write.ts"

export const LOCAL = { command: "server" }
export const REMOTE = { url: "http://127.0.0.1:1/mcp" }
export const REFUSED = new Refused({ host: "127.0.0.1:1" })

/** A server that is up, down or hung as the test says, so that only the clock decides when things happen. */
function scripted() {
  const server = {
    fault: undefined,
    hung: false,
    hasSession: true,
    toolsIn: () => [{ name: "tool" }],
    attempts: [],
    probes: [],
    links: [],
    open: () => server.links.filter((link) => !link.closed),
  }
  const answer = (log, hang) =>
    Effect.flatMap(
      Clock.currentTimeMillis,
      (now) => (log.push(now), server.hung ? hang : (server.fault ?? Effect.void)),
    )
  const timeout = (during, limitMs) => Effect.delay(Effect.fail(new TimedOut({ during, limitMs })), limitMs)
  const connect = Effect.fnUntraced(function* ({ startupTimeoutMs, launch, onSignOfLife }) {
    yield* answer(server.attempts, timeout("start", startupTimeoutMs))
    const lost = yield* Deferred.make()
    const link = {
      handshake: { era: "legacy", sse: false },
      instructions: "",
      hasResources: false,
      hasPrompts: false,
      hasSession: server.hasSession,
      memoryBytes: Effect.succeed(5 * 2 ** 20),
      isBusy: () => link.busy,
      busy: false,
      closing: Effect.void,
      cwd: launch.cwd,
      onSignOfLife,
      callTool: () => Effect.suspend(() => server.callFault ?? Effect.succeed({ content: [] })),
      listTools: Effect.sync(() => link.tools),
      tools: server.toolsIn(launch.cwd),
      probe: (limitMs) => answer(server.probes, timeout("probe", limitMs)),
      lost: Deferred.await(lost),
      lose: Deferred.succeed(lost, new ConnectionLost({ detail: "gone" })),
    }
    server.links.push(link)
    yield* Effect.addFinalizer(() => Effect.map(link.closing, () => (link.closed = true)))
    return link
  })
  return Object.assign(server, { layer: Layer.succeed(Connector, { prepare: Effect.void, connect }) })
}

/** Moves the clock in steps, since each wait is set only once the one before it has ended. */
export const pass = Effect.fnUntraced(function* (ms, step = 100) {
  for (let passed = 0; passed < ms; passed += step) yield* TestClock.adjust(step)
  yield* settle
})

export function supervised(title, entries, body, prepare = () => Effect.void, settings = {}) {
  it.effect(title, () => {
    const place = scratch()
    const server = scripted()
    write(path.join(place.home, "mcp.json"), { mcpServers: entries })
    return Effect.gen(function* () {
      // In memory, so that no write to disk stands between two instants of the test's clock.
      const cached = new Map()
      Object.assign(yield* CatalogCache, {
        load: (key) => Effect.sync(() => cached.get(key)),
        save: (key, value) => Effect.sync(() => void cached.set(key, value)),
        remove: (key) => Effect.sync(() => void cached.delete(key)),
        stamp: Effect.sync(() => JSON.stringify([...cached])),
        fingerprint: ({ catalogKey }) => Effect.succeed(catalogKey),
      })
      const accepted = new Map()
      Object.assign(yield* AcceptedStore, {
        read: ({ reviewKey }) => Effect.sync(() => accepted.get(reviewKey)),
        save: ({ reviewKey }, next) => Effect.map(next, (record) => void accepted.set(reviewKey, record)),
        noteLaunch: () => Effect.void,
      })
      yield* prepare(server)
      const project = yield* (yield* Projects).open(undefined)
      const upstreams = (yield* project.current).servers.map(({ upstream }) => upstream)
      yield* settle
      yield* body({
        place,
        server,
        cached,
        project,
        upstream: upstreams[0],
        upstreams,
        state: () => upstreams[0].status().state,
      })
    }).pipe(
      Effect.scoped,
      Effect.provide(stages(place, { connector: server.layer })),
      Effect.provideService(Settings, { ...Settings.defaultValue(), ...settings }),
    )
  })
}
