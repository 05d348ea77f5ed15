import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "../../domain/catalog.ts"
import { LIMITS } from "../../domain/limits.ts"
import type { Unused } from "../../domain/secret-views.ts"
import type { InProject } from "../../domain/requests.ts"
import { maskSecrets } from "../../domain/secrets.ts"
import { ConnectionStore } from "../connections/connection-store.ts"
import { type ConfigLayer, isForOneProject, layersOf } from "../desired/layers.ts"
import { everyLocalLayer, everyProfilesLayers, readLayer } from "../desired/other-layers.ts"
import { repositoryOf } from "../desired/repository.ts"
import { Resolver } from "../desired/resolver.ts"
import { declare, declareConnection, type Declared } from "../desired/server.ts"
import { TrustStore } from "../desired/trust-store.ts"
import { digest } from "../digest.ts"
import { Environment, soleConfigOf } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { Projects } from "../projects/projects.ts"
import { everySecret, loginKey, Vault } from "../secrets/vault.ts"

interface Place {
  readonly layer: ConfigLayer
  readonly root: string
}

/** Every config file that we know of: the user's, each profile's, and those of each project that has left a trace. */
const everyPlace = Effect.fnUntraced(function* (here: string, owners: ReadonlyArray<string>) {
  const approved = Object.keys(yield* (yield* TrustStore).read)
  const open = (yield* Projects).snapshots().map(({ root }) => root)
  const ofRoots = yield* Effect.forEach(new Set([here, ...open, ...approved, ...owners]), (root) =>
    Effect.map(layersOf(root), (layers) => layers.map((layer): Place => ({ layer, root }))),
  )
  const others = [...(yield* everyProfilesLayers), ...(yield* everyLocalLayer)].map((layer): Place => ({
    layer,
    root: here,
  }))
  const byFile = new Map([...ofRoots.flat(), ...others].toReversed().map((place) => [place.layer.file, place]))
  return [...byFile.values()].filter(({ layer }) => layer.kind !== "plugins")
})

/** By the text, so that a file that does not parse still holds on to its secrets. */
const mentions = (text: string, name: string): boolean =>
  text.split(name).some((after, at, parts) => at > 0 && !/^\w/.test(after) && !/\w$/.test(parts[at - 1] ?? ""))

/** The keys of the logins that entries would use. Undefined if an entry's address is not known, since any may be its. */
const loginsInUse = Effect.fnUntraced(function* (
  places: ReadonlyArray<Place>,
  endpoints: ReadonlyArray<Declared>,
  here: string,
) {
  const { resolve } = yield* Resolver
  const entries = endpoints.map((entry) => ({ entry, root: here }))
  for (const { layer, root } of places) {
    const declared = yield* readLayer(layer)
    if (declared.problems.some(({ server }) => !declared.entries.some(({ name }) => name === server))) return undefined
    entries.push(...declared.entries.map((entry) => ({ entry: declare(layer, entry), root })))
  }
  const keys = new Set<string>()
  for (const { entry, root } of entries) {
    if (!("url" in entry.config)) continue
    const spec = yield* Effect.result(resolve({ ...entry, config: { url: entry.config.url } }, root))
    if (spec._tag === "Failure" || spec.success.launch.kind !== "remote") return undefined
    keys.add(loginKey(entry.name, spec.success.launch.url))
  }
  return keys
})

/** A login is stored under a hash, so it is shown by whom it is with. */
function addressOf({ grant, metadataUrl }: JsonObject): string {
  const found = [...(Predicate.isObject(grant) ? [grant["resource"], grant["issuer"]] : []), metadataUrl].find(
    Predicate.isString,
  )
  return maskSecrets({ url: found ?? "?" }).url
}

/** The secrets and logins that no known file refers to. Another branch of a project still may. */
export const findUnused = Effect.fnUntraced(function* ({ cwd }: InProject) {
  const files = yield* Files
  const store = yield* ConnectionStore
  const contents = yield* (yield* Vault).read
  const all = everySecret(contents)
  if (soleConfigOf(yield* Environment) || all.length + Object.keys(contents.logins).length === 0) return []

  const here = yield* (yield* Projects).rootOf(cwd)
  const places = yield* everyPlace(here, Object.keys(contents.projects ?? {}))
  const connections = yield* store.current
  const texts = yield* Effect.forEach(places, ({ layer, root }) =>
    Effect.all({
      text: Effect.map(files.read(layer.file, LIMITS.configBytes), (text = "") => text),
      project: isForOneProject(layer) ? repositoryOf(files, root) : Effect.undefined,
    }),
  )
  texts.push({ text: JSON.stringify(connections), project: undefined })
  const secrets = all
    .filter(
      ({ name, owner }) => !texts.some(({ text, project }) => (!owner || owner === project) && mentions(text, name)),
    )
    .map(({ name, owner }): Unused => ({
      id: digest([owner, name]),
      kind: "secret",
      name,
      ...(owner && { project: owner }),
    }))

  const endpoints = connections.flatMap((connection) =>
    connection.endpoints.map(({ label }) => declareConnection(store.file, { ...connection, active: label })),
  )
  const inUse = Object.keys(contents.logins).length > 0 ? yield* loginsInUse(places, endpoints, here) : undefined
  const logins = Object.entries(contents.logins)
    .filter(([key]) => inUse && !inUse.has(key))
    .map(([id, login]): Unused => ({ id, kind: "login", name: addressOf(login) }))
  return [...secrets, ...logins]
})
