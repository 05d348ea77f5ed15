import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { type Endpoint, endpointConfig, missingHalf, newConnection } from "../../domain/connection.ts"
import { SERVER_NAME } from "../../domain/entry.ts"
import { invalid } from "../../domain/errors.ts"
import type * as Request from "../../domain/requests.ts"
import { connectionReason } from "../../domain/reasons/connection.ts"
import { ConnectionStore } from "../connections/connection-store.ts"
import { RestChecks } from "../checks/rest-checks.ts"
import { connectionsLayer } from "../desired/layers.ts"
import { takenNames } from "../projects/taken-names.ts"
import { declareConnection } from "../desired/server.ts"
import { stash, unmask } from "../secrets/stash.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { testDeclared } from "../running/testing.ts"
import { change, endpointOf, noConnection, replace, reroute, storable } from "./changes.ts"

export const addEndpoint = Effect.fnUntraced(function* ({
  name,
  label,
  baseUrl,
  mcpPath,
  headers = {},
  confirm = false,
  override = false,
  secret,
  plain,
}: Request.AddEndpoint) {
  if (!SERVER_NAME.test(name)) {
    return yield* invalid(connectionReason("badName"))
  }
  const store = yield* ConnectionStore
  const snapshot = yield* snapshotOf({})
  // A connection that is in use has its name already, also if only `qmtBaseUrl` declares it.
  const isNew = !snapshot.connections.some((connection) => connection.name === name)
  const clashOf = isNew && !override ? yield* takenNames(snapshot, connectionsLayer(store.file)) : undefined
  const { vaulted, kept } = yield* store.change(
    name,
    Effect.fnUntraced(function* (existing = newConnection(name)) {
      if (existing.endpoints.length > 0 && (mcpPath ?? existing.mcpPath) !== existing.mcpPath) {
        return yield* invalid(connectionReason("sharedPath", name, existing.mcpPath))
      }
      const connection = { ...existing, mcpPath: mcpPath ?? existing.mcpPath }
      const stored = yield* storable(connection, { label, baseUrl, headers, confirm, secret, plain })
      const [clash] = stored.endpoints.map((added) => clashOf?.({ name, config: endpointConfig(connection, added) }))
      if (clash) return yield* clash
      return {
        ...stored,
        connection: {
          ...connection,
          options: stored.options,
          endpoints: [...connection.endpoints, ...stored.endpoints],
        },
      }
    }),
  )
  yield* snapshotOf({})
  return { name, file: store.file, vaulted, kept }
})

export const editEndpoint = Effect.fnUntraced(function* ({
  name,
  label,
  newLabel = label,
  ...fields
}: Request.EditEndpoint) {
  const { vaulted, kept } = yield* change(
    name,
    Effect.fnUntraced(function* (connection) {
      const before = yield* endpointOf(connection, label)
      const { baseUrl = before.baseUrl, headers = before.headers, confirm = before.confirm } = fields
      const stored = yield* storable(connection, { ...fields, label: newLabel, baseUrl, headers, confirm }, before)
      const renamed = (pointer: string | undefined): string | undefined =>
        pointer === label ? newLabel.trim() : pointer
      const endpoints = connection.endpoints.flatMap((endpoint) =>
        endpoint === before ? stored.endpoints : [endpoint],
      )
      const pointers = { active: renamed(connection.active), default: renamed(connection.default) }
      return { ...stored, connection: { ...connection, options: stored.options, endpoints, ...pointers } }
    }),
  )
  return { name, file: (yield* ConnectionStore).file, vaulted, kept }
})

export const editConnection = ({ name, ...fields }: Request.EditConnection) =>
  replace(
    name,
    Effect.fnUntraced(function* (connection) {
      const { mcpPath = connection.mcpPath, checks = connection.checks, options = connection.options } = fields
      const typed = yield* Effect.forEach(Object.entries(checks), ([check, url]) =>
        Effect.map(unmask({ url }, { url: connection.checks[check] ?? "" }), (config) => ({
          name: check,
          place: name,
          config,
        })),
      )
      const { entries } = yield* stash(typed)
      return {
        ...connection,
        mcpPath,
        options,
        checks: Record.fromIterableWith(entries, (entry) => [entry.name, entry.config.url]),
      }
    }),
  )

export const removeEndpoint = ({ name, label, confirmed }: Request.ConnectionChange) =>
  reroute(
    { name, confirmed },
    Effect.fnUntraced(function* (connection) {
      if (label === undefined) return undefined
      const removed = yield* endpointOf(connection, label)
      const endpoints = connection.endpoints.filter((endpoint) => endpoint !== removed)
      return { ...connection, endpoints, default: connection.default === label ? undefined : connection.default }
    }),
  )

export const useEndpoint = ({ name, label, confirmed }: Request.UseEndpoint) =>
  reroute(
    { name, confirmed },
    Effect.fnUntraced(function* (connection) {
      yield* endpointOf(connection, label)
      const starting = connection.default ?? label
      if (starting === label || (yield* (yield* ConnectionStore).hostRuns)) return { ...connection, active: label }
      return yield* invalid(connectionReason("noHost", name, label, starting))
    }),
  )

export const setDefault = ({ name, label, confirmed }: Request.ConnectionChange) =>
  reroute({ name, confirmed }, (connection) =>
    Effect.as(label === undefined ? Effect.void : endpointOf(connection, label), { ...connection, default: label }),
  )

export const testEndpoints = Effect.fnUntraced(function* ({ name, label }: Request.ConnectionRef) {
  const store = yield* ConnectionStore
  const restChecks = yield* RestChecks
  const { root, connections } = yield* snapshotOf({})
  const connection = connections.find((candidate) => candidate.name === name)
  if (!connection) return yield* noConnection(name, connections)
  const test = (endpoint: Endpoint) =>
    Effect.all(
      {
        label: Effect.succeed(endpoint.label),
        mcp: testDeclared(declareConnection(store.file, { ...connection, active: endpoint.label }), root),
        results: restChecks.check(connection, endpoint),
      },
      { concurrency: "unbounded" },
    ).pipe(Effect.map((tested) => ({ ...tested, missingHalf: missingHalf(connection, tested.mcp, tested.results) })))
  const endpoints = label === undefined ? connection.endpoints : [yield* endpointOf(connection, label)]
  return yield* Effect.forEach(endpoints, test, { concurrency: "unbounded" })
})
