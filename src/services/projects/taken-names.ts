import * as Effect from "effect/Effect"
import { type Entry, transportOf } from "../../domain/entry.ts"
import { AlreadyExists } from "../../domain/errors.ts"
import { nameKey } from "../../domain/names.ts"
import { type ConfigLayer, layersOf, profileOf } from "../desired/layers.ts"
import { everyLocalLayer, everyProfilesLayers, readLayer } from "../desired/other-layers.ts"
import { targetKeyOf } from "../desired/shadowing.ts"
import { TrustStore } from "../desired/trust-store.ts"
import { Environment, soleConfigOf } from "../ports/environment.ts"
import type { Snapshot } from "./snapshot.ts"

type Candidate = Pick<Entry, "name" | "config">

/** The names that a new entry could displace where this process does not look. */
const unseenNames = Effect.fnUntraced(function* (layer: ConfigLayer, counts: (other: ConfigLayer) => boolean) {
  const environment = yield* Environment
  if (soleConfigOf(environment)) return []
  // A connection wins in every project and profile. A command that is given no profile sees none.
  const winsEverywhere = layer.kind === "connections"
  const layers = [
    ...(winsEverywhere || !profileOf(environment) ? yield* everyProfilesLayers : []),
    ...(winsEverywhere ? yield* everyLocalLayer : []),
  ]
  const approvals = winsEverywhere ? yield* (yield* TrustStore).read : {}
  return [
    ...(yield* Effect.forEach(
      layers.filter((other) => other.file !== layer.file && counts(other)),
      readLayer,
    )).flatMap(({ entries, layer: { file: where } }) =>
      entries.flatMap(({ name, config }) => (transportOf(config) === "none" ? [] : [{ name, where }])),
    ),
    ...Object.entries(approvals).flatMap(([where, held]) => Object.values(held).map(({ name }) => ({ name, where }))),
  ]
})

/**
 * The one check for a new entry or connection in `layer`: whether another layer has its name, or an entry that it
 * would displace by having the same target. A name in the layer itself is for its writer to find, under the lock.
 */
export const takenNames = Effect.fnUntraced(function* (
  { root, servers, problems, faultHiding }: Snapshot,
  layer: ConfigLayer,
  counts: (other: ConfigLayer) => boolean = () => true,
) {
  const layers = yield* layersOf(root)
  const rankOf = ({ file }: ConfigLayer): number => layers.findIndex((each) => each.file === file)
  const others = servers
    .map(({ server }) => server)
    .filter((server) => server.layer.file !== layer.file && counts(server.layer))
  const isCounted = (file: string): boolean =>
    file !== layer.file && layers.every((each) => each.file !== file || counts(each))
  const holders = [
    ...others.map(({ name, layer: { file } }) => ({ name, where: file })),
    ...problems.flatMap(({ server: name, file }) => (name && isCounted(file) ? [{ name, where: file }] : [])),
    ...(yield* unseenNames(layer, counts)),
  ]
  const byName = new Map(holders.toReversed().map((holder) => [nameKey(holder.name), holder]))
  const below = others.filter((server) => !server.shadowedBy && rankOf(server.layer) > rankOf(layer))
  const byTarget = new Map(
    below.map(({ name, config, layer: { file } }) => [targetKeyOf(config), { name, where: file }]),
  )
  byTarget.delete(undefined)

  return ({ name, config }: Candidate): AlreadyExists | undefined => {
    const fault = faultHiding(name)
    const named =
      byName.get(nameKey(name)) ?? (fault && isCounted(fault.file) ? { name, where: fault.file } : undefined)
    const holder = named ?? byTarget.get(targetKeyOf(config))
    return holder && new AlreadyExists({ taken: holder.name, where: holder.where, clash: named ? "name" : "target" })
  }
})
