import { randomUUID } from "node:crypto"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import {
  activeEndpoint,
  baseUrlOf,
  Connection,
  findEndpoint,
  newConnection,
  startingEndpoint,
} from "../../domain/connection.ts"
import { FileError } from "../../domain/errors.ts"
import { explain } from "../../domain/explain.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { hostReason } from "../../domain/reasons/host.ts"
import { QMT } from "../../domain/qmt.ts"
import { Role, Settings } from "../../domain/settings.ts"
import { Background } from "../background/background.ts"
import { Incidents } from "../background/incidents.ts"
import { Ticker } from "../background/ticker.ts"
import { digest } from "../digest.ts"
import { memoize } from "../memoize.ts"
import { Environment, soleConfigOf } from "../ports/environment.ts"
import { inEarnest } from "../ports/files.ts"
import { format, stateFile } from "../storage/state-file.ts"
import { StatusFiles } from "../status/status-files.ts"

/** A label that names no endpoint is damage. No other endpoint may stand in for it. */
const isWhole = (connection: Connection): boolean =>
  [connection.active, connection.default].every(
    (label) => label === undefined || findEndpoint(connection, label) !== undefined,
  )

const Connections = Schema.Array(Connection.check(Schema.makeFilter(isWhole)))
type Connections = typeof Connections.Type

const OPTIONS_OF_FORMAT_1 = new Set(
  "description disabled enabled mode tools subagents roots toolCallTimeoutMs startupTimeoutMs idleTimeoutMs reconnect maxInstructionBytes".split(
    " ",
  ),
)
const fitsFormat1 = ({ options }: Connection): boolean =>
  Object.keys(options).every((key) => OPTIONS_OF_FORMAT_1.has(key))

const NONE: Connections = []

const SAVE_AGAIN_MS = 1000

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

/** The same in every process, and before and after it is saved. */
const atStart = memoize((connections: Connections): Connections =>
  connections.map((connection) =>
    startsElsewhere(connection)
      ? { ...connection, active: connection.default, switchId: digest([connection.switchId, connection.default]) }
      : connection,
  ),
)

const make = Effect.gen(function* () {
  const { qmtBaseUrl } = yield* Settings
  const role = yield* Role
  const sole = soleConfigOf(yield* Environment)
  const { anotherHostRuns, identify, setOwesDefaults } = yield* StatusFiles
  const state = yield* stateFile(
    "connections.json",
    format(Connections, (all) => (all.every(fitsFormat1) ? 1 : 2)),
    [],
  )
  const { fork } = yield* Background
  const incidents = yield* Incidents
  const ticker = yield* Ticker
  const scope = yield* Effect.scope
  const inBackground = (work: Effect.Effect<unknown>): Effect.Effect<void> =>
    Scope.provide(fork(state.file, work), scope)
  const identifyOnce = yield* Effect.cached(inBackground(identify))

  /** Until a starting host has saved the defaults, it reads the connections as if no host ran, and so do all others. */
  let owesDefaults = false
  const hostRuns: Effect.Effect<boolean, FileError> = Effect.suspend(() =>
    role === "host" && !owesDefaults ? Effect.as(identifyOnce, true) : anotherHostRuns,
  )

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

  const saveDefaults = Effect.gen(function* () {
    const saved = yield* state.read
    if ((yield* inUse(saved)) !== saved) yield* inEarnest(state.update(inUse))
    owesDefaults = false
  })
  const payDefaults = Effect.suspend(() =>
    owesDefaults ? Effect.all([saveDefaults, setOwesDefaults(false), incidents.resolve(state.file)]) : Effect.void,
  )

  return {
    file: state.file,
    hostRuns,

    /** Read from disk on every use, so a switch holds from the moment it is saved. */
    current: sole ? Effect.succeed(NONE) : state.read.pipe(Effect.flatMap(inUse), Effect.map(withFallback)),

    /** Makes, changes or removes one connection: whatever `edit` gives as `connection` takes its place. */
    change: <A extends Edited, E, R>(
      name: string,
      edit: (connection: Connection | undefined, all: Connections) => Effect.Effect<A, E, R>,
    ): Effect.Effect<A, E | FileError, R> =>
      Effect.andThen(
        sole ? new FileError({ file: state.file, reason: entryReason("onlySoleConfig", sole) }) : payDefaults,
        state.modify(
          Effect.fnUntraced(function* (saved) {
            const connections = yield* inUse(saved)
            const before = connections.find((connection) => connection.name === name)
            const edited = yield* edit(before, connections)
            const after = edited.connection ? [settled(before, edited.connection)] : []
            const all = before
              ? connections.flatMap((other) => (other === before ? after : [other]))
              : [...connections, ...after]
            return [edited, all] as const
          }),
        ),
      ),

    /** What a host does as it starts: it takes the defaults, unless it joins a running host. */
    takeDefaults: Effect.suspend(() => {
      owesDefaults = true
      return Effect.catch(saveDefaults, (error) =>
        Effect.all([
          setOwesDefaults(true),
          incidents.report(state.file, hostReason("defaultsNotSaved", explain(error).cause)),
          inBackground(ticker.until(Effect.isSuccess(payDefaults), SAVE_AGAIN_MS)),
        ]),
      )
    }),
    owesDefaults: (): boolean => owesDefaults,
  }
})

/** Servers with several endpoints, of which one is active. */
export class ConnectionStore extends Context.Service<ConnectionStore, Effect.Success<typeof make>>()(
  "switchboard/ConnectionStore",
) {
  static readonly layer = Layer.effect(ConnectionStore, make)
}
