import { spawn } from "node:child_process"
import { once } from "node:events"
import os from "node:os"
import { finished } from "node:stream/promises"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { describe } from "../../../domain/explain.ts"
import { libFile } from "../../../services/lib-file.ts"
import { holding, ticketLock } from "../locks.ts"
import { isRunning, replaceFile } from "./disk.ts"
import type { Order } from "./installer.ts"
import { isUnderWay, type Job, type Kind, readJob } from "./job-file.ts"
import type { Slot } from "./slot.ts"
import type { Npm } from "./survey.ts"

const LOOK_EVERY = "50 millis"

/** Those who wait within this process take turns, which is quicker than trying the lock again and again. */
const turns = new Map<string, Semaphore.Semaphore>()

/** Runs brief work under the slot's cross-process lock. */
export function withSlotLock<A, E>(
  { notes }: Slot,
  work: Effect.Effect<A, E>,
): Effect.Effect<A, E | Cause.UnknownError> {
  const turn = turns.get(notes) ?? Semaphore.makeUnsafe(1)
  turns.set(notes, turn)
  const locked = Effect.suspend(() =>
    holding(notes, ticketLock(notes, "turn", isRunning), Effect.uninterruptible(Effect.result(work))),
  )
  return turn.withPermit(locked).pipe(
    Effect.mapError((error) => new Cause.UnknownError(describe(error))),
    Effect.flatMap((outcome) => Effect.fromResult(outcome)),
  )
}

async function startInstaller(slot: Slot, npm: Npm, kind: Kind): Promise<Job> {
  // In DSH Desktop this program is Electron, which acts as Node only under that switch.
  const child = spawn(process.execPath, [libFile("npx-installer.js")], {
    cwd: os.tmpdir(),
    env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1" },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    windowsHide: true,
  })
  await once(child, "spawn")
  child.unref()
  const job: Job = { kind, pid: child.pid ?? 0, startedAt: Date.now(), reportedAt: Date.now(), files: 0, output: [] }
  const { packages, bin } = slot.wish
  try {
    replaceFile(slot.jobFile, JSON.stringify(job))
    child.stdin.write(JSON.stringify({ job, npm, cache: slot.cache, wish: { packages, bin } } satisfies Order))
  } finally {
    await finished(child.stdin.end())
  }
  return job
}

export interface JobRequest {
  readonly kind: Kind
  /** An ended job that this accepts serves in place of a new one. */
  readonly accepts: (job: Job) => boolean
  /** How long to wait without progress. */
  readonly patienceMs: number
  readonly onProgress?: (job: Job) => Effect.Effect<void>
}

/** Gives the job as it was last reported: ended, or still under way after a time without progress. */
const follow = Effect.fnUntraced(function* (slot: Slot, first: Job, { patienceMs, onProgress }: JobRequest) {
  let [job, progressAt] = [first, performance.now()]
  if (isUnderWay(job) && onProgress) yield* onProgress(job)
  while (isUnderWay(job) && performance.now() - progressAt < patienceMs) {
    yield* Effect.sleep(LOOK_EVERY)
    const before: Job = job
    job = readJob(slot.jobFile) ?? before
    if (job.files === before.files) continue
    progressAt = performance.now()
    if (onProgress) yield* onProgress(job)
  }
  // An installer's last report comes before its exit.
  return readJob(slot.jobFile) ?? job
})

/** One job runs for a slot at a time, in a process of its own, and all who ask meanwhile share it. */
export const runJob = Effect.fnUntraced(function* (slot: Slot, npm: Npm, request: JobRequest) {
  const joinOrStart = Effect.tryPromise(async () => {
    const last = readJob(slot.jobFile)
    const serves = last && (isUnderWay(last) || (last.outcome && request.accepts(last)))
    return serves ? last : startInstaller(slot, npm, request.kind)
  })
  for (;;) {
    const joined = yield* withSlotLock(slot, joinOrStart)
    const job = yield* follow(slot, joined, request)
    if (joined.kind === request.kind || isUnderWay(job) || request.accepts(job)) return job
  }
})
