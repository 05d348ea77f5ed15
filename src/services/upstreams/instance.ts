import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import type * as Scope from "effect/Scope"
import { causedBy, ProtocolFault, type ServerError, Unanswered } from "../../domain/errors.ts"
import { describe } from "../../domain/explain.ts"
import type { Launch } from "../../domain/launch.ts"
import { messageOf } from "../../domain/message.ts"
import type { Installing, PackageStatus } from "../../domain/packages.ts"
import { Background } from "../background/background.ts"
import { Ticker } from "../background/ticker.ts"
import type { KnownTools } from "../catalog/known-tools.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { Connector, type Link, type RequestError } from "../ports/connector.ts"
import { Packages } from "../ports/packages.ts"
import { Redactor } from "../secrets/redactor.ts"
import { ServerLogs } from "../status/server-logs.ts"
import type { ActiveLink } from "./active-link.ts"
import type { InstanceEvent } from "./state.ts"
import { supervise } from "./supervisor.ts"
import { probingOf } from "./timing.ts"

const RELIST_PAUSE = "250 millis"
const MEASURE_EVERY = "15 seconds"
const MiB = 2 ** 20

/** What an instance needs from the upstream that it belongs to. */
export interface InstanceOptions {
  readonly id: string
  readonly spec: UpstreamSpec
  readonly tools: KnownTools
  readonly dispatch: (event: InstanceEvent) => Effect.Effect<void>
  readonly onPackage: (status: PackageStatus | undefined) => Effect.Effect<void>
  /** Wraps a start, to deal with a port or a lock that another instance holds. */
  readonly besideOthers: <A>(start: Effect.Effect<A, ServerError, Scope.Scope>) => typeof start
  /** Whether another session of the same remote server is busy, which may hold up this one too. */
  readonly isServerBusy: () => boolean
}

