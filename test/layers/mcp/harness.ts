import { fork } from "node:child_process"
import { once } from "node:events"
import path from "node:path"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as Scope from "effect/Scope"
import * as TestClock from "effect/testing/TestClock"
import { onTestFinished, vi } from "vitest"
import { Role } from "../../../src/domain/settings.ts"
import { Connector } from "../../../src/services/ports/connector.ts"
import { Logins } from "../../../src/services/ports/logins.ts"
import { Vault } from "../../../src/services/secrets/vault.ts"
import { scratch } from "../../support/scratch.ts"
import { callOf, mcpLayers, requestOf } from "./layers.ts"

export { remote } from "./layers.ts"

export const run = Effect.runPromise
export const failure = (effect) => run(Effect.flip(effect))
export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 })

export const local = ({ command, args = [] }, more = {}) => ({
  kind: "process",
  command,
  args,
  env: {},
  cwd: process.cwd(),
  ...more,
})

/** The connector and the logins over a scratch home. */
export function harness({ variables = {}, role = "command", home = scratch(variables), testClock = false } = {}) {
  const runtime = ManagedRuntime.make(
    mcpLayers.pipe(
      Layer.provide([home.layer, Layer.succeed(Role, role)]),
      Layer.provideMerge(testClock ? TestClock.layer() : Layer.empty),
    ),
  )
  onTestFinished(() => runtime.dispose())

  async function scoped(effect) {
    const scope = Scope.makeUnsafe()
    const close = () => run(Scope.close(scope, Exit.void))
    onTestFinished(close)
    return { ...(await runtime.runPromise(Scope.provide(effect, scope))), close }
  }

  const connecting = (launch, more) => Connector.use((connector) => connector.connect(requestOf(launch, more)))

  async function connect(launch, more = {}) {
    const seen = { log: [], changes: 0, messages: 0 }
    const watch = {
      onLog: (line) => seen.log.push(line),
      onToolsChanged: () => seen.changes++,
      onSignOfLife: () => seen.messages++,
    }
    const link = await scoped(connecting(launch, { ...watch, ...more }))
    const call = (name, args, options) => link.callTool(callOf(name, args, options))
    const text = async (name, args, options) => (await run(call(name, args, options))).content[0].text
    return { ...link, seen, call, text }
  }

  const begin = (launch) => scoped(Logins.use((logins) => logins.begin("test", launch)))

  return {
    home,
    runtime,
    advance: (duration) => runtime.runPromise(TestClock.adjust(duration)),
    connecting,
    connect,
    refusal: (launch, more) =>
      scoped(Effect.map(Effect.flip(connecting(launch, more)), (error) => ({ error }))).then(({ error }) => error),
    begin,
    logIn: async (launch) => {
      const login = await begin(launch)
      await fetch(login.url)
      await run(login.done)
      await login.close()
    },
    logout: (launch) => runtime.runPromise(Logins.use((logins) => logins.logout("test", launch))),
    stored: async () => Object.values((await runtime.runPromise(Vault.use((vault) => vault.read))).logins)[0],
  }
}

/** Runs owner.ts on the same home, and waits until it is connected. */
export async function startOwner(home, launch, more = {}) {
  const child = fork(path.join(import.meta.dirname, "owner.ts"), [JSON.stringify(launch)], {
    env: home.variables,
    execArgv: [],
    ...more,
  })
  onTestFinished(() => child.kill())
  const ended = new AbortController()
  child.once("disconnect", () => ended.abort())
  const reply = async () => (await once(child, "message", { signal: ended.signal }))[0]
  await reply()
  return { child, order: async (order) => child.send(order) && reply() }
}
