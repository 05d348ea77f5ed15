import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Stream from "effect/Stream"
import { type ServerError, Unanswered, type Unauthorized } from "../../domain/errors.ts"
import { knownTools } from "../catalog/known-tools.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import type { Link, RequestError } from "../ports/connector.ts"
import type { Instance } from "./instance.ts"
import { packageUpdates } from "./package-updates.ts"
import { type Claim, instanceFor } from "./placement.ts"
import { makePool, type Need } from "./pool.ts"
import { Refusals } from "./refusals.ts"
import type { InstanceState } from "./state.ts"

/** How long an instance that was started ahead of any call waits for one. */
export const UNCLAIMED_MS = 5 * 60_000

/** A conversation that sends a request. */
export interface Claimant extends Claim {
  /** Told, just before the request is sent, of the instance that it goes to. */
  readonly onSend?: (instance: InstanceState) => void
}

/** One server as one project runs it: its tools, its status and its instances. Nothing starts until something asks. */
export const makeUpstream = Effect.fnUntraced(function* (spec: UpstreamSpec) {
  const { server, launch } = spec
  const refusals = yield* Refusals
  const tools = yield* knownTools(spec)
  const pool = yield* makePool(spec, tools)
  const idleMs = spec.idleTimeoutMs || Infinity

  const closed = yield* Effect.acquireRelease(Latch.make(), Latch.open)

  const withInstance = (need: Need, use: (instance: Instance) => Effect.Effect<void, ServerError>) =>
    Effect.scoped(Effect.flatMap(pool.take(need), use))

  const start = (keepMs: number = idleMs): Effect.Effect<void, ServerError> =>
    withInstance({ keepMs: Math.min(keepMs, idleMs) }, ({ connect }) => connect)

  const currentCredentials = launch.kind === "remote" ? refusals.credentialsOf(server, launch) : Effect.undefined
  let credentials: string | undefined

  /** Takes up what any process has learnt of the credentials. Says whether they are others than before. */
  const readRefusal = Effect.gen(function* () {
    const before = credentials
    credentials = yield* currentCredentials
    if (credentials) yield* pool.dispatch({ type: "refusal", refusal: yield* refusals.read(credentials) })
    return credentials !== before
  })
  yield* readRefusal

  const setRefusal = Effect.fnUntraced(function* (error: Unauthorized | undefined) {
    const sent = yield* currentCredentials
    if (sent) yield* Effect.andThen(error ? refusals.record(sent, error) : refusals.clear(sent), readRefusal)
  })

  /** `guard` runs just before anything is sent, and while a connect takes its time. Without a claimant, any instance will do. */
  const request = Effect.fnUntraced(function* <A, E = never>(
    send: (link: Link) => Effect.Effect<A, RequestError>,
    guard: Effect.Effect<void, E> = Effect.void,
    claimant?: Claimant,
    beforeSend: Effect.Effect<void, E> = Effect.void,
  ) {
    const instance = yield* Effect.mapError(
      pool.take({ keepMs: idleMs, claim: claimant, uses: true }),
      (reason) => new Unanswered({ server, mayHaveRun: false, reason }),
    )
    const sendOn: typeof send = (link) => {
      const state = pool.state().instances.find(({ id }) => id === instance.id)
      if (state) claimant?.onSend?.(state)
      return send(link)
    }
    return yield* instance.request(sendOn, guard, beforeSend)
  }, Effect.scoped)

  /** The given instances, or all. */
  const select = (ids: ReadonlyArray<string> | undefined): ReadonlyArray<Instance> =>
    pool.instances().filter(({ id }) => ids?.includes(id) ?? true)

  return {
    spec,
    tools,
    packages: yield* packageUpdates(spec, tools, pool.notePackage),
    state: pool.state,
    status: pool.status,
    hasSiblings: pool.hasSiblings,
    request,
    setRefusal,

    /** Completes once a first attempt has ended, either way, or the tools are known. It starts none. */
    firstOutcome: pool.changes.pipe(
      Stream.takeUntil(({ wasTried }) => wasTried || tools.catalog() !== undefined),
      Stream.runDrain,
      Effect.raceFirst(closed.await),
    ),

    /** Has an instance connected. That counts as no conversation's use. */
    start,
    /**
     * Has an instance ready for `claim` while the scope lasts, unless that would cost another its place. It stops again
     * if nothing has used it by then.
     */
    anticipate: Effect.fnUntraced(function* (claim: Claim) {
      const isWell = ["idle", "connected"].includes(pool.status().state)
      if (isWell && pool.hasFreeRoom() && !instanceFor(pool.state(), spec.share, claim)) {
        yield* (yield* pool.take({ keepMs: 0, claim, isGuess: true })).connect
      }
    }),
    /** Lists its tools now. A server that was started only for this stops again. */
    list: withInstance({ keepMs: 0 }, ({ list }) => list),
    /** Asks now whether it answers. A server that is meant to stay up, and had been given up, then stays up again. */
    check: withInstance({ keepMs: spec.staysUp ? idleMs : 0 }, ({ check }) => check),

    restart: Effect.fnUntraced(function* (ids?: ReadonlyArray<string>) {
      const instances = select(ids)
      if (instances.length === 0) return yield* start()
      for (const instance of instances) yield* pool.hold(instance, { keepMs: idleMs })
      // All are down at once, so that an update of their package can take over.
      yield* Effect.forEach(instances, ({ disconnect }) => disconnect, { concurrency: "unbounded" })
      yield* Effect.forEach(instances, ({ connect }) => connect, { concurrency: "unbounded" })
    }, Effect.scoped),

    /** A call that is under way is cut off. */
    stop: Effect.fnUntraced(function* (ids?: ReadonlyArray<string>) {
      const instances = select(ids)
      for (const { log } of instances) log("[switchboard] Stopped.")
      const endings = yield* Effect.forEach(instances, (instance) => pool.stop(instance.id))
      yield* Effect.all(endings, { discard: true })
    }),

    /** Takes up a login, a logout or a refusal from any process. Says whether the server is worth another try. */
    followCredentials: Effect.gen(function* () {
      const wasRefused = pool.status().state === "unauthorized"
      return (yield* readRefusal) && wasRefused && !pool.state().refusal
    }),

    /**
     * Takes the list that another project or process, such as `dsh-mcp test`, has got since ours failed or was
     * missing, or after an update of the server's package.
     */
    followListing: Effect.gen(function* () {
      const { instances, resting } = pool.state()
      if (instances.length > 0 || (resting.state === "idle" && !tools.package())) return
      const listedAt = yield* tools.reload(Date.parse(resting.checkedAt ?? "") || 0)
      if (listedAt === undefined) return
      yield* Effect.andThen(pool.dispatch({ type: "listedElsewhere", listedAt }), pool.notePackage(tools.package()))
    }),
  }
})

export type Upstream = Effect.Success<ReturnType<typeof makeUpstream>>
