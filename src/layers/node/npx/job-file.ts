import * as Schema from "effect/Schema"
import { Strings } from "../../../domain/entry.ts"
import { isRunning, jsonReader } from "./disk.ts"

/** `install` fills a folder that has nothing usable, `mend` replaces one that fails to start, `update` an old one. */
export const Kind = Schema.Literals(["install", "mend", "update"])
export type Kind = typeof Kind.Type

/** The latest piece of work on one of npx's folders, as its installer reports it. */
export const Job = Schema.Struct({
  kind: Kind,
  pid: Schema.Int,
  startedAt: Schema.Finite,
  reportedAt: Schema.Finite,
  /** How many downloads have finished. */
  files: Schema.Int,
  /** What else npm printed last. */
  output: Strings,
  outcome: Schema.optional(Schema.Literals(["done", "failed", "unreachable"])),
})
export type Job = typeof Job.Type

export const readJob = jsonReader(Job)

/** An installer reports several times a second, so after this long its id belongs to some other process. */
const SILENT_MS = 60_000

export const isUnderWay = (job: Job | undefined): job is Job & { readonly outcome?: undefined } =>
  job !== undefined && !job.outcome && isRunning(job.pid) && Date.now() - job.reportedAt < SILENT_MS
