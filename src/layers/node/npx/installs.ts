import * as Effect from "effect/Effect"
import { InstallFailed } from "../../../domain/errors.ts"
import { type PackageStatus, UPDATE_EVERY_MS } from "../../../domain/packages.ts"
import { isoTime } from "../../../domain/status.ts"
import { digest } from "../../../services/digest.ts"
import type { Program } from "../../../services/packages/program.ts"
import { specsOf } from "../../../services/packages/spelling.ts"
import { excerpt, type Redact } from "../../mcp/failures.ts"
import { LastOutput } from "../../mcp/process/last-output.ts"
import { isUnderWay, type Job, readJob } from "./job-file.ts"
import { type JobRequest, runJob, withSlotLock } from "./jobs.ts"
import type { Target } from "./target.ts"
import { type Tree, versionIn } from "./tree.ts"

export type Runnable = Tree & { readonly program: Program }

export function usableTree({ slot, isUsable }: Target): Tree | undefined {
  const tree = slot.tree()
  return tree && isUsable(tree) ? tree : undefined
}

export const isRunnable = (tree: Tree | undefined): tree is Runnable => tree?.program !== undefined

/** Lets an install that waits take over, if it may. It also waits for another process that is doing so. */
export const settle = ({ slot, isUsable }: Target) =>
  Effect.suspend(() => {
    const take = Effect.try(() => slot.takePending(isUsable))
    return slot.pending() ? withSlotLock(slot, take) : Effect.void
  })

/** npm prints its error objects whole, and warnings about packages that it went on to install. */
const NOISE = /^npm (?:warn|notice|WARN)|^npm (?:error|ERR!)(?:\s{3,}.*|\s*\}?| 404\s*)$/

export function failureOf({ npx }: Target, job: Job, redact: Redact): InstallFailed | undefined {
  if (job.outcome === "done") return undefined
  const last = new LastOutput()
  for (const line of job.output.filter((each) => !NOISE.test(each))) last.add(line)
  return new InstallFailed({
    package: redact(specsOf(npx)),
    how: job.outcome ?? (isUnderWay(job) ? "stalled" : "failed"),
    lastLines: last.lines().map((line) => excerpt(line, redact)),
  })
}

export function statusOf(target: Target, tree: Runnable, redact: Redact): PackageStatus {
  const { slot, npx } = target
  const { name } = tree.program
  const [job, next, version] = [readJob(slot.jobFile), slot.pendingTree(), versionIn(tree, name)]
  const waiting = next && versionIn(next, name) !== version && versionIn(next, name)
  const hasEnded = job && !isUnderWay(job)
  const updateError = job?.kind === "update" && hasEnded && failureOf(target, job, redact)
  return {
    name,
    version,
    pinned: npx.packages.every(({ isExact }) => isExact),
    ...(hasEnded && { checkedAt: isoTime(job.startedAt) }),
    ...(waiting && { waiting }),
    ...(updateError && { updateError }),
  }
}

export type Waiting = Pick<JobRequest, "patienceMs" | "onProgress">

/** Installs or mends, unless that has been done after `since`, and lets the result take over. Gives the job. */
export const install = Effect.fnUntraced(function* (
  target: Target,
  kind: "install" | "mend",
  since: number,
  waiting: Waiting,
) {
  const accepts = (job: Job): boolean => job.kind === kind && job.reportedAt >= since
  const job = yield* runJob(target.slot, target.npm, { ...waiting, kind, accepts })
  yield* settle(target)
  return job
})

/**
 * Installs the packages unless they are there, and gives the job if there was one. Where npx succeeds and leaves
 * nothing that we can run, as when it finds them deep in the project's own tree, that is not tried again for a day.
 */
export const ensureInstalled = Effect.fnUntraced(function* (target: Target, waiting: Waiting) {
  const { slot, npm } = target
  const since = Date.now()
  const inVain = `in-vain-${digest([npm.program, npm.cwd])}`
  yield* Effect.try(() => slot.clearDeadLock())
  yield* settle(target)
  if (usableTree(target) || slot.note(inVain, UPDATE_EVERY_MS) !== undefined) return undefined
  const job = yield* install(target, "install", since, waiting)
  if (job.outcome === "done" && !usableTree(target)) yield* Effect.try(() => slot.setNote(inVain, ""))
  return job
})
