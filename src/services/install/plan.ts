import path from "node:path"
import * as Effect from "effect/Effect"
import type { EntryConfig } from "../../domain/entry.ts"
import { invalid } from "../../domain/errors.ts"
import type { InstallPlan, PlanInstall } from "../../domain/install.ts"
import { validName } from "../../domain/names.ts"
import { fill, foreignVariables } from "../../domain/fill-recipe.ts"
import type { Listing } from "../../domain/registry.ts"
import { installReason } from "../../domain/reasons/install.ts"
import { hasPlaceholder, mapFields } from "../../domain/variables.ts"
import { digest } from "../digest.ts"
import { destinationOf } from "../editing/config-writer.ts"
import { Environment } from "../ports/environment.ts"
import { takenNames } from "../projects/taken-names.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { currentRegistry, type Registry } from "../registry/address.ts"
import { fetchListing } from "../registry/client.ts"
import { oneLine, UNSHOWABLE } from "../registry/prose.ts"
import { packageRecipe, type Prepared, remoteRecipe } from "./recipes.ts"
import { linkOf, type ListedWay, listingOf, waysOf } from "./ways.ts"

export const loadBundles = Effect.promise(() => import("./bundles.ts"))

const VARIABLE_OR_HEADER = /^\w[\w.-]*$/

/** Also those that are no variables, such as `${workspaceFolder}` and `{{sessionId}}`. The command itself is ours. */
function placeholdersIn(entry: EntryConfig): ReadonlyArray<string> {
  const found: Array<string> = []
  mapFields(entry, (text, { kind }) => {
    if (kind !== "command" && hasPlaceholder(text)) found.push(oneLine(text, 80))
    return text
  })
  return found
}

/** Refuses a recipe whose entry would not be what it looks like. */
const vetted = Effect.fnUntraced(function* <P extends Prepared>(prepared: P) {
  const { inputs, target } = prepared.recipe
  const templates = "url" in target ? target.headers : target.env
  const badName = Object.keys(templates).find((name) => !VARIABLE_OR_HEADER.test(name))
  if (badName !== undefined) return yield* invalid(installReason("badVariableName", oneLine(badName, 64)))
  const texts: Array<string> = []
  JSON.stringify([target, inputs], (_key, value: unknown) => {
    if (typeof value === "string") texts.push(value)
    return value
  })
  if (texts.some((text) => text.search(UNSHOWABLE) >= 0)) return yield* invalid(installReason("hiddenText"))
  // Once with every part present, and once with the publisher's defaults, which may join up to a placeholder.
  const foreign = [new Map(inputs.map(({ name }) => [name, ["true"]])), new Map()].flatMap((values) => [
    ...foreignVariables(prepared.recipe, values),
    ...placeholdersIn(fill(prepared.recipe, values)),
  ])
  const [first] = foreign
  return first === undefined ? prepared : yield* invalid(installReason("readsVariables", [first]))
})

function chosenWay(name: string, ways: ReadonlyArray<ListedWay>, via: string | undefined) {
  const chosen = via === undefined ? ways[0] : ways.find(({ way }) => way.id === via.toLowerCase())
  if (chosen && !chosen.way.obstacle) return Effect.succeed(chosen)
  if (ways.length === 0) return invalid(installReason("noWay", name))
  if (!chosen)
    return invalid(
      installReason(
        "unknownWay",
        via ?? "",
        ways.map(({ way }) => way.id),
      ),
    )
  const blocked = via === undefined ? ways : [chosen]
  const obstacles = blocked.flatMap(({ way: { runs, obstacle } }) => (obstacle ? [[runs, obstacle] as const] : []))
  return invalid(installReason("cannotRun", name, obstacles))
}

