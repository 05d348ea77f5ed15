import type * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { causedBy, InstallFailed } from "../../../domain/errors.ts"
import type { Launch, ProcessLaunch } from "../../../domain/launch.ts"
import { messageOf } from "../../../domain/message.ts"
import type { Installing } from "../../../domain/packages.ts"
import { digest } from "../../../services/digest.ts"
import { parseNpx, specsOf } from "../../../services/packages/spelling.ts"
import type { Connect, StartRequest, Updated, UpdateRequest } from "../../../services/ports/packages.ts"
import { Redactor } from "../../../services/secrets/redactor.ts"
import { excerpt } from "../../mcp/failures.ts"
import { ensureInstalled, failureOf, isRunnable, settle, statusOf, usableTree } from "./installs.ts"
import { isUnderWay, type Job, readJob } from "./job-file.ts"
import { runJob } from "./jobs.ts"
import type { InstallRecords } from "./layer.ts"
import { asDeclared, startTarget } from "./start.ts"
import { makeTargets, type Target } from "./target.ts"

export const makePackages = Effect.fnUntraced(function* (records: InstallRecords) {
  const { redact } = yield* Redactor
  const targetOf = yield* makeTargets
  const detailOf = ({ cause }: Cause.UnknownError): string => excerpt(messageOf(cause), redact)

  const updateTarget = Effect.fnUntraced(function* (
    target: Target,
    { since, installs, startupTimeoutMs: patienceMs }: Omit<UpdateRequest, "launch">,
  ) {
    const before = usableTree(target)
    const installed = installs ? yield* ensureInstalled(target, { patienceMs }) : undefined
    const failure = installed && failureOf(target, installed, redact)
    if (failure) return yield* failure

    const isWanted = isRunnable(usableTree(target)) && target.npx.packages.some(({ isExact }) => !isExact)
    // Mending takes what npm has downloaded before, so it does not answer a user who asks for the latest.
    const accepts = (job: Job): boolean => job.startedAt >= since && (job.kind === "update" || !installs)
    const job = isWanted && (yield* runJob(target.slot, target.npm, { kind: "update", accepts, patienceMs }))
    yield* settle(target)
    const tree = usableTree(target)
    if (!isRunnable(tree)) return undefined
    const stalled = job && isUnderWay(job) && failureOf(target, job, redact)
    return {
      from: isRunnable(before) ? statusOf(target, before, redact).version : undefined,
      status: { ...statusOf(target, tree, redact), ...(stalled && { updateError: stalled }) },
    } satisfies Updated
  })

  return {
    /** If npm cannot be asked, or its cache cannot be written, npx gets the launch and says what is wrong. */
    start<A>(this: void, launch: ProcessLaunch, request: Omit<StartRequest, "launch">, connect: Connect<A>) {
      const start = { ...request, launch, connect, records, redact }
      return targetOf(launch).pipe(
        Effect.flatMap((target) => (target ? startTarget(target, start) : asDeclared(start))),
        Effect.catchTag("UnknownError", (error) => {
          request.onLog(`[switchboard] The start is left to npx: ${detailOf(error)}`)
          return asDeclared(start)
        }),
      )
    },

    update: (launch: ProcessLaunch, request: Omit<UpdateRequest, "launch">) =>
      targetOf(launch).pipe(
        Effect.flatMap((target) => (target ? updateTarget(target, request) : Effect.undefined)),
        Effect.catchTag("UnknownError", (error) => {
          const npx = parseNpx(launch.command, launch.args)
          const name = redact(npx ? specsOf(npx) : launch.command)
          return causedBy(error, new InstallFailed({ package: name, how: "failed", lastLines: [detailOf(error)] }))
        }),
      ),

    underWay: Effect.gen(function* () {
      const found = new Map<string, Installing>()
      for (const key of yield* records.keys) {
        const record = yield* records.get(key)
        const job = record && readJob(record.jobFile)
        if (record && isUnderWay(job)) found.set(key, { package: record.package, files: job.files })
        else yield* records.remove(key)
      }
      return (launch: Launch): Installing | undefined => found.get(digest(launch))
    }),
  }
})
