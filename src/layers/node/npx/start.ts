import type * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Result from "effect/Result"
import * as Scope from "effect/Scope"
import type { CommandNotFound, Exited, ServerError, SpawnFailed } from "../../../domain/errors.ts"
import { describe } from "../../../domain/explain.ts"
import type { ProcessLaunch } from "../../../domain/launch.ts"
import { UPDATE_EVERY_MS } from "../../../domain/packages.ts"
import { digest } from "../../../services/digest.ts"
import { specsOf } from "../../../services/packages/spelling.ts"
import type { Connect, StartRequest } from "../../../services/ports/packages.ts"
import type { Redact } from "../../mcp/failures.ts"
import {
  ensureInstalled,
  failureOf,
  install,
  isRunnable,
  settle,
  statusOf,
  usableTree,
  type Waiting,
} from "./installs.ts"
import type { Job } from "./job-file.ts"
import type { InstallRecords } from "./layer.ts"
import type { Target } from "./target.ts"
import { showsDamage } from "./tree.ts"

export interface Start<A> extends Omit<StartRequest, "launch"> {
  readonly launch: ProcessLaunch
  readonly connect: Connect<A>
  readonly records: InstallRecords
  readonly redact: Redact
}

/** Failures that another way of starting could avoid. A timeout is not among them: it would only be doubled. */
const didNotRun = (error: ServerError | Cause.UnknownError): error is Exited | SpawnFailed | CommandNotFound =>
  ["Exited", "SpawnFailed", "CommandNotFound"].includes(error._tag)

const failureNote = (launch: ProcessLaunch): string => `fails-${digest(launch)}`

export const asDeclared = <A>({ launch, onPackage, connect }: Start<A>): Effect.Effect<A, ServerError, Scope.Scope> =>
  Effect.andThen(onPackage(undefined), connect(launch))

/** Shows the progress of `work`, to other processes too, and fails if its job does. */
const showingProgress = Effect.fnUntraced(function* <A>(
  target: Target,
  { launch, records, startupTimeoutMs, onInstalling, onLog, redact }: Start<A>,
  work: (waiting: Waiting) => Effect.Effect<Job | undefined, Cause.UnknownError>,
) {
  const name = redact(specsOf(target.npx))
  let isShown = false
  const onProgress = Effect.fnUntraced(function* ({ files }: Job) {
    yield* onInstalling({ package: name, files })
    if (isShown) return
    isShown = true
    onLog(`[switchboard] Installing ${name}.`)
    yield* records.set(digest(launch), { package: name, jobFile: target.slot.jobFile })
  })
  const job = yield* Effect.ensuring(
    work({ patienceMs: startupTimeoutMs, onProgress }),
    Effect.suspend(() => (isShown ? onInstalling(undefined) : Effect.void)),
  )
  if (job?.outcome) yield* records.remove(digest(launch))
  for (const line of job?.output ?? []) onLog(line)
  const failure = job && failureOf(target, job, redact)
  if (failure) return yield* failure
})

/** Connects under a lease, which a failed start gives back at once. */
const attempt = Effect.fnUntraced(function* <A>(target: Target, start: Start<A>, how: "direct" | "npx") {
  const scope = yield* Scope.fork(yield* Effect.scope)
  return yield* Effect.gen(function* () {
    yield* Effect.acquireRelease(
      Effect.try(() => target.slot.lease()),
      // A lease that cannot be removed ends with this process.
      (release) => Effect.ignore(Effect.try(release)),
    )
    // Another process may have begun to replace the folder before it could see the lease.
    yield* settle(target)
    const tree = usableTree(target)
    if (!isRunnable(tree)) return yield* asDeclared(start)
    yield* start.onPackage(statusOf(target, tree, start.redact))
    return yield* start.connect(how === "direct" ? target.direct(tree.program) : target.throughNpx)
  }).pipe(
    Scope.provide(scope),
    Effect.onError((cause) => Scope.close(scope, Exit.failCause(cause))),
  )
})

/**
 * After a failed start, a damaged install is mended, and then npx has its try. A failure that remains is the server's
 * own. It is noted, so that the next starts end at it without trying the rest again.
 */
const recover = Effect.fnUntraced(function* <A>(target: Target, start: Start<A>, first: ServerError, since: number) {
  const { slot, npx } = target
  const { launch, onLog } = start
  const isDamaged = Effect.try(() => showsDamage(slot.folder, npx, first._tag === "Exited" ? first.lastLines : []))
  const symptom = Effect.map(isDamaged, (damaged) => digest([slot.tree()?.contents, damaged]))
  if (slot.note(failureNote(launch), UPDATE_EVERY_MS) === (yield* symptom)) return yield* first

  let failure = first
  if (yield* isDamaged) {
    yield* showingProgress(target, start, (waiting) => install(target, "mend", since, waiting)).pipe(
      Effect.tapErrorTag("InstallFailed", (error) => Effect.sync(() => onLog(`[switchboard] ${describe(error)}`))),
      Effect.mapError(() => first),
    )
    const mended = yield* Effect.result(attempt(target, start, "direct"))
    if (Result.isSuccess(mended)) return mended.success
    if (!didNotRun(mended.failure)) return yield* mended.failure
    failure = mended.failure
  }

  onLog("[switchboard] Its program did not start, so npx is tried.")
  const throughNpx = yield* Effect.result(attempt(target, start, "npx"))
  if (Result.isSuccess(throughNpx)) return yield* Effect.as(target.forget, throughNpx.success)
  yield* Effect.flatMap(symptom, (text) => Effect.try(() => slot.setNote(failureNote(launch), text)))
  return yield* failure
})

/** Runs the package's own program, after installing it if need be. */
export const startTarget = Effect.fnUntraced(function* <A>(target: Target, start: Start<A>) {
  yield* showingProgress(target, start, (waiting) => ensureInstalled(target, waiting))
  const since = Date.now()
  const direct = yield* Effect.result(attempt(target, start, "direct"))
  if (Result.isFailure(direct)) {
    const { failure } = direct
    return yield* didNotRun(failure) && isRunnable(usableTree(target))
      ? recover(target, start, failure, since)
      : failure
  }
  // A note that cannot be removed expires, and is no reason to end a server that runs.
  yield* Effect.ignore(Effect.try(() => target.slot.setNote(failureNote(start.launch), undefined)))
  return direct.success
})
