import * as Schema from "effect/Schema"
import { ServerError } from "./errors.ts"
import { Localized, say } from "./localized.ts"
import { Reason } from "./reason.ts"

export const State = Schema.Literals([
  "disabled",
  "untrusted",
  "invalid",
  "untested",
  "idle",
  "connecting",
  "connected",
  "unauthorized",
  "disconnected",
])
export type State = typeof State.Type

const IsoTime = Schema.String.annotate({ format: "date-time" })
export const isoTime = (milliseconds: number): string => new Date(milliseconds).toISOString()

export const Status = Schema.Struct({
  state: State,
  /** Also while `connecting`, once an attempt has failed. */
  error: Schema.optional(ServerError),
  /** When the server last answered or failed. */
  checkedAt: Schema.optional(IsoTime),
  nextRetryAt: Schema.optional(IsoTime),
})
export type Status = typeof Status.Type

/** Something of ours that is not working, apart from any server. */
export const Incident = Schema.Struct({ subject: Schema.String, reason: Reason, at: IsoTime })
export type Incident = typeof Incident.Type

export const LogLine = Schema.Struct({ id: Schema.String, at: IsoTime, text: Schema.String })
export type LogLine = typeof LogLine.Type

export const CallRecord = Schema.Struct({
  tool: Schema.String,
  at: IsoTime,
  ms: Schema.Finite,
  outcome: Schema.Literals(["ok", "error", "unanswered", "cancelled"]),
})
export type CallRecord = typeof CallRecord.Type

/** The outcome of a connection's REST check. `unconfigured` is a 404 or an empty path. */
export const CheckResult = Schema.Struct({
  state: Schema.Literals(["connected", "connecting", "disconnected", "unconfigured", "disabled"]),
  latencyMs: Schema.optional(Schema.Finite),
  error: Schema.optional(Localized),
  checkedAt: Schema.optional(IsoTime),
})
export type CheckResult = typeof CheckResult.Type

export const STATE_NAMES: Readonly<Record<State, Localized>> = {
  disabled: say("disabled", "已停用"),
  untrusted: say("untrusted", "待批准"),
  invalid: say("invalid", "配置无效"),
  untested: say("untested", "未测试"),
  idle: say("idle", "空闲"),
  connecting: say("connecting", "连接中"),
  connected: say("connected", "已连接"),
  unauthorized: say("unauthorized", "未授权"),
  disconnected: say("disconnected", "已断开"),
}
