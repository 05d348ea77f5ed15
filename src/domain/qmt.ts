import * as Schema from "effect/Schema"
import type { StringMap } from "./entry.ts"
import { type Localized, say } from "./localized.ts"
import { CheckResult } from "./status.ts"

// QMT Bridge is a connection like any other, with a fixed name, default checks and two status routes of its own.

export const QMT = "QMT_Bridge_MCP"

export const QMT_CHECKS: StringMap = {
  connection: "/api/meta/connection_status",
  positions: "/api/trading/positions",
  quotes: "/api/market/full_tick?stocks=000001.SZ",
}

const CHECK_NAMES = new Map([
  ["connection", say("QMT connection", "QMT连接")],
  ["positions", say("Positions", "持仓数据")],
  ["quotes", say("Quotes", "行情数据")],
])

export const checkNameOf = (check: string): Localized => CHECK_NAMES.get(check) ?? say(check, check)

export const McpStatus = Schema.Struct({
  state: Schema.Literals(["connected", "connecting", "disconnected", "disabled"]),
  serverName: Schema.String,
  url: Schema.NullOr(Schema.String),
  toolCount: Schema.Int,
  error: Schema.NullOr(Schema.String),
  checkedAt: Schema.String,
})
export type McpStatus = typeof McpStatus.Type

export const SyncStatus = Schema.Struct({
  connection: CheckResult,
  positions: CheckResult,
  quotes: CheckResult,
  mcp: McpStatus,
})
export type SyncStatus = typeof SyncStatus.Type
