import * as Effect from "effect/Effect"
import { describeReason } from "../../../domain/explain.ts"
import type { EndpointTest } from "../../../domain/overview.ts"
import type { CheckResult } from "../../../domain/status.ts"
import { command } from "../../define.ts"
import { testJson } from "../../json.ts"
import { optionalOperand } from "../../parameters.ts"
import { FAILED, OK, testLines, toolChangeLines, warning } from "../../present.ts"
import { locale, t } from "../../terminal/locale.ts"
import { withProgress } from "../../terminal/output.ts"
import { bold, dim, indented, type Line, type Lines, sections, titled } from "../../terminal/text.ts"
import { name, resultsJson } from "./shared.ts"

function checkLine([check, { state, latencyMs = 0, error }]: [string, CheckResult]): Line {
  if (state === "connected") return [OK, " ", bold(check), dim(`  ${Math.round(latencyMs)} ms`)]
  if (state === "disconnected") return [FAILED, " ", bold(check), "  ", error?.[locale] ?? ""]
  return dim(`- ${check}  ${t("not configured", "未配置")}`)
}

const passes = ({ mcp, results }: EndpointTest): boolean =>
  mcp.ok && Object.values(results).every(({ state }) => state !== "disconnected")

export const test = command(
  "test",
  {
    about: t(
      "Test endpoints and their REST checks, without switching\nExits with 1 if any fails.",
      "测试端点及其 REST 检查项，不会切换端点\n任一项失败时退出码为 1。",
    ),
    examples: ["connection test QMT_Bridge_MCP", "connection test QMT_Bridge_MCP live"],
    input: {
      name,
      label: optionalOperand("label", t("Only this endpoint (default: all)", "只测试这个端点（默认全部）")),
    },
  },
  Effect.fnUntraced(function* (request, management) {
    const tests = yield* management.connections.testEndpoints(request).pipe(withProgress(t("Testing", "正在测试")))
    const ok = tests.every(passes)
    const lines = ({ label, mcp, results, missingHalf }: EndpointTest): Lines =>
      titled(label, [
        ...testLines({ ...mcp, name: "MCP", toolChanges: undefined }),
        ...indented(toolChangeLines(mcp.name, mcp.toolChanges, label)),
        ...Object.entries(results).map(checkLine),
        ...(missingHalf ? [warning(describeReason(missingHalf, locale))] : []),
      ])
    const endpoints = tests.map(({ label, mcp, results, missingHalf }) => ({
      label,
      mcp: testJson(mcp),
      results: resultsJson(results),
      missingHalf: missingHalf && describeReason(missingHalf, locale),
    }))
    return { json: { ok, endpoints }, text: sections(...tests.map(lines)), failed: !ok }
  }),
)
