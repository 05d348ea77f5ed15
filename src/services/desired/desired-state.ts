import path from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import type { Connection } from "../../domain/connection.ts"
import { type Declarations, isEnabled, type Problem } from "../../domain/entry.ts"
import { Disabled, FileError, Untrusted } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { ConnectionStore } from "../connections/connection-store.ts"
import { HostCredentials } from "../ports/credentials.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { Vault } from "../secrets/vault.ts"
import { type ConfigLayer, layersOf } from "./layers.ts"
import { Resolver } from "./resolver.ts"
import { declare, declareConnection, type Declared, type Server } from "./server.ts"
import { findShadows } from "./shadowing.ts"
import { problemOf, trackLayer } from "./sources.ts"
import { isApproved, pendingApproval, TrustStore } from "./trust-store.ts"

export interface Desired {
  /** Highest layer first, shadowed and held entries included. */
  readonly servers: ReadonlyArray<Server>
  readonly problems: ReadonlyArray<Problem>
  readonly connections: ReadonlyArray<Connection>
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
  const files = yield* Files
  const vault = yield* Vault
  const credentials = yield* HostCredentials
  const trust = yield* TrustStore
  const connectionStore = yield* ConnectionStore
  const resolver = yield* Resolver

  // Shared by all projects, so that each has the same last good servers.
  const userSources = new Map<string, Effect.Effect<Declarations>>()
  const sourceOf = Effect.fnUntraced(function* (layer: ConfigLayer) {
    const source = userSources.get(layer.file) ?? (yield* Effect.provideService(trackLayer(layer), Files, files))
    if (layer.scope !== "project") userSources.set(layer.file, source)
    return { layer, source }
  })
  type Sources = ReadonlyArray<Effect.Success<ReturnType<typeof sourceOf>>>

  const compute = Effect.fnUntraced(function* (root: string, sources: Sources) {
    const inputs: Array<Input> = []
    const problems: Array<Problem> = []
    const input = <A>(read: Effect.Effect<A>): Effect.Effect<A> =>
      Effect.tap(read, (value) => Effect.sync(() => inputs.push({ read, value })))
    const stored = <A>(read: Effect.Effect<A, FileError>, otherwise: A): Effect.Effect<A> =>
      Effect.map(input(Effect.catch(read, Effect.succeed)), (value) =>
        value instanceof FileError ? (problems.push(problemOf(value)), otherwise) : value,
      )
    const dependOn = (file: string): Effect.Effect<unknown> =>
      input(Effect.map(files.stat(file), (info) => info?.stamp))

    yield* stored(vault.read, undefined)
    yield* input(credentials.revision)
    const approvals = yield* stored(trust.read, {})
    const connections = yield* stored(connectionStore.current, [])
    const declared = connections.map((connection) => declareConnection(connectionStore.file, connection))
    for (const { layer, source } of sources) {
      const { entries, problems: found } = yield* input(source)
      declared.push(...entries.map((entry) => declare(layer, entry)))
      problems.push(...found)
    }
    problems.push(...declared.splice(LIMITS.servers).map(pastTheLimit))

    const held = new Set(
      declared.filter((entry) => entry.layer.scope === "project" && !isApproved(approvals, root, entry)),
    )
    const takesPart = (entry: Declared): boolean => entry.config.enabled !== false
    const shadows = findShadows(declared, (entry) => takesPart(entry) && !held.has(entry))
    const wouldShadow = new Set(findShadows(declared, takesPart).values())

    const settle = (entry: Declared): Effect.Effect<Server> => {
      const shadowedBy = shadows.get(entry)
      // An entry that is off and masks nothing is not worth a question.
      if (!shadowedBy && held.has(entry) && (isEnabled(entry.config) || wouldShadow.has(entry))) {
        const approval = pendingApproval(approvals, root, entry)
        return Effect.succeed({ ...entry, approval, spec: Result.fail(new Untrusted({ server: entry.name })) })
      }
      if (shadowedBy || !isEnabled(entry.config)) {
        return Effect.succeed({ ...entry, shadowedBy, spec: Result.fail(new Disabled({ server: entry.name })) })
      }
      return Effect.map(Effect.result(resolver.resolve(entry, root, dependOn)), (spec) => ({ ...entry, spec }))
    }
    const desired: Desired = { servers: yield* Effect.forEach(declared, settle), problems, connections }
    return { desired, inputs }
  })

  return {
    /** An effect that gives the project's state as it is on disk now: the same object until an input changes. */
    track: Effect.fnUntraced(function* (root: string): Effect.fn.Return<Effect.Effect<Desired>> {
      // Run from the user's own folder, `<root>/.dsh` is the home, which is no project.
      const isHome = (yield* files.realPath(path.join(root, ".dsh"))) === (yield* files.realPath(environment.home))
      const layers = layersOf(environment, root).filter(
        ({ scope, kind }) => !isHome || scope !== "project" || kind === "mcp-json",
      )
      const sources = yield* Effect.forEach(layers, sourceOf)
      let last: Effect.Success<ReturnType<typeof compute>> | undefined
      return Effect.gen(function* () {
        if (!last || !(yield* isUnchanged(last.inputs))) last = yield* compute(root, sources)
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
