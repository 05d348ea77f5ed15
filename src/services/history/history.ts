import { randomBytes } from "node:crypto"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import type { JsonObject } from "../../domain/catalog.ts"
import type { FileError } from "../../domain/errors.ts"
import type { CallFacts, Ending } from "../../domain/history.ts"
import { type Localized, say } from "../../domain/localized.ts"
import { historyReason } from "../../domain/reasons/history.ts"
import { isoTime } from "../../domain/status.ts"
import { Background } from "../background/background.ts"
import { Incidents } from "../background/incidents.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { type Journal, Journals } from "../ports/journals.ts"
import { Redactor } from "../secrets/redactor.ts"
import { format, stateFile } from "../storage/state-file.ts"
import { keptArguments } from "./kept-arguments.ts"
import { lineOf, type Start } from "./lines.ts"
import { makeSegments } from "./segments.ts"

const SUBJECT = "call history"
const PRUNING = "call history's bounds"

/** How many calls wait in memory while the history cannot be written. */
const MAX_BACKLOG = 1000
const FLUSH_EVERY = "1 second"
const LONGEST_CAUSE = 300

/** Process ids are used again, so after this long one that is in use no longer shows that a call is running. */
const TRUST_PID_MS = 10 * 60_000

/** One call's record. */
export interface Recording {
  /** To run just before the call is sent. It fails if the call is not on disk. */
  readonly start: Effect.Effect<void, FileError>
  /** A call that was never sent needs no `start`. */
  readonly end: (outcome: Ending, cause?: Localized) => Effect.Effect<void>
}

const NO_RECORDING: Recording = { start: Effect.void, end: () => Effect.void }

const make = Effect.gen(function* () {
  const clock = yield* Clock.Clock
  const files = yield* Files
  const journals = yield* Journals
  const incidents = yield* Incidents
  const redactor = yield* Redactor
  const { pid, isRunning } = yield* Environment
  const segments = yield* makeSegments
  const settings = yield* stateFile("history.json", format(Schema.Struct({ enabled: Schema.Boolean })), {
    enabled: true,
  })
  const idPrefix = randomBytes(6).toString("base64url")
  const underWay = new Set<string>()
  const backlog: Array<{ readonly project: string; readonly lines: string }> = []
  const unflushed = new Set<string>()
  const hasWork = yield* Latch.make()
  let recorded = 0
  let hasGap = false

  const report = ({ file, reason }: FileError): Effect.Effect<void> =>
    incidents.report(SUBJECT, historyReason("notRecorded", file, reason))

  const reportGap = Effect.suspend(() => {
    hasGap = true
    return incidents.report(SUBJECT, historyReason("incomplete"))
  })

  const prune = Effect.matchEffect(segments.prune, {
    onSuccess: () => incidents.resolve(PRUNING),
    onFailure: ({ file, reason }) => incidents.report(PRUNING, historyReason("notPruned", file, reason)),
  })

  /** Gives the file, which stays open while the scope lasts. */
  const write = Effect.fnUntraced(function* (project: string, lines: string) {
    const journal = yield* segments.open(project, clock.currentTimeMillisUnsafe())
    if (journal.size === 0) yield* Effect.addFinalizer(() => prune)
    yield* journal.append(lines)
    unflushed.add(journal.file)
    hasWork.openUnsafe()
    return journal
  })

  const writeBacklog = Effect.gen(function* () {
    for (let late = backlog[0]; late; late = backlog[0]) {
      if ((yield* settings.read).enabled) yield* Effect.scoped(write(late.project, late.lines))
      backlog.shift()
    }
  })

  /** Waiting for the disk takes milliseconds, so it is done beside the calls. */
  const flush = Effect.gen(function* () {
    yield* hasWork.whenOpen(hasWork.close)
    yield* writeBacklog
    for (const file of Array.from(unflushed)) {
      unflushed.delete(file)
      yield* journals.flush(file)
    }
    yield* hasGap ? reportGap : incidents.resolve(SUBJECT)
  }).pipe(Effect.catch((error) => Effect.andThen(report(error), hasWork.open)))

  yield* Effect.addFinalizer(() => Effect.catch(writeBacklog, () => reportGap))
  yield* (yield* Background).fork(SUBJECT, Effect.forever(Effect.andThen(flush, Effect.sleep(FLUSH_EVERY))), {
    restart: true,
  })

  const record = Effect.fnUntraced(function* (facts: CallFacts, args: JsonObject, inputSchema: JsonObject) {
    const setting = yield* Effect.result(settings.read)
    if (Result.isSuccess(setting) && !setting.success.enabled) return NO_RECORDING
    // While it is not known whether the history is on, nothing can be written.
    const writeOwn = (lines: string) => Effect.andThen(Effect.fromResult(setting), write(facts.project, lines))
    const scope = yield* Effect.scope
    const id = `${idPrefix}${(recorded++).toString(36)}`
    const kept = keptArguments(args, inputSchema, redactor.known())
    const startLine = (at: number): string => lineOf({ id, at: isoTime(at), ...facts, ...kept, pid })
    let sentAt: number | undefined
    let journal: Journal | undefined

    const start = Effect.gen(function* () {
      // A call that certainly did not run is sent again, and is still one call.
      if (journal) return
      sentAt = clock.currentTimeMillisUnsafe()
      underWay.add(id)
      journal = yield* Effect.tapError(writeOwn(startLine(sentAt)), report)
    }).pipe(Effect.provideService(Scope.Scope, scope))

    const end = Effect.fnUntraced(function* (outcome: Ending, why?: Localized) {
      const now = clock.currentTimeMillisUnsafe()
      const cause = why && say(why.en.slice(0, LONGEST_CAUSE), why.zh.slice(0, LONGEST_CAUSE))
      const endLine = lineOf({ ends: id, outcome, ms: sentAt === undefined ? undefined : now - sentAt, cause })
      underWay.delete(id)
      if (journal) return yield* Effect.catch(journal.append(endLine), () => reportGap)
      const lines = startLine(sentAt ?? now) + endLine
      yield* Effect.catch(Effect.scoped(writeOwn(lines)), (error) => {
        if (backlog.length < MAX_BACKLOG) backlog.push({ project: facts.project, lines })
        else hasGap = true
        return Effect.andThen(report(error), hasWork.open)
      })
    })
    return { start, end } satisfies Recording
  })

  return {
    record,
    settings,
    segments,
    prune,

    /** Whether the process that started a call may still be waiting for its answer. */
    isAwaited: ({ id, at, pid: itsPid }: Start): boolean =>
      id.startsWith(idPrefix)
        ? underWay.has(id)
        : itsPid !== pid && clock.currentTimeMillisUnsafe() - Date.parse(at) < TRUST_PID_MS && isRunning(itsPid),

    /** Of one project, or of all. */
    clear: Effect.fnUntraced(function* (project: string | undefined) {
      const others = backlog.filter((late) => (project ?? late.project) !== late.project)
      backlog.splice(0, backlog.length, ...others)
      for (const { file } of yield* segments.list(project)) yield* files.remove(file)
    }),
  }
})

/** Writes each call to disk before it is sent, and its outcome afterwards. */
export class History extends Context.Service<History, Effect.Success<typeof make>>()("switchboard/History") {
  static readonly layer = Layer.effect(History, make)
}
