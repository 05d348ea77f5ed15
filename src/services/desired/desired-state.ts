import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import type { Connection } from "../../domain/connection.ts"
import { type Problem, transportOf } from "../../domain/entry.ts"
import { FileError } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { ConnectionStore } from "../connections/connection-store.ts"
import { HostCredentials } from "../ports/credentials.ts"
import { Environment, soleConfigOf } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { Redactor } from "../secrets/redactor.ts"
import { Vault } from "../secrets/vault.ts"
import { type FileText, tracked } from "../storage/tracked.ts"
import { type ConfigLayer, connectionsLayer, isForOneProject, layersOf } from "./layers.ts"
import { type LayerReading, settleOwners } from "./owners.ts"
import { repositoryOf } from "./repository.ts"
import { type ReadFile, Resolver } from "./resolver.ts"
import { type Adjustment, declare, declareConnection, type Declared, type Server, withAdjustments } from "./server.ts"
import { makeSources, problemOf, type Reading } from "./sources.ts"
import { grantedIn, type TrustedPlace, TrustStore } from "./trust-store.ts"

export interface Desired {
  /** Highest layer first, shadowed and held entries included. */
  readonly servers: ReadonlyArray<Server>
  readonly problems: ReadonlyArray<Problem>
  readonly connections: ReadonlyArray<Connection>
  /** Also those that no entry answers to, as on another branch. */
  readonly adjustments: ReadonlyArray<Adjustment>
  /** The fault that may hide the entry which has this name. */
  faultHiding(this: void, name: string): Problem | undefined
}

interface Input {
  readonly read: Effect.Effect<unknown>
  readonly value: unknown
}

const isUnchanged = Effect.fnUntraced(function* (inputs: ReadonlyArray<Input>) {
  for (const { read, value } of inputs) {
    const now = yield* read
    if (now !== value && !(now instanceof FileError && Equal.equals(now, value))) return false
  }
  return true
})

const pastTheLimit = ({ layer, name }: Declared): Problem => ({
  file: layer.file,
  server: name,
  message: entryReason("pastTheLimit"),
})

const make = Effect.gen(function* () {
  const environment = yield* Environment
  const ports = yield* Effect.context<Environment | Files>()
  const files = yield* Files
  const vault = yield* Vault
  const credentials = yield* HostCredentials
  const trust = yield* TrustStore
  const connectionStore = yield* ConnectionStore
  const resolver = yield* Resolver
  const redactor = yield* Redactor

  const { track, readingOf, unreadable } = yield* makeSources

  // Shared by all projects, so that each has the same last good servers.
  const userSources = new Map<string, Effect.Effect<Reading>>()
  const sourceOf = Effect.fnUntraced(function* (layer: ConfigLayer) {
    const source = userSources.get(layer.file) ?? (yield* track(layer))
    if (!isForOneProject(layer)) userSources.set(layer.file, source)
    return { layer, source }
  })
  type Sources = ReadonlyArray<Effect.Success<ReturnType<typeof sourceOf>>>

  const envFiles = new Map<string, Effect.Effect<FileText>>()
  const trackEnvFile = Effect.fnUntraced(
    function* (file: string) {
      const text = envFiles.get(file) ?? (yield* tracked(file, Effect.succeed, LIMITS.configBytes))
      envFiles.set(file, text)
      return text
    },
    Effect.provideService(Files, files),
  )

  const compute = Effect.fnUntraced(function* (project: TrustedPlace, sources: Sources) {
    const { root } = project
    const inputs: Array<Input> = []
    const input = <A>(read: Effect.Effect<A>): Effect.Effect<A> =>
      Effect.tap(read, (value) => Effect.sync(() => inputs.push({ read, value })))
    const stored = <A>(read: Effect.Effect<A, FileError>): Effect.Effect<A | FileError> =>
      input(Effect.catch(read, Effect.succeed))
    const readFile: ReadFile = (file) =>
      trackEnvFile(file).pipe(Effect.flatMap(input), Effect.flatMap(Effect.fromResult))

    const secrets = yield* stored(vault.read)
    yield* input(credentials.revision)
    const approvals = yield* stored(trust.read)
    const saved = yield* stored(connectionStore.current)
    const connections = saved instanceof FileError ? [] : saved
    const { file } = connectionStore
    const entries = connections.map((connection) => declareConnection(file, connection))
    const readings: Array<LayerReading> = []
    if (!soleConfigOf(environment)) {
      const reading = yield* saved instanceof FileError
        ? unreadable(saved)
        : readingOf(file, { entries: [...entries], problems: [] })
      readings.push({ layer: connectionsLayer(file), reading })
    }
    const adjustments: Array<Adjustment> = []
    for (const { layer, source } of sources) {
      const reading = yield* input(source)
      readings.push({ layer, reading })
      for (const entry of reading.entries) {
        const isAdjustment = layer.scope === "local" && transportOf(entry.config) === "none"
        if (isAdjustment) adjustments.push({ name: entry.name, file: layer.file, options: entry.config })
        else entries.push(declare(layer, entry))
      }
    }
    const declared = withAdjustments(entries, adjustments)
    const problems = [
      ...[secrets, approvals].flatMap((read) => (read instanceof FileError ? [problemOf(read)] : [])),
      ...readings.flatMap(({ reading }) => reading.problems),
      ...declared.splice(LIMITS.servers).map(pastTheLimit),
    ]

    const granted = approvals instanceof FileError ? approvals : grantedIn(approvals, project)
    const { refusalOf, faultHiding, isTrusted } = settleOwners(declared, readings, granted, redactor.vaulted())
    const servers = yield* Effect.forEach(
      declared,
      Effect.fnUntraced(function* (entry): Effect.fn.Return<Server> {
        const { error, ...why } = refusalOf(entry) ?? {}
        const spec = error ? Result.fail(error) : yield* Effect.result(resolver.resolve(entry, root, readFile))
        return {
          ...entry,
          ...why,
          spec,
          isTrusted: isTrusted(entry),
          variables: yield* resolver.sourcesOf(entry, root),
        }
      }),
    )
    const desired: Desired = { servers, problems, connections, adjustments, faultHiding }
    return { desired, inputs }
  })

  return {
    /** An effect that gives the project's state as it is on disk now: the same object until an input changes. */
    track: Effect.fnUntraced(function* (root: string): Effect.fn.Return<Effect.Effect<Desired>> {
      const layers = yield* Effect.provideContext(layersOf(root), ports)
      const project = { root, repository: yield* repositoryOf(files, root) }
      const sources = yield* Effect.forEach(layers, sourceOf)
      let last: Effect.Success<ReturnType<typeof compute>> | undefined
      return Effect.gen(function* () {
        if (!last || !(yield* isUnchanged(last.inputs))) last = yield* compute(project, sources)
        return last.desired
      })
    }),
  }
})

/** What should run in a project, after shadowing, trust and variables. */
export class DesiredState extends Context.Service<DesiredState, Effect.Success<typeof make>>()(
  "switchboard/DesiredState",
) {
  static readonly layer = Layer.effect(DesiredState, make)
}
