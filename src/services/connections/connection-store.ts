import { randomUUID } from "node:crypto"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import {
  activeEndpoint,
  baseUrlOf,
  Connection,
  endpointConfig,
  newConnection,
  QMT,
  startingEndpoint,
} from "../../domain/connection.ts"
import type { FileError } from "../../domain/errors.ts"
import { Role, Settings } from "../../domain/settings.ts"
import type { ConfigLayer } from "../desired/layers.ts"
import { declare, type Declared } from "../desired/server.ts"
import { memoize } from "../memoize.ts"
import { stateFile } from "../storage/state-file.ts"
import { StatusFiles } from "../status/status-files.ts"

type Connections = ReadonlyArray<Connection>

/** Pins the endpoint in use, and marks a switch if calls now go elsewhere. */
function settled(before: Connection | undefined, after: Connection): Connection {
  const destination = (connection: Connection): unknown => {
    const { baseUrl, headers } = activeEndpoint(connection) ?? {}
    return [baseUrl, headers, connection.mcpPath]
  }
  const moved = !before || !Equal.equals(destination(before), destination(after))
  return { ...after, active: activeEndpoint(after)?.label, switchId: moved ? randomUUID() : before.switchId }
}

const startsElsewhere = (connection: Connection): boolean => startingEndpoint(connection) !== activeEndpoint(connection)

const atStart = memoize((connections: Connections): Connections =>
  connections.map((connection) =>
    startsElsewhere(connection) ? settled(connection, { ...connection, active: connection.default }) : connection,
  ),
)

const make = Effect.gen(function* () {
  const { qmtBaseUrl } = yield* Settings
  const role = yield* Role
  const { anotherHostRuns } = yield* StatusFiles
  const state = yield* stateFile("connections.json", Schema.Array(Connection), [])
  const layer: ConfigLayer = { source: "connection", scope: "user", kind: "connections", file: state.file }
  const hostRuns = role === "host" ? Effect.succeed(true) : anotherHostRuns

  const withFallback = memoize((connections: Connections): Connections => {
    const qmt = connections.find(({ name }) => name === QMT) ?? newConnection(QMT)
    if (!qmtBaseUrl || qmt.endpoints.length > 0) return connections
    const baseUrl = Result.getOrElse(baseUrlOf(qmtBaseUrl, qmt.mcpPath), () => qmtBaseUrl)
    const fallback = { label: "qmtBaseUrl", baseUrl, headers: {}, confirm: false }
    return [{ ...qmt, endpoints: [fallback], active: fallback.label }, ...connections.filter((other) => other !== qmt)]
  })

  /** With no host running, the endpoint in use is the one that the next host would take. */
  const inUse = Effect.fnUntraced(function* (connections: Connections) {
    return connections.some(startsElsewhere) && !(yield* hostRuns) ? atStart(connections) : connections
  })

  return {
    file: state.file,
    hostRuns,

    /** Read from disk on every use, so a switch holds from the moment it is saved. */
    current: state.read.pipe(Effect.flatMap(inUse), Effect.map(withFallback)),

    declare(this: void, connection: Connection): Declared {
      const { name, switchId } = connection
      const endpoint = activeEndpoint(connection)
      if (!endpoint) return declare(layer, { name, declaredName: name, config: { disabled: true } })
      const entry = { name, declaredName: name, config: endpointConfig(connection, endpoint) }
      return declare(layer, entry, { label: endpoint.label, confirm: endpoint.confirm, switchId })
    },

    /** Makes, changes or (given `undefined`) removes one connection. */
    change: <E, R>(
      name: string,
      edit: (connection: Connection | undefined, all: Connections) => Effect.Effect<Connection | undefined, E, R>,
    ): Effect.Effect<void, E | FileError, R> =>
      state.update(
        Effect.fnUntraced(function* (connections) {
          const before = connections.find((connection) => connection.name === name)
          const edited = yield* edit(before, connections)
          const after = edited ? [settled(before, edited)] : []
          return before
            ? connections.flatMap((other) => (other === before ? after : [other]))
            : [...connections, ...after]
        }),
      ),

    /** What a host does as it starts: it takes the defaults, unless it joins a running host. */
    takeDefaults: Effect.gen(function* () {
      if (!(yield* state.read).some(startsElsewhere) || (yield* anotherHostRuns)) return
      yield* state.update((connections) => Effect.succeed(atStart(connections)))
    }),
  }
})

/** Servers with several endpoints, of which one is active. */
export class ConnectionStore extends Context.Service<ConnectionStore, Effect.Success<typeof make>>()(
  "switchboard/ConnectionStore",
) {
  static readonly layer = Layer.effect(ConnectionStore, make)
}
