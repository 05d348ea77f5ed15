import * as Schema from "effect/Schema"
import { JsonObject } from "./catalog.ts"
import { AllowedBy } from "./consent.ts"
import { Localized, say } from "./localized.ts"

// The record of tool calls.

/** Past either, the oldest calls are deleted. */
export const HISTORY_BOUNDS = { days: 90, bytes: 64 * 2 ** 20 } as const

/** How a call ended, as whoever sent it saw that. */
export const Ending = Schema.Literals(["ok", "error", "unanswered", "cancelled", "unsent", "refused"])
export type Ending = typeof Ending.Type

/** A call with no ending is `running` or, once its process is gone, `interrupted`. */
export const Outcome = Schema.Literals([...Ending.literals, "running", "interrupted"])
export type Outcome = typeof Outcome.Type

export const OUTCOME_NAMES: Readonly<Record<Outcome, Localized>> = {
  ok: say("OK", "成功"),
  error: say("error", "出错"),
  unanswered: say("no answer, may have run", "无响应，可能已执行"),
  cancelled: say("cancelled, may have run", "已取消，可能已执行"),
  unsent: say("not sent", "未发出"),
  refused: say("refused", "已拒绝"),
  running: say("running", "进行中"),
  interrupted: say("unfinished, may have run", "未完成，可能已执行"),
}

/** A call that the user cancelled or refused has not failed. */
export const FAILURES: ReadonlyArray<Outcome> = ["error", "unanswered", "unsent", "interrupted"]

/** It was sent, and nothing says whether the server carried it out. */
export const UNCERTAIN: ReadonlyArray<Outcome> = ["unanswered", "cancelled", "running", "interrupted"]

export const APPROVER_NAMES: Readonly<Record<AllowedBy, Localized>> = {
  nothing: say("read-only", "只读，无需批准"),
  mode: say("permission mode", "权限模式"),
  rule: say("tools.approve", "tools.approve 规则"),
  grant: say("you, for the conversation", "你（本次对话内有效）"),
  user: say("you", "你"),
}

/** The page's calls come through the `api`. */
export const Via = Schema.Literals(["model", "command", "api"])
export type Via = typeof Via.Type

export const VIA_NAMES: Readonly<Record<Via, Localized>> = {
  model: say("model", "模型"),
  command: say("command", "命令行"),
  api: say("page or API", "页面或 API"),
}

/** What is known of a call before it is sent. */
export const CallFacts = Schema.Struct({
  project: Schema.String,
  server: Schema.String,
  /** A connection's endpoint. */
  endpoint: Schema.optional(Schema.String),
  /** The address or the command line, with variables as typed. */
  target: Schema.String,
  tool: Schema.String,
  via: Via,
  conversation: Schema.optional(Schema.String),
  /** The subagent that made the call, if one did. */
  subagent: Schema.optional(Schema.String),
  approvedBy: Schema.optional(AllowedBy),
})
export type CallFacts = typeof CallFacts.Type

export const RecordedCall = Schema.Struct({
  id: Schema.String,
  at: Schema.String,
  ...CallFacts.fields,
  arguments: JsonObject,
  /** The same as JSON text, for readers whose parser would round a long number. */
  argumentsText: Schema.String,
  /** Some of the arguments were too long to keep. */
  shortened: Schema.optional(Schema.Boolean),
  outcome: Outcome,
  mayHaveRun: Schema.optional(Schema.Boolean),
  ms: Schema.optional(Schema.Finite),
  /** Why it got no result. */
  cause: Schema.optional(Localized),
})
export type RecordedCall = typeof RecordedCall.Type

export const CallList = Schema.Struct({
  /** Newest first. */
  calls: Schema.Array(RecordedCall),
  hasMore: Schema.Boolean,
  /** Lines that were passed over: cut, damaged, or written by a later release. */
  unreadable: Schema.Int,
})
export type CallList = typeof CallList.Type

/** The project that `cwd` is in, unless `all` is set. */
export const HistoryScope = Schema.Struct({ cwd: Schema.optional(Schema.String), all: Schema.optional(Schema.Boolean) })
export type HistoryScope = typeof HistoryScope.Type

const between = (minimum: number, maximum: number) => Schema.Int.check(Schema.isBetween({ minimum, maximum }))

export const CallFilter = Schema.Struct({
  ...HistoryScope.fields,
  server: Schema.optional(Schema.String),
  tool: Schema.optional(Schema.String),
  endpoint: Schema.optional(Schema.String),
  conversation: Schema.optional(Schema.String),
  /** `failed` stands for `FAILURES`, and `uncertain` for `UNCERTAIN`. */
  outcome: Schema.optional(Schema.Literals([...Outcome.literals, "failed", "uncertain"])),
  /** Found in the tool's name or the arguments, in any case. */
  text: Schema.optional(Schema.String),
  /** A date, a date with a time, or an age such as `2h`. */
  since: Schema.optional(Schema.String),
  until: Schema.optional(Schema.String),
  limit: Schema.optional(between(1, Number.MAX_SAFE_INTEGER)),
})
export type CallFilter = typeof CallFilter.Type

export const UsageQuery = Schema.Struct({
  ...HistoryScope.fields,
  days: Schema.optional(between(1, HISTORY_BOUNDS.days)),
})
export type UsageQuery = typeof UsageQuery.Type

/** `ms` is the time that the calls took together. */
export const Tally = Schema.Struct({ calls: Schema.Int, failures: Schema.Int, ms: Schema.Finite })
export type Tally = typeof Tally.Type

export const Usage = Schema.Struct({
  /** The days of the period in local time, oldest first, as `2026-01-31`. */
  days: Schema.Array(Schema.String),
  /** Most calls first. `daily` has one item for each of the days. */
  servers: Schema.Array(Schema.Struct({ server: Schema.String, ...Tally.fields, daily: Schema.Array(Tally) })),
  /** This project's servers that have tools, of which none was called. Empty if no call at all is on record. */
  unused: Schema.Array(Schema.Struct({ server: Schema.String, toolCount: Schema.Int, toolBytes: Schema.Int })),
  /** The first day of the period with a call on record. Nothing is known of the time before. */
  firstDay: Schema.optional(Schema.String),
})
export type Usage = typeof Usage.Type

export const HistoryStatus = Schema.Struct({ enabled: Schema.Boolean, folder: Schema.String, bytes: Schema.Int })
export type HistoryStatus = typeof HistoryStatus.Type
