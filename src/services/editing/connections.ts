import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { baseUrlOf, type Connection, type Endpoint, findEndpoint, newConnection } from "../../domain/connection.ts"
import { type Options, SERVER_NAME } from "../../domain/entry.ts"
import { type ActionError, AlreadyExists, invalid, NotFound } from "../../domain/errors.ts"
import type * as Request from "../../domain/requests.ts"
import { ConnectionStore } from "../connections/connection-store.ts"
import { RestChecks } from "../checks/rest-checks.ts"
import { suggest } from "../search/suggest.ts"
import { stash, unmask } from "../secrets/stash.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { testDeclared } from "../running/actions.ts"

const noConnection = (wanted: string, all: ReadonlyArray<Connection>): NotFound =>
  new NotFound({
    kind: "connection",
    wanted,
    suggestions: suggest(
      wanted,
      all.map(({ name }) => name),
    ),
  })

function endpointOf(connection: Connection, wanted: string): Effect.Effect<Endpoint, NotFound> {
  const endpoint = findEndpoint(connection, wanted)
  const suggestions = connection.endpoints.map(({ label }) => label)
  return endpoint ? Effect.succeed(endpoint) : Effect.fail(new NotFound({ kind: "endpoint", wanted, suggestions }))
}

/** Changes a connection that exists. */
const change = Effect.fnUntraced(function* <R>(
  name: string,
  edit: (connection: Connection) => Effect.Effect<Connection | undefined, ActionError, R>,
) {
  yield* (yield* ConnectionStore).change(name, (connection, all) =>
    connection ? edit(connection) : Effect.fail(noConnection(name, all)),
  )
  yield* snapshotOf({})
})

export const changeOptions = (name: string, edit: (options: Options) => Options) =>
  change(name, (connection) => Effect.succeed({ ...connection, options: edit(connection.options) }))

/** An endpoint as it is stored: checked, with its address in order and its credentials in the vault. */
export const storable = Effect.fnUntraced(function* (connection: Connection, typed: Endpoint, before?: Endpoint) {
  const label = typed.label.trim()
  if (!/^\P{Cc}{1,64}$/u.test(label))
    return yield* invalid("A label is one line of 1 to 64 characters.", "标签应为一行，长度 1 到 64 个字符。")
  if (label !== before?.label && findEndpoint(connection, label))
    return yield* new AlreadyExists({ taken: label, where: connection.name })
  const given = yield* unmask(
    { url: typed.baseUrl, headers: typed.headers },
    before && { url: before.baseUrl, headers: before.headers },
  )
  const url = yield* Effect.fromResult(baseUrlOf(given.url, connection.mcpPath))
  const { entries, vaulted } = yield* stash([
    { name: `${connection.name}_${label}`, place: label, config: { ...given, url } },
  ])
  const endpoints = entries.map(({ config }): Endpoint => ({
    label,
    baseUrl: config.url,
    headers: config.headers,
    confirm: typed.confirm,
  }))
  return { endpoints, vaulted }
})

export const addEndpoint = Effect.fnUntraced(function* ({
  name,
  label,
  baseUrl,
  mcpPath,
  headers = {},
  confirm = false,
}: Request.AddEndpoint) {
  if (!SERVER_NAME.test(name)) {
    return yield* invalid(
      "A connection's name is 1 to 32 letters, digits, _ or -.",
      "连接名称应由 1 到 32 个字母、数字、_ 或 - 组成。",
    )
  }
  const store = yield* ConnectionStore
  let vaulted: ReadonlyArray<string> = []
  yield* store.change(
    name,
    Effect.fnUntraced(function* (existing = newConnection(name)) {
      if (existing.endpoints.length > 0 && (mcpPath ?? existing.mcpPath) !== existing.mcpPath) {
        return yield* invalid(
          `All endpoints of ${name} share the MCP path ${existing.mcpPath}.`,
          `${name} 的所有端点共用 MCP 路径 ${existing.mcpPath}。`,
        )
      }
      const connection = { ...existing, mcpPath: mcpPath ?? existing.mcpPath }
      const stored = yield* storable(connection, { label, baseUrl, headers, confirm })
      vaulted = stored.vaulted
      return { ...connection, endpoints: [...connection.endpoints, ...stored.endpoints] }
    }),
  )
  yield* snapshotOf({})
  return { name, file: store.file, vaulted }
})

export const editEndpoint = Effect.fnUntraced(function* ({
  name,
  label,
  newLabel = label,
  ...fields
}: Request.EditEndpoint) {
  let vaulted: ReadonlyArray<string> = []
  yield* change(
    name,
    Effect.fnUntraced(function* (connection) {
      const before = yield* endpointOf(connection, label)
      const { baseUrl = before.baseUrl, headers = before.headers, confirm = before.confirm } = fields
      const stored = yield* storable(connection, { label: newLabel, baseUrl, headers, confirm }, before)
      vaulted = stored.vaulted
      const renamed = (pointer: string | undefined): string | undefined =>
        pointer === label ? newLabel.trim() : pointer
      const endpoints = connection.endpoints.flatMap((endpoint) =>
        endpoint === before ? stored.endpoints : [endpoint],
      )
      return { ...connection, endpoints, active: renamed(connection.active), default: renamed(connection.default) }
    }),
  )
  return { name, file: (yield* ConnectionStore).file, vaulted }
})

export const editConnection = ({ name, ...fields }: Request.EditConnection) =>
  change(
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

export const removeEndpoint = ({ name, label }: Request.ConnectionRef) =>
  change(
    name,
    Effect.fnUntraced(function* (connection) {
      if (label === undefined) return undefined
      const removed = yield* endpointOf(connection, label)
      const endpoints = connection.endpoints.filter((endpoint) => endpoint !== removed)
      return { ...connection, endpoints, default: connection.default === label ? undefined : connection.default }
    }),
  )

export const useEndpoint = ({ name, label }: Request.EndpointRef) =>
  change(
    name,
    Effect.fnUntraced(function* (connection) {
      yield* endpointOf(connection, label)
      if ((connection.default ?? label) === label || (yield* (yield* ConnectionStore).hostRuns))
        return { ...connection, active: label }
      const command = `\`dsh-mcp connection default ${name} ${label}\``
      return yield* invalid(
        `No host is running, and the next one starts on the default, ${connection.default}. Change that with ${command}.`,
        `当前没有运行中的宿主，下次启动会使用默认端点 ${connection.default}。可用 ${command} 更改默认端点。`,
      )
    }),
  )

export const setDefault = ({ name, label }: Request.ConnectionRef) =>
  change(name, (connection) =>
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
        mcp: testDeclared(store.declare({ ...connection, active: endpoint.label }), root),
        results: restChecks.check(connection, endpoint),
      },
      { concurrency: "unbounded" },
    )
  const endpoints = label === undefined ? connection.endpoints : [yield* endpointOf(connection, label)]
  return yield* Effect.forEach(endpoints, test, { concurrency: "unbounded" })
})

export const checkResults = Effect.fnUntraced(function* (name: string) {
  const { resultsOf, refresh } = yield* RestChecks
  const connection = (yield* snapshotOf({})).connections.find((candidate) => candidate.name === name)
  if (!connection) return {}
  if (Object.values(resultsOf(connection)).some(({ state }) => state === "connecting")) yield* refresh(connection)
  return resultsOf(connection)
})
