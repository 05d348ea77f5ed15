import fs from "node:fs"
import * as Effect from "effect/Effect"
import {
  APPROVER_NAMES,
  type CallFilter,
  FAILURES,
  OUTCOME_NAMES,
  type RecordedCall,
  type Usage,
  VIA_NAMES,
} from "../domain/history.ts"
import { historyReason } from "../domain/reasons/history.ts"
import { failing } from "../layers/node/system-error.ts"
import type { Management } from "../services/management/management.ts"
import { errorLines, usageError } from "./failure.ts"
import { done, localTime, shortPath, warning } from "./present.ts"
import { confirm } from "./terminal/input.ts"
import { counted, locale, t } from "./terminal/locale.ts"
import { type Report, wantsJson, write } from "./terminal/output.ts"
import { bold, dim, type Lines, sections, type Span, styled, table, titled } from "./terminal/text.ts"

// What `dsh-mcp history` does. No other command loads it.

type Actions = Management["Service"]["history"]

interface Input extends CallFilter, Readonly<Record<"csv" | "usage" | "on" | "off" | "clear" | "yes", boolean>> {
  readonly name: string | undefined
  readonly output: string | undefined
}

const SHOWN = 50

const OFF = t(
  "The history is off. `dsh-mcp history --on` switches it on.",
  "调用记录已关闭，可用 `dsh-mcp history --on` 开启。",
)

