import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import gt from "semver/functions/gt.js"
import valid from "semver/functions/valid.js"
import type { EntryConfig } from "../../domain/entry.ts"
import { invalid } from "../../domain/errors.ts"
import { type ApplyRelease, bundleFolderOf, type CheckReleases, type Release } from "../../domain/install.ts"
import type { Reason } from "../../domain/reason.ts"
import type { Recipe } from "../../domain/recipe.ts"
import {
  checkValue,
  fill,
  markingPublicText,
  missingInputs,
  preview,
  type Values,
  valuesOf,
} from "../../domain/fill-recipe.ts"
import type { Author, SomeServers } from "../../domain/requests.ts"
import { maskSecrets } from "../../domain/secrets.ts"
import { installReason } from "../../domain/reasons/install.ts"
import type { Server } from "../desired/server.ts"
import { digest } from "../digest.ts"
import { parse } from "../editing/entries.ts"
import { update } from "../editing/updating.ts"
import { serversOf, snapshotOf } from "../projects/lookup.ts"
import { currentRegistry, registryAt } from "../registry/address.ts"
import { mergeUpdate } from "./merge.ts"
import { type Candidate, readListing, revisionOf, warningsOf } from "./plan.ts"
import { type InstallRecord, readRecords, recordOf } from "./records.ts"
import { Redactor } from "../secrets/redactor.ts"
import { saveInstall } from "./saving.ts"

interface Tracked {
  readonly server: Server
  readonly record: InstallRecord
}

/** An entry that awaits approval is left out: saving it would approve it. */
const trackedServers = Effect.fnUntraced(function* (request: SomeServers) {
  const records = yield* readRecords
  const all = (yield* snapshotOf(request)).servers.map(({ server }) => server)
  return (yield* serversOf(request)).flatMap(({ server }): ReadonlyArray<Tracked> => {
    const record = server.approval ? undefined : recordOf(records, server, all)
    return record ? [{ server, record }] : []
  })
})

/** Where versions have no order, the registry's latest counts as newer. */
const isNewer = (latest: string, installed: string): boolean =>
  valid(latest) && valid(installed) ? gt(latest, installed) : latest !== installed

/** Asks the registry that it came from, since another may give the same name to someone else. */
const latestOf = Effect.fnUntraced(function* ({ registry: address, listing }: InstallRecord) {
  const current = yield* currentRegistry
  return yield* readListing(current.address === address ? current : yield* registryAt(address), listing)
})

const keptValues = ({ values }: InstallRecord, { inputs }: Recipe): Values =>
  new Map(Object.entries(values).filter(([name]) => inputs.some((input) => input.name === name)))

/** Who gets the server's secrets: a host, or a package under any version. */
function recipientOf(config: EntryConfig, pin: string = ""): string {
  if ("url" in config) return config.url.split("/", 3).join("/")
  return "cwd" in config && config.cwd === pin ? "" : pin.replace(/(?<=.)(?:@sha256:.*|(?:@|==|:)[^/@:]*)$/, "")
}

function cautions(
  { record }: Tracked,
  recipe: Recipe,
  values: Values,
  conflicts: ReadonlyArray<string>,
): ReadonlyArray<Reason> {
  const [before, after] = [recipientOf(record.config, record.pin), recipientOf(fill(recipe, values), recipe.pin)]
  const unfit = recipe.inputs.flatMap((input) =>
    (values.get(input.name) ?? [])
      .map((value) => checkValue(input, value))
      .flatMap((checked) => (Result.isFailure(checked) ? [checked.failure] : [])),
  )
  const folder = bundleFolderOf(record.config)
  return [
    ...(folder && folder !== recipe.pin ? [installReason("newFolder", folder)] : []),
    ...(before === after ? [] : [installReason("moved", before, after)]),
    ...(conflicts.length > 0 ? [installReason("keptYours", conflicts)] : []),
    ...unfit,
  ]
}

const revisionFor = ({ server }: Tracked, candidate: Candidate): string =>
  digest([server.revision, revisionOf(candidate)])

const planOf = Effect.fnUntraced(function* (tracked: Tracked, candidate: Candidate) {
  const { server, record } = tracked
  const recipe = candidate.prepared?.recipe
  if (!recipe) return { warnings: warningsOf(candidate) }
  const values = keptValues(record, recipe)
  const { config, conflicts } = mergeUpdate(record, server.written, {
    config: markingPublicText(recipe, preview(recipe, values)),
    pin: recipe.pin,
  })
  return {
    warnings: [...warningsOf(candidate), ...cautions(tracked, recipe, values, conflicts)],
    plan: {
      before: maskSecrets(server.written, (yield* Redactor).vaulted()),
      after: maskSecrets(yield* parse(config), (yield* Redactor).vaulted()),
      inputs: missingInputs(recipe, values),
      revision: revisionFor(tracked, candidate),
    },
  }
})

const releaseOf = Effect.fnUntraced(function* (tracked: Tracked, download: boolean) {
  const { server, record } = tracked
  const known: Release = { name: server.name, listing: record.listing, installed: record.version, warnings: [] }
  const latest = yield* Effect.result(latestOf(record))
  if (Result.isFailure(latest)) return { ...known, error: latest.failure }
  const { listing, candidate } = latest.success
  if (!isNewer(listing.version, record.version)) return { ...known, warnings: warningsOf({ listing }) }
  return yield* candidate(record.via, download).pipe(
    Effect.flatMap((chosen) => planOf(tracked, chosen)),
    Effect.match({
      onSuccess: (planned): Release => ({ ...known, newer: listing.version, ...planned }),
      onFailure: (error): Release => ({ ...known, newer: listing.version, error }),
    }),
  )
})

/** Looks for newer versions of the servers that came from a registry. It changes nothing. */
export const releases = (request: CheckReleases) =>
  Effect.flatMap(trackedServers(request), (all) =>
    Effect.forEach(all, (tracked) => releaseOf(tracked, request.download ?? false), { concurrency: 6 }),
  )

/** Moves a server to its latest version. Its settings, its secrets and the user's own changes stay. */
export const applyRelease = Effect.fnUntraced(function* (request: ApplyRelease, author: Author) {
  const { cwd, name } = request
  const [tracked] = yield* trackedServers({ cwd, names: [name] })
  if (!tracked) return yield* invalid(installReason("notFromRegistry", name))
  const { server, record } = tracked
  const latest = yield* latestOf(record)
  if (!isNewer(latest.listing.version, record.version)) return yield* invalid(installReason("noNewer", name))
  const candidate = yield* latest.candidate(record.via, true)
  const { prepared } = candidate
  const revision = revisionFor(tracked, candidate)
  if (!prepared || (request.revision ?? revision) !== revision) return yield* invalid(installReason("changed", name))

  const { recipe } = prepared
  const given = yield* Effect.mapError(Effect.fromResult(valuesOf(recipe, request.values ?? {})), invalid)
  const values = new Map([...keptValues(record, recipe), ...given])
  return yield* saveInstall(
    {
      server: server.name,
      candidate: { ...candidate, prepared },
      values,
      secretsLater: false,
      cwd,
      scope: server.layer.scope,
    },
    (next) => {
      const { config } = mergeUpdate(record, server.written, { config: next, pin: recipe.pin })
      return update({ cwd, name: server.name, file: server.layer.file, revision: server.revision, config }, author)
    },
  )
})
