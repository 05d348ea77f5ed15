import * as Schema from "effect/Schema"
import { ServerError } from "./errors.ts"
import { Localized, say } from "./localized.ts"
import { Installing, PackageStatus } from "./packages.ts"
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

const health = {
  state: State,
  /** Also while `connecting`, once an attempt has failed. */
  error: Schema.optional(ServerError),
  /** When the server last answered or failed. */
  checkedAt: Schema.optional(IsoTime),
  nextRetryAt: Schema.optional(IsoTime),
  /** It is working on a call, so it is not being checked. */
  busy: Schema.optional(Schema.Boolean),
  /** Only while `connecting`. */
  installing: Schema.optional(Installing),
}

/** Stands for a conversation in the calls that the user makes from the page, the API or the command. */
export const USERS_OWN = "user"

/** One process, or one remote session. */
export const InstanceView = Schema.Struct({
  id: Schema.String,
  /** The process id of the host that runs it. */
  host: Schema.Int,
  ...health,
  /** The last one that used it. */
  conversation: Schema.optional(Schema.String),
  /** That conversation is in a turn, so no other can have the instance. */
  inTurn: Schema.Boolean,
  /** Of the process and all that it has started. */
  memoryBytes: Schema.optional(Schema.Finite),
})
export type InstanceView = typeof InstanceView.Type

export const Status = Schema.Struct({
  ...health,
  package: Schema.optional(PackageStatus),
  instances: Schema.optional(Schema.Array(InstanceView)),
})
export type Status = typeof Status.Type

/** Something of ours that is not working, apart from any server. */
export const Incident = Schema.Struct({ subject: Schema.String, reason: Reason, at: IsoTime })
export type Incident = typeof Incident.Type

export const LogLine = Schema.Struct({
  id: Schema.String,
  at: IsoTime,
  text: Schema.String,
  instance: Schema.optional(Schema.String),
})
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
  /** It got no answer while the bridge was working on a call. */
  busy: Schema.optional(Schema.Boolean),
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

export const BUSY = say("busy", "忙碌")

/** Who has an instance. `nameOf` shows a conversation. */
export function holderOf({ conversation, inTurn }: InstanceView, nameOf: (id: string) => string = String): Localized {
  if (conversation === undefined) return say("not used yet", "尚未使用")
  if (conversation === USERS_OWN) return say("your own calls", "你自己的调用")
  const name = nameOf(conversation)
  return inTurn
    ? say(`${name}, in a turn`, `${name}（回合进行中）`)
    : say(`${name}, between turns`, `${name}（回合之间）`)
}

export const megabytes = (bytes: number | undefined): string => (bytes ? `${Math.round(bytes / 2 ** 20)} MB` : "")
