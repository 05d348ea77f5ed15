import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { findEndpoint } from "../../../domain/connection.ts"
import type { StringMap } from "../../../domain/entry.ts"
import { ConfirmationNeeded, invalid } from "../../../domain/errors.ts"
import { maskSecrets } from "../../../domain/secrets.ts"
import { command } from "../../define.ts"
import { usageError } from "../../failure.ts"
import {
  ASSIGNMENT,
  headers,
  marks,
  onOrOff,
  operand,
  option,
  optionalOperand,
  options,
  override,
  pairs,
  toggle,
  yes,
} from "../../parameters.ts"
import { t } from "../../terminal/locale.ts"
import { asking, askOnto, changed, findConnection, label, name } from "./shared.ts"

const confirm = onOrOff(
  "confirm",
  t("Ask before every tool that is not read-only", "调用非只读工具前先询问（适用于实盘）"),
)
const mcpPath = option(
  "mcp-path",
  "path",
  t("The MCP path under each base URL (default: /mcp)", "基础地址下的 MCP 路径（默认 /mcp）"),
)
const checks = pairs(
  "check",
  "name=/path",
  ASSIGNMENT,
  t("A REST check, by GET; repeatable", "REST 检查（GET 请求），可重复"),
)

const isAmong = (names: ReadonlyArray<string>, name: string): boolean =>
  names.some((other) => other.toLowerCase() === name.toLowerCase())

/** Undefined if nothing changes. Names match in any letter case, as headers do. */
const merged = Effect.fnUntraced(function* (current: StringMap, added: StringMap, removed: ReadonlyArray<string> = []) {
  const unknown = removed.find((name) => !isAmong(Object.keys(current), name))
  if (unknown) return yield* invalid({ en: `There is no ${unknown} to remove.`, zh: `没有可删除的 ${unknown}。` })
  const replaced = [...Object.keys(added), ...removed]
  return replaced.length > 0
    ? { ...Record.filter(current, (_, name) => !isAmong(replaced, name)), ...added }
    : undefined
})

const anyGiven = (changes: object): boolean => Object.values(changes).some((value) => value !== undefined)

export const add = command(
  "add",
  {
    about: t("Add an endpoint, and its connection if that is new", "添加端点；连接不存在时一并创建"),
    examples: [
      "connection add QMT_Bridge_MCP paper 127.0.0.1:8000 --default",
      "connection add QMT_Bridge_MCP live 192.168.1.20:8000 --confirm -H 'X-API-Key: ${QMT_KEY}'",
    ],
    input: {
      name,
      label,
      baseUrl: operand("baseUrl", t("Its address, such as 127.0.0.1:8000", "端点的地址，例如 127.0.0.1:8000")),
      headers,
      confirm,
      isDefault: toggle(
        "default",
        t("Also make it the endpoint that a host starts on", "同时设为宿主启动时的默认端点"),
      ),
      mcpPath,
      checks,
      ...marks,
      override,
      yes,
    },
  },
  Effect.fnUntraced(function* ({ isDefault, yes, checks: added, ...endpoint }, management) {
    const { name, label } = endpoint
    const { connections } = yield* management.inspection.overview({})
    if (
      isDefault &&
      endpoint.confirm &&
      connections.some((other) => other.name === name && other.endpoints.length > 0)
    ) {
      const { url: baseUrl } = maskSecrets({ url: endpoint.baseUrl })
      yield* askOnto(new ConfirmationNeeded({ connection: name, label, baseUrl, from: "start" }), yes)
    }
    const change = yield* management.connections.addEndpoint(endpoint)
    const checks = yield* merged((yield* findConnection(management, name)).checks, added)
    if (checks) yield* management.connections.editConnection({ name, checks })
    if (isDefault) yield* management.connections.setDefault({ name, label, confirmed: label })
    const message = t(`Added ${label} to ${name}.`, `已为 ${name} 添加端点 ${label}。`)
    return yield* changed(management, name, message, change)
  }),
)

export const edit = command(
  "edit",
  {
    about: t(
      "Change an endpoint, or the MCP path and checks that all share\nWhat you do not name stays as it is.",
      "修改端点，或修改各端点共用的 MCP 路径和检查项\n未指定的内容保持不变。",
    ),
    examples: [
      "connection edit QMT_Bridge_MCP live --url 192.168.1.21:8000 --confirm",
      "connection edit QMT_Bridge_MCP --check positions=/api/positions --remove-check quotes",
    ],
    input: {
      name,
      label: optionalOperand("label", t("The endpoint to change", "要修改的端点")),
      baseUrl: option("url", "baseUrl", t("Its new address", "新的地址")),
      newLabel: option("label", "label", t("Its new label", "新的标签")),
      headers,
      removedHeaders: options("remove-header", "name", t("A header to remove; repeatable", "要删除的请求头，可重复")),
      confirm,
      ...marks,
      mcpPath,
      checks,
      removedChecks: options("remove-check", "name", t("A check to remove; repeatable", "要删除的检查项，可重复")),
    },
  },
  Effect.fnUntraced(function* (input, management) {
    const { name, label, baseUrl, newLabel, confirm, mcpPath } = input
    const connection = yield* findConnection(management, name)
    const headers = yield* merged(findEndpoint(connection, label)?.headers ?? {}, input.headers, input.removedHeaders)
    const own = { baseUrl, newLabel, confirm, headers, secret: input.secret, plain: input.plain }
    const shared = { mcpPath, checks: yield* merged(connection.checks, input.checks, input.removedChecks) }
    if (!anyGiven(own) && !anyGiven(shared)) {
      return yield* usageError(
        "Say what to change. See `dsh-mcp connection edit --help`.",
        "请指定要修改的内容。详见 `dsh-mcp connection edit --help`。",
      )
    }
    if (anyGiven(own) && !label) {
      return yield* usageError(
        "Name the endpoint to change, after the connection.",
        "请在连接名称之后写出要修改的端点。",
      )
    }
    const change = label ? yield* management.connections.editEndpoint({ name, label, ...own }) : undefined
    if (anyGiven(shared)) yield* management.connections.editConnection({ name, ...shared })
    return yield* changed(management, name, t(`Changed ${name}.`, `已修改 ${name}。`), change)
  }),
)

export const remove = command(
  "remove",
  {
    about: t(
      "Remove an endpoint, or a whole connection\nRemoving the active endpoint selects the default, else the first.",
      "删除端点或整个连接\n删除当前端点后，会改用默认端点；没有默认端点则用第一个。",
    ),
    examples: ["connection remove QMT_Bridge_MCP live", "connection remove QMT_Bridge_MCP"],
    input: { name, label: optionalOperand("label", t("Only this endpoint", "只删除这个端点")), yes },
  },
  Effect.fnUntraced(function* ({ name, label, yes }, management) {
    yield* asking(yes, (confirmed) => management.connections.removeEndpoint({ name, label, confirmed }))
    const message = label
      ? t(`Removed ${label} from ${name}.`, `已删除 ${name} 的端点 ${label}。`)
      : t(`Removed ${name} and all its endpoints.`, `已删除 ${name} 及其所有端点。`)
    return yield* changed(management, name, message)
  }),
)
