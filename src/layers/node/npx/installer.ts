// A program of its own, so that an install outlives whoever asked for it. It reads its order from standard input,
// and reports in the slot's job file.
import { once } from "node:events"
import path from "node:path"
import { createInterface } from "node:readline"
import { text } from "node:stream/consumers"
import { setTimeout as sleep } from "node:timers/promises"
import { spawn } from "cross-spawn"
import * as Result from "effect/Result"
import { messageOf } from "../../../domain/message.ts"
import { packageFlags } from "../../../services/packages/spelling.ts"
import { replaceFile, statOf } from "./disk.ts"
import type { Job } from "./job-file.ts"
import { Slot } from "./slot.ts"
import type { Npm } from "./survey.ts"
import { readTree, versionIn, type Wish } from "./tree.ts"

export interface Order {
  readonly job: Job
  readonly npm: Npm
  readonly cache: string
  readonly wish: Wish
}

type Outcome = NonNullable<Job["outcome"]>

const REPORT_EVERY_MS = 200
const KEPT_LINES = 100
/** npm gives up on a registry by itself. An install script that has been silent for this long hangs. */
const HUNG_MS = 30 * 60_000

const DOWNLOADED = /^npm http (?:fetch GET [23]\d\d|cache) /
/** With no network, npm answers from its cache if it can. */
const NO_ANSWER = /\(cache stale\)|code (?:ECONN\w+|ENOTFOUND|EAI_AGAIN|E\w*TIME\w*OUT|E\w+UNREACH)/

const { npm, cache, wish, job: first }: Order = JSON.parse(await text(process.stdin))
const slot = new Slot(cache, wish)
let job = first

function report(): void {
  replaceFile(slot.jobFile, JSON.stringify({ ...job, reportedAt: Date.now() }))
}

/** Has npx install the packages into `into`, and run nothing. */
async function npx(into: string, ...flags: ReadonlyArray<string>): Promise<{ ok: boolean; printed: string }> {
  const own = [`--cache=${into}`, `--logs-dir=${path.join(cache, "_logs")}`, "--loglevel=http", "--color=false"]
  const args = ["exec", ...npm.flags, ...own, "--no-audit", ...flags, ...packageFlags(wish), "--call=exit"]
  const child = spawn(npm.program, args, { cwd: npm.cwd, env: npm.variables, windowsHide: true })
  child.stdin.end()
  child.stdout.resume()
  const hung = setTimeout(() => child.kill(), HUNG_MS)
  const printed: Array<string> = []
  job = { ...job, output: [] }
  createInterface({ input: child.stderr }).on("line", (line) => {
    hung.refresh()
    printed.push(line)
    if (DOWNLOADED.test(line)) job = { ...job, files: job.files + 1 }
    else job = { ...job, output: [...job.output, line].slice(-KEPT_LINES) }
  })
  const [code] = await once(child, "close").finally(() => clearTimeout(hung))
  return { ok: code === 0, printed: printed.join("\n") }
}

const failure = (printed: string): Outcome => (NO_ANSWER.test(printed) ? "unreachable" : "failed")

/** Nothing can be running from a folder that does not exist. Any other is replaced whole, from a stage. */
async function install(stage: string | undefined): Promise<Outcome> {
  // What was installed before is among npm's downloads, so mending it needs no network.
  const fromDownloads = stage && job.kind !== "update" ? await npx(stage, "--prefer-offline") : undefined
  const { ok, printed } = fromDownloads?.ok ? fromDownloads : await npx(stage ?? cache)
  if (!ok) return failure(printed)
  const installed = readTree(slot.folderIn(stage ?? cache), wish)
  if (installed) slot.setNote(`installed-${installed.contents}`, "")
  if (!stage || !installed) return "done"
  while (slot.isLockedByNpx()) await sleep(REPORT_EVERY_MS)
  const replaces = slot.tree()?.contents
  if (job.kind === "mend" || replaces !== installed.contents) slot.setPending({ stage, replaces })
  return "done"
}

/** Told not to install, npx names the versions that it would have chosen. */
async function update(stage: string): Promise<Outcome> {
  const { printed } = await npx(stage, "--yes=false", "--fetch-retries=0")
  const isRefusal = printed.includes("canceled")
  if (isRefusal) job = { ...job, output: job.output.filter((line) => line.startsWith("npm http")) }
  if (!isRefusal || NO_ANSWER.test(printed)) return failure(printed)
  const isChosen = (tree: ReturnType<Slot["tree"]>): boolean =>
    tree !== undefined && wish.packages.every(({ name }) => printed.includes(`"${name}@${versionIn(tree, name)}"`))
  if (isChosen(slot.pendingTree())) return "done"
  // A version that waits may have been withdrawn.
  slot.setPending(undefined)
  return isChosen(slot.tree()) ? "done" : install(stage)
}

async function work(): Promise<Outcome> {
  if (job.kind === "update") return update(slot.newStage())
  return install(statOf(slot.folder) ? slot.newStage() : undefined)
}

// Windows refuses to replace a file that is being read. The next report makes up for one that fails.
const reporting = setInterval(() => Result.try(report), REPORT_EVERY_MS)
try {
  const outcome = await work().finally(() => slot.clearStages())
  job = { ...job, outcome }
} catch (error) {
  job = { ...job, output: [...job.output, messageOf(error)], outcome: "failed" }
}
for (let tries = 0; tries < 10 && Result.isFailure(Result.try(report)); tries++) await sleep(REPORT_EVERY_MS)
clearInterval(reporting)