const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`)

const outcomeOf = ({ outcome, mayHaveRun }: RecordedCall): Span =>
  styled(
    outcome === "ok" ? "green" : mayHaveRun ? "yellow" : FAILURES.includes(outcome) ? "red" : "dim",
    OUTCOME_NAMES[outcome][locale],
  )

/** The user's own calls need nobody's approval. */
const approverOf = ({ via, approvedBy }: RecordedCall): string =>
  via === "model" ? (approvedBy ? APPROVER_NAMES[approvedBy][locale] : "-") : VIA_NAMES[via][locale]

/** Arguments get a line of their own, where they are never cut. */
function callLines(calls: ReadonlyArray<RecordedCall>, showsProject: boolean): Lines {
  const rows = calls.map((call) => [
    localTime(call.at),
    bold(call.endpoint ? `${call.server} → ${call.endpoint}` : call.server),
    call.tool,
    outcomeOf(call),
    call.ms === undefined ? "-" : duration(call.ms),
    approverOf(call),
    ...(showsProject ? [call.project] : []),
  ])
  const header = t("TIME SERVER TOOL OUTCOME TOOK APPROVAL", "时间 服务 工具 结果 耗时 批准")
  const [head = "", ...lines] = table(showsProject ? `${header} ${t("PROJECT", "项目")}` : header, rows)
  const details = ({ argumentsText, cause }: RecordedCall): Lines =>
    [argumentsText === "{}" ? "" : argumentsText, cause?.[locale].replaceAll("\n", " ") ?? ""]
      .filter(Boolean)
      .map((text) => ["  ", dim(text)])
  return [head, ...calls.flatMap((call, at) => [lines[at] ?? "", ...details(call)])]
}

const list = Effect.fnUntraced(function* (actions: Actions, filter: CallFilter, isFiltered: boolean) {
  const { calls, ...rest } = yield* actions.calls({ ...filter, limit: filter.limit ?? (wantsJson ? undefined : SHOWN) })
  // A switch that cannot be read is no reason to withhold what is on record.
  const status = yield* Effect.result(actions.historyStatus(filter))
  const enabled = status._tag === "Success" ? status.success.enabled : undefined
  const notes = [
    ...(rest.hasMore ? [dim(t("There are older calls: see --limit.", "还有更早的调用，可用 --limit 查看。"))] : []),
    ...(rest.unreadable > 0 ? [warning(historyReason("unreadable", rest.unreadable)[locale])] : []),
    ...(status._tag === "Failure" ? errorLines(status.failure).map(warning) : enabled ? [] : [warning(OFF)]),
  ]
  if (wantsJson) {
    const inOneLanguage = calls.map((call) => (call.cause ? { ...call, cause: call.cause[locale] } : call))
    return { json: { calls: inOneLanguage, ...rest, enabled }, text: [] } satisfies Report
  }
  const none = [
    isFiltered ? t("No call matches.", "没有符合条件的调用。") : t("No call is on record.", "暂无调用记录。"),
    ...(filter.all ? [] : [t("Add --all to look in every project.", "加上 --all 可查看所有项目。")]),
  ]
  return { json: {}, text: sections(calls.length > 0 ? callLines(calls, filter.all ?? false) : none, notes) }
})

function usageLines({ servers, unused, firstDay }: Usage): Lines {
  const rows = servers.map(({ server, calls, failures, ms }) => [bold(server), `${calls}`, `${failures}`, duration(ms)])
  const none = t("No call is on record for the last 30 days.", "最近 30 天没有调用记录。")
  return sections(
    table(t("SERVER CALLS FAILED TIME", "服务 调用 失败 总耗时"), rows, none),
    titled(
      t(`Not called since ${firstDay}, and still offered to the model`, `自 ${firstDay} 起未被调用，但仍提供给模型`),
      unused.map(({ server, toolCount, toolBytes }) => [
        bold(server),
        `  ${counted(toolCount, "tool", "工具")}  ${(toolBytes / 1000).toFixed(1)} kB`,
      ]),
    ),
  )
}

const exportCsv = Effect.fnUntraced(function* (actions: Actions, filter: CallFilter, file: string | undefined) {
  const content = yield* actions.csv(filter)
  if (!file) return yield* Effect.as(write(process.stdout, content.toString()), undefined)
  yield* Effect.try({ try: () => fs.writeFileSync(file, content, { mode: 0o600 }), catch: failing(file) })
  return { json: { file }, text: [done(t(`Wrote ${shortPath(file)}.`, `已写入 ${shortPath(file)}。`))] }
})

const clearCalls = Effect.fnUntraced(function* (actions: Actions, all: boolean, yes: boolean) {
  const preview = all
    ? t("This deletes the call history of every project.", "将删除所有项目的调用记录。")
    : t("This deletes the call history of this project.", "将删除本项目的调用记录。")
  yield* confirm([preview], t("Delete it for good?", "确定永久删除吗？"), yes)
  yield* actions.clearHistory({ all })
  return { json: { cleared: true }, text: [done(t("Cleared.", "已清除。"))] }
})

export const runHistory = Effect.fnUntraced(function* (input: Input, { history: actions }: Management["Service"]) {
  const { name, server = name, csv, output, usage, on, off, clear, yes, all = false, ...others } = input
  const filter = { ...others, server, all }
  const isFiltered = Object.values({ ...others, server }).some((value) => value !== undefined)
  const isCsv = csv || output !== undefined
  const chosen = Object.entries({ csv: isCsv, usage, on, off, clear }).flatMap(([flag, is]) => (is ? [flag] : []))
  const [mode, rival = mode === "csv" && wantsJson && !output ? "json" : undefined] = chosen
  if (rival)
    return yield* usageError(`Give --${mode} or --${rival}, not both.`, `--${mode} 和 --${rival} 不能同时使用。`)
  if (name && name !== server) return yield* usageError("Name one server.", "只能指定一个服务。")
  // `history broker --clear` must not delete more than it seems to.
  if (mode && !isCsv && isFiltered)
    return yield* usageError(`--${mode} takes no filter.`, `--${mode} 不能与筛选条件同用。`)

  if (isCsv) return yield* exportCsv(actions, filter, output)
  if (clear) return yield* clearCalls(actions, all, yes)
  if (usage) return yield* Effect.map(actions.usage({ all }), (json) => ({ json, text: usageLines(json) }))
  if (!on && !off) return yield* list(actions, filter, isFiltered)
  yield* actions.setRecording({ enabled: on })
  const message = on
    ? t("Calls are recorded.", "已开启调用记录。")
    : t("Calls are no longer recorded. Those on record stay.", "已关闭调用记录，已有的记录仍会保留。")
  return { json: { enabled: on }, text: [done(message)] }
})
