import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { type InvalidInput, NotFound, Unanswered } from "../../domain/errors.ts"
import { hashedName, validName } from "../../domain/names.ts"
import type { State, Status } from "../../domain/status.ts"
import { type ServerTools, serverToolsOf } from "../catalog/server-tools.ts"
import type { Desired } from "../desired/desired-state.ts"
import { hiddenBy } from "../desired/owners.ts"
import type { Server } from "../desired/server.ts"
import { memoize } from "../memoize.ts"
import { suggest } from "../search/suggest.ts"
import type { Upstream } from "../upstreams/upstream.ts"

/** A declared server, with its upstream if it may run. */
export interface BoundServer {
  readonly server: Server
  readonly upstream: Upstream | undefined
}

/** A project at one moment. */
export interface Snapshot extends Omit<Desired, "servers"> {
  readonly root: string
  readonly servers: ReadonlyArray<BoundServer>
  /** The entry that answers to each name, highest layer first. */
  readonly byName: ReadonlyMap<string, BoundServer>
}

/** An entry that shadows nothing, because it is off or was never approved, leaves its name to one that runs. */
export function indexByName(servers: ReadonlyArray<BoundServer>): ReadonlyMap<string, BoundServer> {
  const rank = ({ server }: BoundServer): number =>
    server.shadowedBy ? 3 : server.approval ? 1 : server.config.enabled === false ? 2 : 0
  const byName = new Map<string, BoundServer>()
  for (const bound of servers) {
    const rival = byName.get(bound.server.name)
    if (!rival || rank(bound) < rank(rival)) byName.set(bound.server.name, bound)
  }
  return byName
}

const HELD: Partial<Record<string, State>> = { Disabled: "disabled", Untrusted: "untrusted" }

const heldStatus = memoize(({ spec }: Server): Status => {
  const error = Result.isFailure(spec) ? spec.failure : undefined
  const state = HELD[error?._tag ?? ""] ?? "invalid"
  return state === "disabled" ? { state } : { state, error }
})

export const statusOf = ({ server, upstream }: BoundServer): Status => upstream?.status() ?? heldStatus(server)

export const toolsOf = ({ server, upstream }: BoundServer): ServerTools =>
  serverToolsOf(server, upstream?.tools.catalog())

/** A name such as 天气 finds the server that got a hash for it. */
export const knownName = (names: { has(name: string): boolean }, typed: string): string =>
  !names.has(typed) && names.has(hashedName(typed)) ? hashedName(typed) : typed

export function findByName(
  byName: ReadonlyMap<string, BoundServer>,
  name: string,
): Effect.Effect<BoundServer, NotFound> {
  const bound = byName.get(knownName(byName, name))
  if (bound) return Effect.succeed(bound)
  return Effect.fail(new NotFound({ kind: "server", wanted: name, suggestions: suggest(name, byName.keys()) }))
}

/** The entry that has the name. If that one cannot be read, no other stands in for it. */
export function ownerOf(
  { byName, faultHiding }: Snapshot,
  typed: string,
): Effect.Effect<BoundServer, NotFound | InvalidInput> {
  const bound = byName.get(knownName(byName, typed))
  const fault = bound ? bound.server.heldBy : faultHiding(validName(typed))
  return fault ? hiddenBy(fault, typed) : findByName(byName, typed)
}

/** Its upstream, or why it may not run. */
export function upstreamOf({ server, upstream }: BoundServer): Effect.Effect<Upstream, Unanswered> {
  if (upstream) return Effect.succeed(upstream)
  const reason = Result.getOrThrow(Result.flip(server.spec))
  return Effect.fail(new Unanswered({ server: server.name, mayHaveRun: false, reason }))
}
