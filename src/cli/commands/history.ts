import * as Effect from "effect/Effect"
import { HISTORY_BOUNDS, Outcome } from "../../domain/history.ts"
import { command } from "../define.ts"
import { choice, count, option, optionalOperand, toggle, yes } from "../parameters.ts"
import { t } from "../terminal/locale.ts"

const { days, bytes } = HISTORY_BOUNDS

const input = {
  name: optionalOperand("server", t("Only this server's calls", "仅限此服务的调用")),
  server: option("server", "name", t("The same, as a flag", "同上，以选项形式给出")),
  tool: option("tool", "name", t("Only this tool's calls", "仅限此工具的调用")),
  endpoint: option("endpoint", "label", t("Only calls to this endpoint", "仅限发往此端点的调用")),
  conversation: option("conversation", "id", t("Only this conversation's calls", "仅限此对话的调用")),
  outcome: choice(
    "outcome",
    ["failed", "uncertain", ...Outcome.literals],
    t("Only this outcome; uncertain is any that may have run", "仅限此结果；uncertain 指所有“可能已执行”的调用"),
  ),
  text: option("grep", "text", t("Only calls with this in the tool or the arguments", "工具名或参数中含有此文本")),
  since: option(
    "since",
    "time",
    t("From this date, time or age: 2026-01-31, 2h", "起始日期、时间或时长：2026-01-31、2h"),
  ),
  until: option("until", "time", t("Up to this date, time or age", "截止日期、时间或时长")),
  limit: count(
    "limit n",
    t("Only the newest (default: 50; all for JSON and CSV)", "只取最新几条（默认 50；JSON 和 CSV 为全部）"),
  ),
  all: toggle("all a", t("Every project, not only this one", "所有项目，而不只是本项目")),
  csv: toggle("csv", t("Print CSV, for a spreadsheet", "输出 CSV，可用电子表格打开")),
  output: option("output o", "file", t("Write the CSV to this file", "把 CSV 写入此文件")),
  usage: toggle("usage", t("Sum up each server's last 30 days", "汇总各服务最近 30 天的调用")),
  off: toggle("off", t("Stop recording, in every project", "停止记录（对所有项目生效）")),
  on: toggle("on", t("Record again", "恢复记录")),
  clear: toggle(
    "clear",
    t("Delete this project's history; with --all, every project's", "清除本项目的记录；加 --all 则清除所有项目的"),
  ),
  yes,
}

export const history = command(
  "history",
  {
    about: t(
      `Show what was called, where, and how it ended\nThis project's calls, newest first. They are kept for ${days} days, up to ${bytes / 2 ** 20} MiB, without secrets.`,
      `查看调用记录：调用了什么、发往何处、结果如何\n默认显示本项目的调用，最新的在前。记录保留 ${days} 天，最多 ${bytes / 2 ** 20} MiB，其中的密钥已被隐去。`,
    ),
    examples: [
      "history",
      "history broker --endpoint live --since 1d",
      "history --outcome uncertain --all",
      "history --csv -o calls.csv",
    ],
    input,
  },
  (given, management) =>
    Effect.flatMap(
      Effect.promise(() => import("../history.ts")),
      ({ runHistory }) => runHistory(given, management),
    ),
)