/** One supervised process or remote session. Nothing starts until something asks. */
export const makeInstance = Effect.fnUntraced(function* (options: InstanceOptions) {
  const { id, spec, tools, onPackage } = options
  const { server, root, startupTimeoutMs } = spec
  const connector = yield* Connector
  const packages = yield* Packages
  const logs = yield* ServerLogs
  const ticker = yield* Ticker
  const { reportDefect } = yield* Background
  const { redact } = yield* Redactor
  const toolsChanged = yield* Latch.make()
  const heard = yield* Latch.make()
  const probing = probingOf(spec)
  let loggedFault: ServerError["_tag"] | undefined

  const log = (line: string): void => logs.append(spec.logId, line, id)

  function dispatch(event: InstanceEvent): Effect.Effect<void> {
    if (event.type === "connected" || event.type === "failed") {
      const error = event.type === "failed" ? event.error : undefined
      if (!error || error._tag !== loggedFault) log(`[switchboard] ${error ? describe(error) : "Connected."}`)
      loggedFault = error?._tag
    }
    return options.dispatch(event)
  }

  const dispatchFor = (active: ActiveLink, event: InstanceEvent): Effect.Effect<void> =>
    Effect.suspend(() => (active.inService ? dispatch(event) : Effect.void))

  /** Whatever a server sends, a defect in reading it costs only this link. */
  const containingDefects = <A, R>(work: Effect.Effect<A, ServerError, R>): Effect.Effect<A, ServerError, R> =>
    Effect.catchDefect(work, (defect) =>
      Effect.andThen(
        reportDefect(server, Cause.die(defect)),
        causedBy(defect, new ProtocolFault({ detail: redact(messageOf(defect)) })),
      ),
    )

  const isBusy = ({ link }: ActiveLink): boolean => link.isBusy() || options.isServerBusy()

  /** A server may do one thing at a time, so silence proves nothing while it is busy. */
  const unlessBusy = (active: ActiveLink, check: Effect.Effect<unknown, ServerError>) =>
    Effect.andThen(check, dispatchFor(active, { type: "answered" })).pipe(
      Effect.catchIf(
        (error) => error._tag === "TimedOut" && isBusy(active),
        () => dispatchFor(active, { type: "busy" }),
      ),
    )

  const probe = (active: ActiveLink): Effect.Effect<void, ServerError> =>
    Effect.suspend(() =>
      isBusy(active) ? dispatchFor(active, { type: "busy" }) : unlessBusy(active, active.link.probe(probing.limitMs)),
    )

  const relist = (active: ActiveLink): Effect.Effect<void, ServerError> =>
    unlessBusy(active, containingDefects(active.track(tools.list(active.link))))

  const connectTo = (launch: Launch): Effect.Effect<Link, ServerError, Scope.Scope> =>
    connector.connect({
      server,
      launch,
      root,
      startupTimeoutMs,
      handshake: tools.catalog()?.handshake,
      redact,
      onLog: log,
      onToolsChanged: () => void toolsChanged.openUnsafe(),
      onSignOfLife: () => void heard.openUnsafe(),
    })

  const onInstalling = (progress: Installing | undefined) => dispatch({ type: "installing", progress })

  const open: Effect.Effect<Link, ServerError, Scope.Scope> = Effect.gen(function* () {
    yield* tools.noteCode
    const link = yield* packages.start(
      { launch: spec.launch, startupTimeoutMs, onLog: log, onInstalling, onPackage },
      connectTo,
    )
    yield* toolsChanged.close
    yield* Effect.onError(tools.list(link), () => tools.forget(link))
    return link
  }).pipe(options.besideOthers, containingDefects)

  function watch(active: ActiveLink): Effect.Effect<never, ServerError> {
    const probes = Effect.gen(function* () {
      yield* Effect.raceFirst(active.probeNow.await, Effect.sleep(probing.everyMs))
      yield* active.probeNow.close
      if (!isBusy(active)) return yield* Effect.andThen(probe(active), heard.close)
      if (yield* heard.close) yield* dispatchFor(active, { type: "answered" })
      yield* dispatchFor(active, { type: "busy" })
      yield* Effect.timeoutOption(ticker.until(Effect.sync(() => !isBusy(active))), probing.everyMs)
      yield* active.probeNow.open
    })
    const listings = Effect.gen(function* () {
      yield* toolsChanged.whenOpen(toolsChanged.close)
      yield* Effect.catch(relist(active), (error) => Effect.sync(() => log(`[switchboard] ${describe(error)}`)))
      yield* Effect.sleep(RELIST_PAUSE)
    })
    const measures = Effect.gen(function* () {
      const bytes = yield* Effect.delay(active.link.memoryBytes, "500 millis")
      yield* dispatchFor(active, { type: "measured", memoryBytes: bytes && Math.ceil(bytes / MiB) * MiB })
      yield* Effect.sleep(MEASURE_EVERY)
    })
    const loops = [probes, listings, measures].map((work) => Effect.forever(work))
    return Effect.ensuring(containingDefects(Effect.raceAllFirst(loops)), tools.forget(active.link))
  }

  const { current, connect } = yield* supervise({ spec, open, watch, dispatch })

  /** Runs `check` on the link in service. If there is none, or it fails, a new one has to do. */
  const verify = (check: (active: ActiveLink) => Effect.Effect<void, ServerError>): Effect.Effect<void, ServerError> =>
    Effect.suspend(() => {
      const active = current()
      if (!active) return Effect.asVoid(connect)
      return Effect.catch(check(active), (error) =>
        Effect.andThen(active.end(error), error._tag === "TimedOut" ? error : Effect.asVoid(connect)),
      )
    })

  /** `guard` runs while a connect takes its time. It and then `beforeSend` run just before anything is sent. */
  const request = Effect.fnUntraced(function* <A, E>(
    send: (link: Link) => Effect.Effect<A, RequestError>,
    guard: Effect.Effect<void, E>,
    beforeSend: Effect.Effect<void, E>,
  ): Effect.fn.Return<A, RequestError | E> {
    const connected = Effect.mapError(connect, (reason) => new Unanswered({ server, mayHaveRun: false, reason }))
    const cleared = Effect.andThen(guard, beforeSend)
    for (let isResent = false; ; isResent = true) {
      const active = current() ?? (yield* Effect.raceFirst(connected, ticker.every(guard)))
      const outcome = yield* active.track(Effect.andThen(cleared, () => Effect.result(send(active.link))))
      if (outcome._tag === "Success" || outcome.failure._tag === "Rejected") {
        yield* dispatchFor(active, { type: "answered" })
        return yield* Effect.fromResult(outcome)
      }
      const { mayHaveRun, reason } = outcome.failure
      if (mayHaveRun) {
        // After a call with no answer, the server shows as connecting until a probe succeeds.
        yield* dispatchFor(active, { type: "unanswered", error: reason })
        yield* Effect.andThen(heard.close, active.probeNow.open)
      } else yield* active.end(reason)
      if (mayHaveRun || isResent || reason._tag === "Unauthorized") return yield* outcome.failure
    }
  })

  return {
    id,
    log,
    request,
    isBusy: (): boolean => current()?.link.isBusy() ?? false,
    connect: Effect.asVoid(connect),
    /** Lists its tools now. */
    list: verify(relist),
    /** Asks now whether it answers. */
    check: verify(probe),
    /** It waits, because the next process may need a port or a file that this one holds. */
    disconnect: Effect.gen(function* () {
      const active = current()
      if (active) yield* Effect.andThen(active.end(), Effect.timeoutOption(active.closed.await, "3 seconds"))
    }),
  }
})

export type Instance = Effect.Success<ReturnType<typeof makeInstance>>
