import * as Effect from "effect/Effect"
import {
  activeEndpoint,
  baseUrlOf,
  type Connection,
  type Endpoint,
  findEndpoint,
  startingEndpoint,
} from "../../domain/connection.ts"
import { AlreadyExists, ConfirmationNeeded, invalid, NotFound } from "../../domain/errors.ts"
import { connectionReason } from "../../domain/reasons/connection.ts"
import type { ConnectionChange } from "../../domain/requests.ts"
import { applyMarks } from "../../domain/secret-marks.ts"
import type { Marks } from "../../domain/requests.ts"
import { maskSecrets } from "../../domain/secrets.ts"
import { ConnectionStore, type Edited } from "../connections/connection-store.ts"
import { suggest } from "../search/suggest.ts"
import { stash, unmask } from "../secrets/stash.ts"
import { snapshotOf } from "../projects/lookup.ts"

export const noConnection = (wanted: string, all: ReadonlyArray<Connection>): NotFound =>
  new NotFound({
    kind: "connection",
    wanted,
    suggestions: suggest(
      wanted,
      all.map(({ name }) => name),
    ),
  })

export function endpointOf(connection: Connection, wanted: string): Effect.Effect<Endpoint, NotFound> {
  const endpoint = findEndpoint(connection, wanted)
  const suggestions = connection.endpoints.map(({ label }) => label)
  return endpoint ? Effect.succeed(endpoint) : Effect.fail(new NotFound({ kind: "endpoint", wanted, suggestions }))
}

/** Changes a connection that exists. */
export const change = Effect.fnUntraced(function* <A extends Edited, E, R>(
  name: string,
  edit: (connection: Connection) => Effect.Effect<A, E, R>,
) {
  const edited = yield* (yield* ConnectionStore).change(name, (connection, all): Effect.Effect<A, E | NotFound, R> =>
    connection ? edit(connection) : Effect.fail(noConnection(name, all)),
  )
  yield* snapshotOf({})
  return edited
})

export const replace = <E, R>(
  name: string,
  edit: (connection: Connection) => Effect.Effect<Connection | undefined, E, R>,
) => Effect.asVoid(change(name, (before) => Effect.map(edit(before), (connection) => ({ connection }))))

/** The `confirm` endpoint that a change brings calls to: now, or when a host next starts. */
function confirmationFor(before: Connection, after: Connection, hostRuns: boolean): ConfirmationNeeded | undefined {
  for (const [from, endpointIn] of [
    ["now", hostRuns ? activeEndpoint : startingEndpoint],
    ["start", startingEndpoint],
  ] as const) {
    const endpoint = endpointIn(after)
    if (!endpoint?.confirm || endpoint.label === endpointIn(before)?.label) continue
    const { url: baseUrl } = maskSecrets({ url: endpoint.baseUrl })
    return new ConfirmationNeeded({ connection: after.name, label: endpoint.label, baseUrl, from })
  }
  return undefined
}

/** For every change that may send calls to another endpoint. It is judged under the lock, whatever the user last saw. */
export const reroute = <E, R>(
  { name, confirmed }: ConnectionChange,
  edit: (connection: Connection) => Effect.Effect<Connection | undefined, E, R>,
) =>
  replace(
    name,
    Effect.fnUntraced(function* (before) {
      const after = yield* edit(before)
      const needed = after && confirmationFor(before, after, yield* (yield* ConnectionStore).hostRuns)
      return needed && needed.label !== confirmed ? yield* needed : after
    }),
  )

/** An endpoint as it is stored: checked, with its address in order and its credentials in the vault. */
export const storable = Effect.fnUntraced(function* (
  connection: Connection,
  typed: Endpoint & Marks,
  before?: Endpoint,
) {
  const label = typed.label.trim()
  if (!/^\P{Cc}{1,64}$/u.test(label)) return yield* invalid(connectionReason("badLabel"))
  if (label !== before?.label && findEndpoint(connection, label))
    return yield* new AlreadyExists({ taken: label, where: connection.name })
  const { notSecret, ...options } = connection.options
  const given = yield* unmask(
    { url: typed.baseUrl, headers: typed.headers, notSecret },
    before && { url: before.baseUrl, headers: before.headers, notSecret },
  )
  const url = yield* Effect.fromResult(baseUrlOf(given.url, connection.mcpPath))
  const marked = yield* Effect.fromResult(applyMarks({ ...given, url }, typed))
  const { entries, vaulted, kept } = yield* stash([{ name: `${connection.name}_${label}`, place: label, ...marked }])
  const endpoints = entries.map(({ config }): Endpoint => ({
    label,
    baseUrl: config.url,
    headers: config.headers,
    confirm: typed.confirm,
  }))
  return {
    endpoints,
    vaulted,
    kept,
    options: { ...options, ...(marked.config.notSecret && { notSecret: marked.config.notSecret }) },
  }
})
