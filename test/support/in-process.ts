// Hosts and commands over one scratch home, inside the test's process. Every server is a stand-in that answers with
// its address or its command, so a test sees where a call went.
//
//   const host = yield* startHost(place)               // lives as long as the scope
//   yield* host.call("db")                             // "prod", or the refusal's text
//   yield* inCommand(place, ({ call }) => call("db"))  // as a new `dsh-mcp` would
import fs from "node:fs"
import path from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { describe } from "../../src/domain/explain.ts"
import { layerManagementOnNode } from "../../src/layers/management.ts"
import { ConnectionStore } from "../../src/services/connections/connection-store.ts"
import { Management } from "../../src/services/management/management.ts"
import { Connector } from "../../src/services/ports/connector.ts"
import { Environment } from "../../src/services/ports/environment.ts"
import { Files } from "../../src/services/ports/files.ts"
import { Notifier } from "../../src/services/ports/notifier.ts"
import { Calls } from "../../src/services/projects/calls.ts"
import { Projects } from "../../src/services/projects/projects.ts"
import { StatusFiles } from "../../src/services/status/status-files.ts"
import { stages } from "./stages.ts"

/** The entry of the stand-in that answers `tag`. */
export const at = (tag, options = {}) => ({ url: `http://127.0.0.1:1/${tag}`, ...options })

const TOOLS = [{ name: "read", annotations: { readOnlyHint: true } }, { name: "write" }]

const standIns = (seen, toolsOf = () => TOOLS) =>
  Layer.succeed(Connector, {
    prepare: Effect.void,
    connect: Effect.fnUntraced(function* ({ launch }) {
      const tag = launch.url
        ? new URL(launch.url).pathname.split("/")[1]
        : [launch.command, ...(launch.args ?? [])].join(" ")
      seen.starts.push(tag)
      yield* seen.beforeConnect(tag)
      return {
        handshake: { era: "legacy", sse: false },
        instructions: "",
        hasResources: false,
        hasPrompts: false,
        hasSession: true,
        memoryBytes: Effect.succeed(0),
        isBusy: () => false,
        callTool: () => Effect.sync(() => ({ content: [], tag: seen.calls[seen.calls.push(tag) - 1] })),
        listTools: Effect.sync(toolsOf),
        probe: () => Effect.void,
        lost: Effect.never,
      }
    }),
  })

/** `files` and `environment` change what the process gets of those ports, and `toolsOf` what the servers list. */
const start = Effect.fnUntraced(function* (place, role, { files, environment, toolsOf } = {}) {
  const ports = yield* Layer.build(Layer.fresh(place.layer))
  const real = Context.get(ports, Files)
  const layer = Layer.mergeAll(
    Layer.succeed(Files, { ...real, ...files?.(real) }),
    Layer.succeed(Environment, { ...Context.get(ports, Environment), ...environment }),
  )
  const seen = { starts: [], calls: [], beforeConnect: () => Effect.void }
  const services = yield* Layer.build(
    Layer.fresh(
      Layer.provideMerge(layerManagementOnNode, stages({ layer }, { role, connector: standIns(seen, toolsOf) })),
    ),
  )
  const get = (service) => Context.get(services, service)
  Object.assign(get(Notifier), { tell: () => Effect.void })
  if (role === "host") {
    yield* get(ConnectionStore).takeDefaults
    yield* get(StatusFiles).publish({}, [])
  }
  const management = get(Management)
  return {
    ...management,
    management,
    services,
    get,
    seen,
    calls: get(Calls),
    project: yield* get(Projects).open(undefined),
    call: (name, tool = "write", more = {}) => outcomeOf(management.running.call({ name, tool, ...more })),
    trustAll: Effect.flatMap(management.inspection.overview({}), ({ servers }) =>
      management.trust.approve({
        revisions: servers.filter(({ approval }) => approval).map(({ revision }) => revision),
      }),
    ),
  }
})

export const outcomeOf = (call) =>
  Effect.match(call, { onSuccess: ({ tag }) => tag, onFailure: (error) => `refused: ${describe(error)}` })

export const startHost = (place, options?) => start(place, "host", options)

/** No process has this id. */
const ANOTHER_PID = 2 ** 30

export const inCommand = (place, use, options = {}) =>
  Effect.scoped(
    Effect.flatMap(
      start(place, "command", { ...options, environment: { pid: ANOTHER_PID, ...options.environment } }),
      use,
    ),
  )

/** Makes the host's last heartbeat as old as after a sleep. */
export function sleepHost({ stateDir }, ms, change = {}) {
  const file = path.join(stateDir, "status", `${process.pid}.json`)
  const { version, data } = JSON.parse(fs.readFileSync(file, "utf8"))
  fs.writeFileSync(file, JSON.stringify({ version, data: { ...data, at: data.at - ms, ...change } }))
}

/** Removes a file so that it does not look like a save in progress, which readers would wait for. */
export function removedLongAgo(file) {
  fs.rmSync(file, { force: true })
  if (fs.existsSync(path.dirname(file))) fs.utimesSync(path.dirname(file), 1, 1)
}
