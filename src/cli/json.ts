import type { WithheldTool } from "../domain/catalog.ts"
import type { Problem } from "../domain/entry.ts"
import { describeReason } from "../domain/explain.ts"
import type { EntrySummary, ServerView, TestResult } from "../domain/overview.ts"
import type { PackageStatus } from "../domain/packages.ts"
import type { ToolChanges } from "../domain/review.ts"
import { errorJson } from "./failure.ts"
import { locale } from "./terminal/locale.ts"

// What `--json` prints of the things that several commands show. Messages are strings in the user's language.

/** Lists give the names in `env` and `headers`, and no values. */
export const entryJson = <Entry extends EntrySummary>({ config: _config, ...entry }: Entry): object => entry

export const packageJson = (status: PackageStatus): object => ({
  ...status,
  updateError: status.updateError && errorJson(status.updateError),
})

export const changesJson = (changes: ToolChanges | undefined): object | undefined =>
  changes && { ...changes, fault: changes.fault?.[locale] }

export const serverJson = (server: ServerView): object => ({
  ...entryJson(server),
  toolChanges: changesJson(server.toolChanges),
  skipped: server.skipped?.map(withheldJson),
  package: server.package && packageJson(server.package),
  error: server.error && errorJson(server.error),
})

export const problemJson = (problem: Problem): object => ({
  ...problem,
  message: describeReason(problem.message, locale),
})

export const withheldJson = ({ name, reason }: WithheldTool): object => ({ name, reason: reason[locale] })

export const testJson = (result: TestResult): object => ({
  ...result,
  withheld: result.withheld.map(withheldJson),
  toolChanges: changesJson(result.toolChanges),
  skipped: result.skipped?.map(withheldJson),
  error: result.error && errorJson(result.error),
})
