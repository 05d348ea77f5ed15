import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Latch from "effect/Latch"
import * as Layer from "effect/Layer"
import * as RcMap from "effect/RcMap"
import * as Result from "effect/Result"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import * as SubscriptionRef from "effect/SubscriptionRef"
import { Role } from "../../domain/settings.ts"
import { Background } from "../background/background.ts"
import { Ticker } from "../background/ticker.ts"
import { type Desired, DesiredState } from "../desired/desired-state.ts"
import { projectRoot } from "../desired/repository.ts"
import type { Server } from "../desired/server.ts"
import { Environment } from "../ports/environment.ts"
import { Files, inEarnest } from "../ports/files.ts"
import { UNCLAIMED_MS, type Upstream } from "../upstreams/upstream.ts"
import { Upstreams } from "../upstreams/upstreams.ts"
import { indexByName, type BoundServer, type Snapshot } from "./snapshot.ts"

export interface Project {
  readonly root: string
  /** As the files are at this moment: the same object until one of them changes. */
  readonly current: Effect.Effect<Snapshot>
}

/** More new servers than this take turns to list their tools, and stop again. */
const CROWD = 32

/** A server that takes longer gives its place in the queue to the next. */
const TURN_TO_START = "10 seconds"

const make = Effect.gen(function* () {
  const role = yield* Role
  const environment = yield* Environment
  const files = yield* Files
  const desiredState = yield* DesiredState
  const upstreams = yield* Upstreams
  const { fork } = yield* Background
  const ticker = yield* Ticker
  const opened = yield* SubscriptionRef.make<ReadonlyArray<Snapshot>>([])
  const replace = (before: Snapshot | undefined, ...after: ReadonlyArray<Snapshot>): Effect.Effect<void> =>
    SubscriptionRef.update(opened, (all) => [...all.filter((snapshot) => snapshot !== before), ...after])

  /** Connects the eager servers, and asks those with no catalog for their tools. A failure shows in their status. */
  function warmUp(servers: ReadonlyArray<BoundServer>): Effect.Effect<void, never, Scope.Scope> {
    const having = (isEager: boolean): ReadonlyArray<Upstream> =>
      servers.flatMap(({ server, upstream }) => ((server.config.mode === "eager") === isEager && upstream) || [])
    const eager = having(true).filter(({ state }) => state().instances.every(({ keepMs }) => keepMs === 0))
    const unknown = having(false).filter(({ status }) => status().state === "untested")
    const starts = [
      ...eager.map((upstream) => upstream.start()),
      ...unknown.map((upstream) =>
        upstreams.discover(upstream, unknown.length > CROWD ? upstream.list : upstream.start(UNCLAIMED_MS)),
      ),
    ]
    const inTurn = Effect.fnUntraced(function* (start: Effect.Effect<void, unknown>) {
      const ended = yield* Latch.make()
      yield* fork("first start", Effect.ensuring(Effect.ignore(start), ended.open))
      yield* Effect.timeoutOption(ended.await, TURN_TO_START)
    })
    return Effect.forEach(starts, inTurn, { concurrency: eager.length + CROWD, discard: true })
  }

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
      const snapshot: Snapshot = { ...desired, root, servers, byName: indexByName(servers) }
      const before = last
      last = { desired, snapshot, scope }
      yield* replace(before?.snapshot, snapshot)
      if (role === "host") yield* Scope.provide(fork(root, Effect.interruptible(warmUp(servers))), projectScope)
      if (before) yield* Scope.close(before.scope, Exit.void)
      return snapshot
    }, Effect.uninterruptible)

    const current = oneAtATime.withPermit(
      Effect.flatMap(readDesired, (desired) =>
        last?.desired === desired ? Effect.succeed(last.snapshot) : inEarnest(reconcile(desired)),
      ),
    )
    yield* Effect.addFinalizer(() => replace(last?.snapshot))
    if (role === "host") yield* fork(root, Effect.andThen(current, ticker.every(current)), { restart: true })
    return { root, current }
  })

  const projects = yield* RcMap.make({ lookup: openProject, idleTimeToLive: "2 minutes" })
  const rootOf = (cwd: string | undefined): Effect.Effect<string> => projectRoot(files, cwd || environment.cwd)

  return {
    rootOf,
    /** The project that `cwd` is in; this process's own by default. */
    open: (cwd: string | undefined): Effect.Effect<Project, never, Scope.Scope> =>
      Effect.flatMap(rootOf(cwd), (root) => inEarnest(RcMap.get(projects, root))),
    /** The latest snapshot of each open project. */
    snapshots: (): ReadonlyArray<Snapshot> => SubscriptionRef.getUnsafe(opened),
    changes: SubscriptionRef.changes(opened),
  }
})

/** Joins each project's desired state to the upstreams that serve it. */
export class Projects extends Context.Service<Projects, Effect.Success<typeof make>>()("switchboard/Projects") {
  static readonly layer = Layer.effect(Projects, make)
}
