import * as Effect from "effect/Effect"
import { invalid, NotFound, type ServerError } from "../../domain/errors.ts"
import { explain } from "../../domain/explain.ts"
import { instanceReason } from "../../domain/reasons/instance.ts"
import type { InstanceRef } from "../../domain/requests.ts"
import { Role } from "../../domain/settings.ts"
import { reportOn } from "../monitor/reports.ts"
import { serverOf } from "../projects/lookup.ts"
import type { BoundServer } from "../projects/snapshot.ts"
import { HostOrders, type Order } from "../status/host-orders.ts"
import { StatusFiles } from "../status/status-files.ts"
import { testWith } from "./testing.ts"

/** The named instance, or all: a host's own, or for a command those that running hosts report. */
const instancesOf = Effect.fnUntraced(function* (bound: BoundServer, wanted: string | undefined) {
  const isHost = (yield* Role) === "host"
  const status = isHost ? bound.upstream?.status() : reportOn(bound, (yield* (yield* StatusFiles).recall).live)?.status
  const all = status?.instances ?? []
  const found = all.filter(({ id }) => (wanted ?? id) === id)
  if (wanted === undefined || found.length > 0) return found
  return yield* new NotFound({ kind: "instance", wanted, suggestions: all.map(({ id }) => id) })
})

/** Gives the instances concerned, and the effect that does it to them. */
const prepare = Effect.fnUntraced(function* (bound: BoundServer, action: Order["action"], wanted: string | undefined) {
  const instances = yield* instancesOf(bound, wanted)
  const orders = yield* HostOrders
  const ids = instances.map(({ id }) => id)
  const hosts = new Set(instances.map(({ host }) => host))
  const run: Effect.Effect<void, ServerError> =
    (yield* Role) === "host"
      ? (bound.upstream?.[action](ids) ?? Effect.void)
      : Effect.forEach(hosts, (host) => orders.give(host, { action, instances: ids }), { discard: true })
  return { ids, run }
})

export const restart = Effect.fnUntraced(function* (ref: InstanceRef) {
  const bound = yield* serverOf(ref)
  const { ids, run } = yield* prepare(bound, "restart", ref.instance)
  if (ids.length === 0 && bound.upstream && (yield* Role) === "command") {
    return yield* invalid(instanceReason("noHost", bound.server.name))
  }
  // The host may have listed another version's tools.
  return yield* testWith(bound, ({ followListing }) => Effect.andThen(run, followListing))
})

/** Gives the ids of the instances that it stopped. The next call starts another. */
export const stop = Effect.fnUntraced(function* (ref: InstanceRef) {
  const { ids, run } = yield* prepare(yield* serverOf(ref), "stop", ref.instance)
  yield* Effect.mapError(run, (error) => (error._tag === "InvalidInput" ? error : invalid(explain(error).cause)))
  return ids
})