/** Undefined for a bundle that has yet to be downloaded, and may not be. */
const prepare = Effect.fnUntraced(function* ({ source }: ListedWay, description: string, mayDownload: boolean) {
  if (source.kind === "other") return undefined
  if (source.kind === "remote") return yield* vetted(remoteRecipe(source.listed, description))
  if (source.kind !== "bundle") return yield* vetted(packageRecipe(source, description))
  const { isUnpacked, openBundle } = yield* loadBundles
  const sha256 = source.listed.fileSha256?.toLowerCase() ?? ""
  if (!mayDownload && !(yield* isUnpacked(sha256))) return undefined
  return yield* vetted(yield* openBundle({ url: source.listed.identifier, sha256 }))
})

/** What there is to install, wherever it goes. */
export interface Candidate {
  readonly listing: Listing
  readonly via: string
  readonly prepared?: Prepared | undefined
  /** Absent for a bundle from a file. */
  readonly registry?: Registry
}

export const readListing = Effect.fnUntraced(function* (registry: Registry, wanted: string) {
  const published = yield* fetchListing(registry, wanted)
  const ways = yield* waysOf(published)
  const listing = listingOf(published, ways)
  const candidate = Effect.fnUntraced(function* (via: string | undefined, mayDownload: boolean) {
    const chosen = yield* chosenWay(listing.name, ways, via)
    const prepared = yield* prepare(chosen, listing.description, mayDownload)
    return { listing, via: chosen.way.id, prepared, registry } satisfies Candidate
  })
  return { listing, candidate }
})

const fromFile = Effect.fnUntraced(function* (typed: string, sha256: string | undefined, cwd: string | undefined) {
  const environment = yield* Environment
  const file = path.resolve(
    environment.cwd,
    cwd ?? "",
    typed.replace(/^~(?=[\\/])/, () => environment.userHome),
  )
  const { openBundle } = yield* loadBundles
  const prepared = yield* vetted(yield* openBundle({ file, sha256: sha256?.trim().toLowerCase() }))
  const { manifest, recipe } = prepared
  const listing: Listing = {
    name: oneLine(manifest.name, 100) || "bundle",
    publisher: oneLine(manifest.author.name, 100),
    title: oneLine(manifest.display_name, 100) || undefined,
    description: recipe.description,
    version: oneLine(manifest.version, 64),
    deprecated: false,
    source: linkOf(manifest.repository?.url),
    ways: [{ id: "bundle", kind: "bundle", runs: file }],
  }
  return { listing, via: "bundle", prepared } satisfies Candidate
})

export const warningsOf = ({ listing, prepared }: Pick<Candidate, "listing" | "prepared">): InstallPlan["warnings"] => [
  ...(listing.deprecated ? [installReason("deprecated", listing.statusMessage)] : []),
  ...(prepared?.warnings ?? []),
]

export const revisionOf = ({ listing, prepared }: Candidate): string =>
  digest([listing.name, listing.version, listing.deprecated, prepared?.recipe ?? null])

export const planned = Effect.fnUntraced(function* (request: PlanInstall) {
  const { from, via, download = false } = request
  const candidate: Candidate =
    "file" in from
      ? yield* fromFile(from.file, from.sha256, request.cwd)
      : yield* (yield* readListing(yield* currentRegistry, from.listing)).candidate(via, download)
  const { listing, prepared } = candidate
  const snapshot = yield* snapshotOf(request)
  const layer = yield* destinationOf(snapshot.root, { ...request, scope: request.scope ?? "user" })
  const { file, scope } = layer
  const clashOf = yield* takenNames(snapshot, layer)
  const name = validName(request.name ?? (listing.name.split("/").at(-1) || listing.name))
  const plan: InstallPlan = {
    listing,
    via: candidate.via,
    name,
    file,
    scope,
    taken: clashOf({ name, config: {} }) !== undefined || snapshot.servers.some(({ server }) => server.name === name),
    recipe: prepared?.recipe,
    sha256: prepared?.sha256,
    warnings: warningsOf(candidate),
    revision: revisionOf(candidate),
  }
  return { plan, candidate }
})
