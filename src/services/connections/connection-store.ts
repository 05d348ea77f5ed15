import { randomUUID } from "node:crypto"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { activeEndpoint, baseUrlOf, Connection, newConnection, startingEndpoint } from "../../domain/connection.ts"
import type { FileError } from "../../domain/errors.ts"
import { QMT } from "../../domain/qmt.ts"
import { Role, Settings } from "../../domain/settings.ts"
import { memoize } from "../memoize.ts"
import { format, stateFile } from "../storage/state-file.ts"
import { StatusFiles } from "../status/status-files.ts"

type Connections = ReadonlyArray<Connection>

export interface Edited {
  readonly connection: Connection | undefined
}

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
  const state = yield* stateFile("connections.json", format(Schema.Array(Connection)), [])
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

    /** Makes, changes or removes one connection: whatever `edit` gives as `connection` takes its place. */
    change: <A extends Edited, E, R>(
      name: string,
      edit: (connection: Connection | undefined, all: Connections) => Effect.Effect<A, E, R>,
    ): Effect.Effect<A, E | FileError, R> =>
      state.modify(
        Effect.fnUntraced(function* (connections) {
          const before = connections.find((connection) => connection.name === name)
          const edited = yield* edit(before, connections)
          const after = edited.connection ? [settled(before, edited.connection)] : []
          const all = before
            ? connections.flatMap((other) => (other === before ? after : [other]))
            : [...connections, ...after]
          return [edited, all] as const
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
