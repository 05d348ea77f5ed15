import * as Effect from "effect/Effect"
import type { Endpoint } from "../../../domain/connection.ts"
import { type ConnectionView, serverNamed, type ServerView } from "../../../domain/overview.ts"
import { command } from "../../define.ts"
import { optionalOperand } from "../../parameters.ts"
import { stateOf } from "../../present.ts"
import { listed, t } from "../../terminal/locale.ts"
import { bold, columns, dim, fields, indented, type Lines, sections, type Span, styled } from "../../terminal/text.ts"
import { connectionJson, findConnection } from "./shared.ts"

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
    const serverOf = (connection: ConnectionView): ServerView | undefined => serverNamed(servers, connection.name)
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
