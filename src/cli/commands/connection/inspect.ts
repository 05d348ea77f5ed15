import * as Effect from "effect/Effect"
import type { Endpoint } from "../../../domain/connection.ts"
import type { ConnectionView, EndpointTest, ServerView } from "../../../domain/overview.ts"
import type { CheckResult } from "../../../domain/status.ts"
import { command } from "../../define.ts"
import { optionalOperand } from "../../parameters.ts"
import { FAILED, OK, stateOf, testJson, testLines } from "../../present.ts"
import { listed, locale, t } from "../../terminal/locale.ts"
import { withProgress } from "../../terminal/output.ts"
import {
  bold,
  columns,
  dim,
  fields,
  indented,
  type Line,
  type Lines,
  sections,
  type Span,
  styled,
  titled,
} from "../../terminal/text.ts"
import { connectionJson, findConnection, name, resultsJson } from "./shared.ts"

function endpointRow(connection: ConnectionView, { label, baseUrl, confirm, headers }: Endpoint): ReadonlyArray<Span> {
  const isActive = label === connection.active
  const notes = [
    ...(isActive ? [t("active", "当前")] : []),
    ...(label === connection.default ? [t("default", "默认")] : []),
    ...(confirm ? [t("asks first", "需确认")] : []),
    ...Object.keys(headers).map((header) => t(`header ${header}`, `请求头 ${header}`)),
  ]
  return [isActive ? styled("green", `* ${label}`) : `  ${label}`, baseUrl, dim(listed(notes))]
}

const connectionLines = (connection: ConnectionView, server: ServerView | undefined): Lines => [
  [bold(connection.name), ...(server ? ["  ", stateOf(server)] : [])],
  ...indented([
    ...columns(connection.endpoints.map((endpoint) => endpointRow(connection, endpoint))),
    ...fields([
      [t("MCP path", "MCP 路径"), connection.mcpPath],
      [t("Checks", "检查项"), Object.entries(connection.checks).map(([check, path]) => `${check}=${path}`)],
    ]),
  ]),
]

export const list = command(
  "list",
  {
    about: t("List the connections and their endpoints", "列出连接及其端点"),
    examples: ["connection list"],
    input: { name: optionalOperand("name", t("Only this connection", "只显示这个连接")) },
  },
  Effect.fnUntraced(function* ({ name }, management) {
    const { servers, connections: all } = yield* management.inspection.overview({})
    const connections = name ? [yield* findConnection(management, name)] : all
    const serverOf = (connection: ConnectionView): ServerView | undefined =>
      servers.find((server) => server.source === "connection" && server.name === connection.name)
    const none = t(
      "No connections yet. Add one with `dsh-mcp connection add`.",
      "还没有连接。可用 `dsh-mcp connection add` 添加。",
    )
    return {
      json: { connections: connections.map((each) => ({ ...connectionJson(each), state: serverOf(each)?.state })) },
      text:
        connections.length > 0 ? sections(...connections.map((each) => connectionLines(each, serverOf(each)))) : [none],
    }
  }),
)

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
    const lines = ({ label, mcp, results }: EndpointTest): Lines =>
      titled(label, [...testLines({ ...mcp, name: "MCP" }), ...Object.entries(results).map(checkLine)])
    return {
      json: {
        ok,
        endpoints: tests.map(({ label, mcp, results }) => ({
          label,
          mcp: testJson(mcp),
          results: resultsJson(results),
        })),
      },
      text: sections(...tests.map(lines)),
      failed: !ok,
    }
  }),
)
