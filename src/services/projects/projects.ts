import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as RcMap from "effect/RcMap"
import * as Result from "effect/Result"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { Role } from "../../domain/settings.ts"
import { type Desired, DesiredState } from "../desired/desired-state.ts"
import { projectRoot } from "../desired/layers.ts"
import type { Server } from "../desired/server.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { StatusCache } from "../status/status-cache.ts"
import { Upstreams } from "../upstreams/upstreams.ts"
import { indexByName, type BoundServer, type Snapshot } from "./snapshot.ts"

export interface Project {
  readonly root: string
  /** As the files are at this moment: the same object until one of them changes. */
  readonly current: Effect.Effect<Snapshot>
}

/** Stats see what watchers miss: folders that appear, links, network drives. They cost microseconds. */
const LOOK_EVERY = "200 millis"

/** More new servers than this take turns to list their tools, and stop again. */
const CROWD = 32

/** Connects the eager servers, and asks those with no catalog for their tools. */
const warmUp = (servers: ReadonlyArray<BoundServer>): Effect.Effect<void> => {
  const having = (test: (bound: BoundServer) => boolean) =>
    servers.flatMap((bound) => (test(bound) && bound.upstream) || [])
  const eager = having(({ server }) => server.config.mode === "eager")
  const unknown = having(({ server }) => server.config.mode !== "eager").filter((upstream) => !upstream.tools.catalog())
  const isCrowd = unknown.length > CROWD
  return Effect.forEach(
    [...eager, ...unknown],
    (upstream, index) => {
      const isEager = index < eager.length
      // A test may have started it, and would stop it again.
      const isOnTrial = isEager && !upstream.isWanted()
      if (!isOnTrial && !["untested", "idle"].includes(upstream.status().state)) return Effect.void
      const begin = isCrowd && !isEager ? upstream.list : upstream.start
      return Effect.exit(Effect.timeout(begin, "10 seconds"))
    },
    { concurrency: eager.length + CROWD, discard: true },
  )
}

const make = Effect.gen(function* () {
  const role = yield* Role
  const environment = yield* Environment
  const files = yield* Files
  const desiredState = yield* DesiredState
  const upstreams = yield* Upstreams
  const statusCache = yield* StatusCache
  const opened = new Map<string, Snapshot>()

  const join = (server: Server): Effect.Effect<BoundServer, never, Scope.Scope> =>
    Result.isSuccess(server.spec)
      ? Effect.map(upstreams.acquire(server.spec.success), (upstream) => ({ server, upstream }))
      : Effect.succeed({ server, upstream: undefined })

  const openProject = Effect.fnUntraced(function* (root: string): Effect.fn.Return<Project, never, Scope.Scope> {
    const projectScope = yield* Effect.scope
    const readDesired = yield* desiredState.track(root)
    const oneAtATime = yield* Semaphore.make(1)
    let last: { desired: Desired; snapshot: Snapshot; scope: Scope.Closeable } | undefined

    // The new state takes its upstreams before the old lets go, so only changed servers restart.
    const reconcile = Effect.fnUntraced(function* (desired: Desired) {
      const scope = yield* Scope.fork(projectScope)
      const servers = yield* Scope.provide(Effect.forEach(desired.servers, join), scope)
      const { problems, connections } = desired
      const snapshot: Snapshot = { root, servers, byName: indexByName(servers), problems, connections }
      if (last) yield* Scope.close(last.scope, Exit.void)
      last = { desired, snapshot, scope }
      opened.set(root, snapshot)
      if (role === "host") yield* Effect.forkIn(warmUp(servers), scope, { startImmediately: true })
      yield* statusCache.announce
      return snapshot
    }, Effect.uninterruptible)

    const current = oneAtATime.withPermit(
      Effect.flatMap(readDesired, (desired) =>
        last?.desired === desired ? Effect.succeed(last.snapshot) : reconcile(desired),
      ),
    )
    yield* Effect.addFinalizer(() => Effect.sync(() => opened.get(root) === last?.snapshot && opened.delete(root)))
    if (role === "host")
      yield* Effect.forkScoped(Effect.forever(Effect.andThen(Effect.ignoreCause(current), Effect.sleep(LOOK_EVERY))))
    return { root, current }
  })

  const projects = yield* RcMap.make({ lookup: openProject, idleTimeToLive: "2 minutes" })
  const rootOf = (cwd: string | undefined): Effect.Effect<string> => projectRoot(files, cwd || environment.cwd)

  return {
    rootOf,
    /** The project that `cwd` is in; this process's own by default. */
    open: (cwd: string | undefined): Effect.Effect<Project, never, Scope.Scope> =>
      Effect.flatMap(rootOf(cwd), (root) => RcMap.get(projects, root)),
    /** The latest snapshot of each open project. */
    snapshots: (): ReadonlyArray<Snapshot> => [...opened.values()],
  }
})

/** Joins each project's desired state to the upstreams that serve it. */
export class Projects extends Context.Service<Projects, Effect.Success<typeof make>>()("switchboard/Projects") {
  static readonly layer = Layer.effect(Projects, make)
}
